#include "core/analysis/compare/weight_values.h"

#include "core/analysis/compare/distance.h"
#include "core/analysis/tensor/content.h"
#include "core/analysis/tensor/scan.h"
#include "core/analysis/tensor/tiling.h"
#include "core/analysis/tensor/views.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace netlens::compare {
namespace {

using Verdict = ValueFindings::Verdict;
using TensorPair = std::array<Tensor, 2>;

constexpr std::uint64_t kBlockElements = 2048;

/// The tensor, and those that hold its scales or its sparse content.
std::vector<const Tensor*> partsOf(const Model& model, TensorId id) {
    std::vector<const Tensor*> parts{&model.tensors[id]};
    for (const TensorId part : model.tensors[id].parts()) parts.push_back(&model.tensors[part]);
    return parts;
}

/// Whether equal bytes mean equal elements.
bool isStoredAlike(const Tensor* a, const Tensor* b) {
    const auto storage = [](const Tensor& tensor) {
        const Quantization quantization = tensor.quantization.value_or(Quantization());
        return std::tuple(tensor.dtype, stridesOf(tensor), tensor.offset, tensor.bigEndian, quantization.scale,
                          quantization.zeroPoint, quantization.axis, quantization.groupSize);
    };
    return storage(*a) == storage(*b);
}

class ValueComparer {
public:
    ValueComparer(const Comparison& comparison, Pair ids, const Progress& progress,
                  const std::function<void(std::uint64_t)>& advance)
        : m_comparison(comparison),
          m_ids(ids), m_tensors{unpacked(model(kA).tensors[ids[kA]]), unpacked(model(kB).tensors[ids[kB]])},
          m_progress(progress), m_advance(advance) {}

    ValueFindings run() {
        if (withoutUnitAxes(tensor(kA).shape) != withoutUnitAxes(tensor(kB).shape)) return {Verdict::OtherShapes};
        if (tensor(kA).elementCount() == 0) return {};
        const bool missing = lacksValues(model(kA), m_ids[kA]);
        if (missing != lacksValues(model(kB), m_ids[kB])) return {Verdict::Different};
        // A tensor with no bytes may still be described in full by its attributes, or by the weights that it wraps.
        const auto isDescribedOtherwise = [](const Tensor& each) {
            return !each.attributes.empty() || !each.wrapped.empty();
        };
        if (missing) return {std::ranges::all_of(m_tensors, isDescribedOtherwise) ? Verdict::Equal : Verdict::Unread};
        TensorPair numbers;
        try {
            numbers = {numbersOf(kA), numbersOf(kB)};
        } catch (const FileChanged&) {
            throw;
        } catch (const Error&) {
            return {compareStoredBytes()};
        }
        if (numbers[kA].elementCount() != numbers[kB].elementCount()) return {Verdict::OtherShapes};
        return compareNumbers(numbers);
    }

private:
    [[nodiscard]] const Model& model(std::size_t side) const { return *m_comparison.models[side]; }
    [[nodiscard]] const Tensor& tensor(std::size_t side) const { return m_tensors[side]; }

    /// The tensor's elements as a dense tensor, dequantized if it is quantized. Throws `Error` if they are no numbers.
    [[nodiscard]] Tensor numbersOf(std::size_t side) const {
        requireProportionate(tensor(side), tensor(side).elementCount());
        if (tensor(side).dtype != model(side).tensors[m_ids[side]].dtype) return tensor(side);
        Progress unwatched;
        return realContentOf(model(side), m_ids[side], unwatched).elements();
    }

    ValueFindings compareNumbers(const TensorPair& numbers) {
        const auto& [a, b] = numbers;
        const bool sameType = a.dtype == b.dtype;
        if (sameType && haveSameBytes(numbers)) return {};

        Distance distance;
        const bool complexA = a.dtype.encoding == Encoding::Complex;
        const bool complexB = b.dtype.encoding == Encoding::Complex;
        if (complexA != complexB) return {Verdict::Different};
        measure(complexA ? realPart(a) : a, complexB ? realPart(b) : b, distance);
        if (complexA) measure(imaginaryPart(a), imaginaryPart(b), distance);
        const WeightFigures figures = distance.figures();
        if (figures.differing > 0) return {Verdict::Different, figures};
        // Large 64-bit integers can differ by less than a double tells.
        if (sameType && isInteger(a.dtype) && a.dtype.bits == 64) return {Verdict::Different};
        return {Verdict::Equal, figures};
    }

    void measure(const Tensor& a, const Tensor& b, Distance& distance) {
        const TensorPair tensors{a, b};
        std::array<std::vector<double>, 2> block;
        readTiles(tensors, [&](std::uint64_t count) {
            for (std::uint64_t at = 0; at < count; at += kBlockElements) {
                for (const std::size_t side : kSides) {
                    block[side].resize(std::min(kBlockElements, count - at));
                    const DType& dtype = tensors[side].dtype;
                    decodeNumbers(dtype, &m_tiles[side][at * elementWidth(dtype)], block[side]);
                }
                distance.add(block[kA], block[kB]);
            }
            return true;
        });
    }

    /// Fills `m_tiles` tile by tile while `visit(count)` returns true, and says whether it always did.
    bool readTiles(const TensorPair& tensors, const std::function<bool(std::uint64_t)>& visit) {
        const Tiling tiling(tensors, Tiling::Order::Any);
        std::uint64_t done = 0;
        for (std::uint64_t index = 0; index < tiling.count(); ++index) {
            std::uint64_t count = 0;
            for (const std::size_t side : kSides) {
                m_progress.checkCancelled();
                const ElementReader reader(tiling.tileOf(tensors[side], index));
                count = reader.count();
                m_tiles[side].resize(count * reader.width());
                reader.read(0, m_tiles[side]);
            }
            if (!visit(count)) return false;
            done += count;
            if (done <= m_reported) continue;
            m_advance(done - m_reported);
            m_reported = done;
        }
        return true;
    }

    /// For what cannot be read as numbers.
    Verdict compareStoredBytes() {
        const std::vector<const Tensor*> first = partsOf(model(kA), m_ids[kA]);
        const std::vector<const Tensor*> second = partsOf(model(kB), m_ids[kB]);
        if (!std::ranges::equal(first, second, isStoredAlike)) return Verdict::Unread;
        const auto sameBytes = [&](const Tensor* a, const Tensor* b) {
            return haveSameContent(a->data, b->data, m_progress);
        };
        return std::ranges::equal(first, second, sameBytes) ? Verdict::Equal : Verdict::Different;
    }

    bool haveSameBytes(const TensorPair& tensors) {
        return readTiles(tensors, [&](std::uint64_t) { return m_tiles[kA] == m_tiles[kB]; });
    }

    const Comparison& m_comparison;
    Pair m_ids;
    TensorPair m_tensors;
    const Progress& m_progress;
    const std::function<void(std::uint64_t)>& m_advance;
    std::array<std::string, 2> m_tiles;
    std::uint64_t m_reported = 0; ///< elements, which a second pass over the tensors must not report again
};

} // namespace

bool lacksValues(const Model& model, TensorId tensor) {
    return std::ranges::any_of(partsOf(model, tensor), [](const Tensor* part) {
        return part->data.missing() && !part->sparse && part->elementCount() > 0;
    });
}

ValueFindings compareValues(const Comparison& comparison, Pair tensors, const Progress& progress,
                            const std::function<void(std::uint64_t)>& advance) {
    return ValueComparer(comparison, tensors, progress, advance).run();
}

} // namespace netlens::compare
