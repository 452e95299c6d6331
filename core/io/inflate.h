#pragma once

#include "core/base/bytes.h"

namespace netlens {

/// Gives the raw deflate streams of one file as `Bytes`. The streams share a few decoders, each of which carries on
/// where its last read ended, and a long stream keeps a point to restart from every few megabytes.
class Inflater {
public:
    explicit Inflater(Bytes file);

    /// The `size` bytes that the stream at `offset` inflates to. Throws `Error` if no stream could be that large.
    [[nodiscard]] Bytes stream(std::uint64_t offset, std::uint64_t size) const;

private:
    class Decoders;
    class Stream;
    std::shared_ptr<Decoders> m_decoders;
};

} // namespace netlens
