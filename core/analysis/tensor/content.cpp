#include "core/analysis/tensor/content.h"

#include "core/analysis/tensor/npy.h"
#include "core/analysis/tensor/scan.h"
#include "core/analysis/tensor/views.h"

namespace netlens {
namespace {

bool isComplex(const Tensor& tensor) {
    return tensor.dtype.encoding == Encoding::Complex;
}

Tensor applyReading(const Model& model, const Tensor& dense, Reading reading) {
    switch (reading) {
    case Reading::Dequantized: return dequantized(model, dense);
    case Reading::RealPart: return realPart(dense);
    case Reading::ImaginaryPart: return imaginaryPart(dense);
    case Reading::Stored: break;
    }
    // This throws if the tensor cannot be read, as the other readings do.
    static_cast<void>(ElementReader(dense));
    return dense;
}

Tensor asReal(const Tensor& dense) {
    return isComplex(dense) ? magnitudes(dense) : dense;
}

/// The lowest position that is not among the ascending `positions`.
std::uint64_t firstGap(const std::vector<std::uint64_t>& positions) {
    std::uint64_t position = 0;
    while (position < positions.size() && positions[position] == position) ++position;
    return position;
}

} // namespace

std::vector<Reading> readingsOf(const Tensor& tensor) {
    if (isComplex(tensor)) return {Reading::Stored, Reading::RealPart, Reading::ImaginaryPart};
    if (tensor.quantization && !tensor.sparse) return {Reading::Stored, Reading::Dequantized};
    return {Reading::Stored};
}

TensorContent::TensorContent(const Model& model, TensorId id, Reading reading, ProgressShare progress)
    : m_stored(model.tensors[id]) {
    Tensor dense = unpaired(m_stored);
    if (m_stored.sparse) {
        m_sparse = std::make_shared<const SparseElements>(readSparse(model, m_stored, progress));
        dense = densified(m_sparse, m_stored.shape);
        m_stored = m_sparse->values;
    }
    m_elements = applyReading(model, dense, reading);
    m_real = asReal(m_elements);
    m_measured = m_sparse ? asReal(applyReading(model, m_stored, reading)) : m_real;
}

std::uint64_t TensorContent::implicitZeros() const {
    return m_real.elementCount() - m_measured.elementCount();
}

Statistics TensorContent::statistics(ProgressShare progress) const {
    Statistics found = computeStatistics(m_measured, progress);
    if (!m_sparse) return found;
    for (Occurrences* kind : {&found.nan, &found.inf, &found.zeros}) {
        if (kind->count != 0) kind->first = m_sparse->positions[kind->first];
    }
    if (implicitZeros() != 0)
        found.merge({.count = implicitZeros(), .zeros = {implicitZeros(), firstGap(m_sparse->positions)}});
    return found;
}

Histogram TensorContent::histogram(const Statistics& statistics, std::size_t mostBins, ProgressShare progress) const {
    Histogram found = computeHistogram(m_measured, statistics, mostBins, progress);
    if (implicitZeros() != 0) found.counts[found.binOf(0)] += implicitZeros();
    return found;
}

void TensorContent::saveNpy(const std::string& path, ProgressShare progress) const {
    // A sparse or expanded tensor is written out in full, unless that would only fill the disk.
    constexpr std::uint64_t kAlwaysSaved = std::uint64_t{1} << 32U;
    if (m_elements.elementCount() > kAlwaysSaved) requireProportionate(m_stored, m_elements.elementCount());
    writeNpy(m_elements, path, progress);
}

TensorContent realContentOf(const Model& model, TensorId tensor, ProgressShare progress) {
    const bool isQuantized = readingsOf(model.tensors[tensor]).back() == Reading::Dequantized;
    return {model, tensor, isQuantized ? Reading::Dequantized : Reading::Stored, progress};
}

} // namespace netlens
