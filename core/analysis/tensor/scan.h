#pragma once

#include "core/analysis/tensor/element_reader.h"
#include "core/analysis/tensor/progress_share.h"

namespace netlens {

/// Throws `Error` if visiting `count` elements of `tensor` is out of all proportion to the bytes that it stores, as
/// with strides that overlap or are zero.
void requireProportionate(const Tensor& tensor, std::uint64_t count);

/// One pass over a tensor, for work that does not depend on order: in the order of the bytes, on all cores, and
/// leaving out what a stride of zero only repeats.
class Scan {
public:
    static constexpr std::size_t kBlockSize = 4096;
    /// Gets a run of up to `kBlockSize` elements, as `ElementReader::read` gives them. `first` counts in the order of
    /// the scan.
    using Visit = std::function<void(std::size_t part, std::uint64_t first, std::span<const char> elements)>;

    /// Throws as `ElementReader` and `requireProportionate` do.
    explicit Scan(const Tensor& tensor);

    /// How many elements are visited.
    [[nodiscard]] std::uint64_t count() const { return m_reader.count(); }
    /// How many of the tensor's elements each visited one stands for.
    [[nodiscard]] std::uint64_t repeats() const { return m_repeats; }
    /// Each part is visited in order by one thread. Their number does not depend on the machine, so nor do results.
    [[nodiscard]] std::size_t parts() const;
    /// The tensor's first row-major position that holds the visited element `at`.
    [[nodiscard]] std::uint64_t positionOf(std::uint64_t at) const;
    /// A lower bound of `positionOf` for `at` and all elements that are visited after it.
    [[nodiscard]] std::uint64_t lowestPositionFrom(std::uint64_t at) const { return m_inOrder ? positionOf(at) : 0; }

    void run(ProgressShare progress, const Visit& visit) const;

private:
    [[nodiscard]] Tensor reorder(const Tensor& tensor);
    [[nodiscard]] std::uint64_t partSize() const;

    std::vector<std::int64_t> m_sizes; ///< of the visited axes, outermost first
    std::vector<std::int64_t> m_steps; ///< their row-major strides in the tensor
    std::uint64_t m_repeats = 1;
    bool m_inOrder = true;     ///< whether the scan goes in row-major order
    std::uint64_t m_firstByte; ///< in the file
    ElementReader m_reader;    ///< must come last, since the `reorder` that it is made from sets the members above
};

} // namespace netlens
