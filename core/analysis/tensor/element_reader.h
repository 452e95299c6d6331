#pragma once

#include "core/analysis/tensor/numbers.h"
#include "core/model/tensor.h"

namespace netlens {

/// The tensor's strides in elements, one for each dimension, also where it leaves them implied.
[[nodiscard]] std::vector<std::int64_t> stridesOf(const Tensor& tensor);

/// The index along each dimension of the element at a row-major `position`, which must exist.
[[nodiscard]] std::vector<std::int64_t> indexAt(std::span<const std::int64_t> shape, std::uint64_t position);

/// Reads a dense tensor's elements in logical row-major order, whatever its strides, offset, packing and byte order.
/// Safe on several threads at once.
class ElementReader {
public:
    /// Reads nothing. Throws `Error` if the elements are missing, are not numbers or lie outside the tensor's bytes.
    explicit ElementReader(const Tensor& tensor);

    [[nodiscard]] const DType& dtype() const { return m_dtype; }
    [[nodiscard]] std::uint64_t count() const { return m_count; }
    /// The bytes that `read` gives for each element: packed ones take a byte each.
    [[nodiscard]] std::size_t width() const { return elementWidth(m_dtype); }

    // Each reads from position `first` on, within `count()`, and throws `Error` if the file fails.

    /// Fills `out` with whole little-endian elements.
    void read(std::uint64_t first, std::span<char> out) const;
    /// Not for complex tensors.
    [[nodiscard]] std::vector<double> numbers(std::uint64_t first, std::size_t count) const;
    /// Up to `count` elements, as `formatElement` writes them.
    [[nodiscard]] std::vector<std::string> texts(std::uint64_t first, std::size_t count) const;

private:
    struct Axis {
        std::int64_t size = 1;
        std::int64_t stride = 1; ///< the distance between neighbours in the stored bytes, in elements
        std::int64_t step = 1;   ///< their distance in the output, which is in row-major order
    };

    // A box is a rectangular part of the tensor, given by its axes. `origin` is where its first element is stored.
    void readRange(std::span<const Axis> axes, std::int64_t origin, std::int64_t first, std::int64_t count,
                   char* out) const;
    void readBox(std::vector<Axis> box, std::int64_t origin, char* out) const;
    void readStored(std::int64_t first, std::int64_t count, char* out) const;
    void copyElements(std::vector<Axis> box, const char* origin, char* out) const;
    template <std::size_t kWidth>
    static void copyBox(std::span<const Axis> box, const char* origin, char* out, char* square);

    DType m_dtype;
    Bytes m_data;
    std::int64_t m_offset;
    bool m_bigEndian;
    std::uint64_t m_count;
    std::vector<Axis> m_axes; ///< never empty; axes that are contiguous with each other are merged
};

} // namespace netlens
