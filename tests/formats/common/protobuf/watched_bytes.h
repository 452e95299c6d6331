#pragma once

#include "app/formats.h"

#include <algorithm>

namespace netlens::test {

/// A file that is `start` and then zeros, and that counts how much of it is read.
class WatchedFile : public ByteStore {
public:
    explicit WatchedFile(std::string start) : m_start(std::move(start)) {}

    void read(std::uint64_t offset, std::span<char> out) const override {
        m_bytesRead += out.size();
        std::ranges::fill(out, '\0');
        if (offset < m_start.size()) m_start.copy(out.data(), out.size(), offset);
    }
    [[nodiscard]] std::uint64_t bytesRead() const { return m_bytesRead; }

private:
    std::string m_start;
    mutable std::uint64_t m_bytesRead = 0;
};

struct WatchedLoad {
    std::shared_ptr<const Model> model;
    std::uint64_t bytesRead = 0;
};

/// Loads `start` followed by `zeros` zero bytes.
inline WatchedLoad loadWatched(const std::string& start, std::uint64_t zeros = 0) {
    const auto file = std::make_shared<WatchedFile>(start);
    Progress progress;
    LoadContext context({}, progress);
    std::shared_ptr<const Model> model = allFormats().load(Bytes(file, start.size() + zeros), context);
    return {std::move(model), file->bytesRead()};
}

} // namespace netlens::test
