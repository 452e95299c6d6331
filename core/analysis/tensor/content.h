#pragma once

#include "core/analysis/tensor/histogram.h"
#include "core/analysis/tensor/sparse.h"

namespace netlens {

/// Which numbers to take from a tensor.
enum class Reading : std::uint8_t { Stored, Dequantized, RealPart, ImaginaryPart };

/// The readings that apply to the tensor, `Stored` first.
[[nodiscard]] std::vector<Reading> readingsOf(const Tensor& tensor);

/// The numbers of any tensor of a model: dense or sparse, real, complex or quantized. Cheap to copy, and safe on
/// several threads at once. It refers to the model only for strings, such as its dtype's name. Each function that reads
/// throws `Error` or `Cancelled`.
class TensorContent {
public:
    /// Reads a sparse tensor's entries, and nothing of a dense one. `reading` must be among `readingsOf` the tensor.
    TensorContent(const Model& model, TensorId id, Reading reading, ProgressShare progress);

    /// Every element, as a dense tensor.
    [[nodiscard]] const Tensor& elements() const { return m_elements; }
    /// The same as real numbers: of complex elements, their magnitudes. The figures below are about these.
    [[nodiscard]] const Tensor& realElements() const { return m_real; }

    [[nodiscard]] Statistics statistics(ProgressShare progress) const;
    [[nodiscard]] Histogram histogram(const Statistics& statistics, std::size_t mostBins, ProgressShare progress) const;
    void saveNpy(const std::string& path, ProgressShare progress) const;

private:
    [[nodiscard]] std::uint64_t implicitZeros() const;

    Tensor m_stored; ///< of a sparse tensor, its values
    Tensor m_elements;
    Tensor m_real;
    Tensor m_measured; ///< `m_real` without a sparse tensor's implicit zeros
    std::shared_ptr<const SparseElements> m_sparse;
};

/// The numbers that a tensor stands for: it is dequantized if it is quantized.
[[nodiscard]] TensorContent realContentOf(const Model& model, TensorId tensor, ProgressShare progress);

} // namespace netlens
