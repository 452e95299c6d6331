#include "core/analysis/tensor/views.h"

#include "core/analysis/tensor/scan.h"
#include "core/analysis/tensor/tiling.h"
#include "core/base/saturate.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace netlens {
namespace {

class ComputedStore : public ByteStore {
public:
    using Fill = std::function<void(std::uint64_t, std::span<char>)>;
    ComputedStore(std::size_t width, Fill fill, Bytes source)
        : m_width(width), m_fill(std::move(fill)), m_source(std::move(source)) {}
    [[nodiscard]] std::uint64_t decodingCost(std::uint64_t /*end*/) const override {
        return m_source.decodingCost(m_source.size());
    }
    void read(std::uint64_t offset, std::span<char> out) const override {
        const std::size_t skipped = offset % m_width;
        if (skipped == 0 && out.size() % m_width == 0) return m_fill(offset / m_width, out);
        // A view of one part of complex elements reads from the middle of one.
        std::vector<char> whole((skipped + out.size() + m_width - 1) / m_width * m_width);
        m_fill(offset / m_width, whole);
        std::memcpy(out.data(), &whole[skipped], out.size());
    }

private:
    std::size_t m_width;
    Fill m_fill;
    Bytes m_source;
};

/// The same elements with explicit strides. Strides that reach no element are set to 0, since `ElementReader` has not
/// checked them, and arithmetic on them could overflow. Throws `Error` if the tensor cannot be read.
Tensor checkedView(const Tensor& tensor) {
    const bool empty = ElementReader(tensor).count() == 0;
    Tensor view{.dtype = tensor.dtype,
                .shape = tensor.shape,
                .strides = stridesOf(tensor),
                .offset = empty ? 0 : tensor.offset,
                .data = tensor.data,
                .bigEndian = tensor.bigEndian};
    for (std::size_t axis = 0; axis < view.shape.size(); ++axis) {
        if (empty || view.shape[axis] == 1) view.strides[axis] = 0;
    }
    return view;
}

bool holdsPairs(const Tensor& tensor) {
    return tensor.dtype.name == "float4_e2m1fn_x2";
}

/// The first or second half of each element.
Tensor halfOfEach(const Tensor& tensor, DType half, std::int64_t which) {
    Tensor view = checkedView(tensor);
    view.dtype = half;
    view.offset = view.offset * 2 + which;
    for (std::int64_t& stride : view.strides) stride *= 2;
    return view;
}

/// The scales or zero points of a quantized tensor: each serves a run of elements, and then they start over.
class QuantizationTerm {
public:
    QuantizationTerm(const Model& model, TensorId table, double constant, std::uint64_t needed) : m_constant(constant) {
        if (table == kNone) return;
        m_table.emplace(model.tensors[table]);
        if (m_table->count() != 1 && m_table->count() != needed)
            throw Error(Text::tr("The tensor's quantization does not fit its shape."));
    }

    /// One for each of `count` runs.
    [[nodiscard]] std::vector<double> forRuns(std::uint64_t first, std::size_t count) const {
        std::vector<double> terms;
        if (!m_table) terms.resize(count, m_constant);
        while (terms.size() < count) {
            const std::uint64_t at = (first + terms.size()) % m_table->count();
            const auto more =
                m_table->numbers(at, std::min<std::uint64_t>(count - terms.size(), m_table->count() - at));
            terms.insert(terms.end(), more.begin(), more.end());
            if (terms.size() < m_table->count()) continue;
            while (terms.size() < count) terms.push_back(terms[terms.size() - m_table->count()]);
        }
        return terms;
    }

private:
    double m_constant;
    std::optional<ElementReader> m_table;
};

/// `length` elements in a row share a scale, and the scales start over after `distinct` such runs.
struct QuantizationRuns {
    std::uint64_t length = UINT64_MAX;
    std::uint64_t distinct = 1;
};

QuantizationRuns runsOf(const Tensor& tensor, const Quantization& quantization) {
    if (quantization.groupSize > 0) {
        const auto length = static_cast<std::uint64_t>(quantization.groupSize);
        return {length, (tensor.elementCount() + length - 1) / length};
    }
    const auto rank = static_cast<std::int64_t>(tensor.shape.size());
    const std::int64_t axis = quantization.axis < 0 ? quantization.axis + rank : quantization.axis;
    if ((quantization.scales == kNone && quantization.zeroPoints == kNone) || axis < 0 || axis >= rank) return {};
    return {static_cast<std::uint64_t>(stridesOf({.shape = tensor.shape})[axis]),
            static_cast<std::uint64_t>(tensor.shape[axis])};
}

Tensor computedFrom(Bytes source, DType dtype, std::vector<std::int64_t> shape, ComputedStore::Fill fill) {
    Tensor tensor{.dtype = dtype, .shape = std::move(shape)};
    tensor.data = {std::make_shared<ComputedStore>(elementWidth(dtype), std::move(fill), std::move(source)),
                   saturatingMultiply(tensor.elementCount(), elementWidth(dtype))};
    return tensor;
}

/// Applies the element-wise `compute` to a strided tensor, and gives the result the same order of axes in storage. So
/// a scan of the result, which goes in storage order, reads the tensor's bytes from front to back too.
Tensor inSameLayout(const Tensor& tensor, const std::function<Tensor(const Tensor&)>& compute) {
    Tensor stored = checkedView(tensor);
    const std::vector<std::int64_t> strides = stored.strides;
    const std::vector<std::size_t> order = storageOrderOf(stored);
    const auto rank = static_cast<std::int64_t>(order.size());
    Quantization terms = tensor.quantization.value_or(Quantization());
    const std::int64_t channels = terms.axis < 0 ? terms.axis + rank : terms.axis;
    for (std::size_t place = 0; place < order.size(); ++place) {
        stored.shape[place] = tensor.shape[order[place]];
        stored.strides[place] = strides[order[place]];
        if (static_cast<std::int64_t>(order[place]) == channels) terms.axis = static_cast<decltype(terms.axis)>(place);
    }
    stored.quantization = terms;
    Tensor result = compute(stored);
    const std::vector<std::int64_t> steps = stridesOf(result);
    result.shape = tensor.shape;
    result.strides.resize(order.size());
    for (std::size_t place = 0; place < order.size(); ++place) result.strides[order[place]] = steps[place];
    return result;
}

Tensor dequantizedInOrder(const Model& model, const Tensor& tensor) {
    const ElementReader stored(tensor);
    requireProportionate(tensor, stored.count());
    const Quantization quantization = tensor.quantization.value_or(Quantization{});
    const QuantizationRuns runs = runsOf(tensor, quantization);
    // PyTorch rounds a single scale to float32 before it multiplies.
    const QuantizationTerm scale(model, quantization.scales, static_cast<float>(quantization.scale), runs.distinct);
    const QuantizationTerm zero(model, quantization.zeroPoints, quantization.zeroPoint, runs.distinct);
    const auto fill = [=](std::uint64_t first, std::span<char> out) {
        const std::vector<double> numbers = stored.numbers(first, out.size() / sizeof(float));
        const std::uint64_t firstRun = first / runs.length;
        const std::size_t runCount = (first + numbers.size() - 1) / runs.length - firstRun + 1;
        const std::vector<double> scales = scale.forRuns(firstRun, runCount);
        const std::vector<double> zeros = zero.forRuns(firstRun, runCount);
        for (std::size_t run = 0, i = 0; run < runCount; ++run) {
            const std::size_t end = std::min<std::uint64_t>(numbers.size(), (firstRun + run + 1) * runs.length - first);
            for (; i < end; ++i) {
                const auto real = static_cast<float>((numbers[i] - zeros[run]) * scales[run]);
                std::memcpy(&out[i * sizeof real], &real, sizeof real);
            }
        }
    };
    return computedFrom(tensor.data, dtypeNamed("float32"), tensor.shape, fill);
}

Tensor magnitudesInOrder(const Tensor& tensor) {
    const ElementReader complex(tensor);
    requireProportionate(tensor, complex.count());
    return computedFrom(
        tensor.data, dtypeNamed("float64"), tensor.shape, [complex](std::uint64_t first, std::span<char> out) {
            std::vector<double> parts(out.size() / sizeof(double) * 2);
            std::vector<char> elements(parts.size() / 2 * complex.width());
            complex.read(first, elements);
            decodeNumbers(partType(complex.dtype()), elements.data(), parts);
            for (std::size_t i = 0; i < parts.size(); i += 2)
                parts[i / 2] = std::isunordered(parts[i], parts[i + 1]) ? NAN : std::hypot(parts[i], parts[i + 1]);
            std::memcpy(out.data(), parts.data(), out.size());
        });
}

} // namespace

Tensor computedTensor(DType dtype, std::vector<std::int64_t> shape,
                      std::function<void(std::uint64_t, std::span<char>)> fill) {
    return computedFrom({}, dtype, std::move(shape), std::move(fill));
}

Tensor dequantized(const Model& model, const Tensor& tensor) {
    const auto compute = [&](const Tensor& stored) { return dequantizedInOrder(model, stored); };
    // Groups are runs in row-major order.
    const bool hasGroups = tensor.quantization && tensor.quantization->groupSize > 0;
    return tensor.strides.empty() || hasGroups ? compute(tensor) : inSameLayout(tensor, compute);
}

Tensor realPart(const Tensor& tensor) {
    return halfOfEach(tensor, partType(tensor.dtype), 0);
}

Tensor imaginaryPart(const Tensor& tensor) {
    return halfOfEach(tensor, partType(tensor.dtype), 1);
}

Tensor magnitudes(const Tensor& tensor) {
    return tensor.strides.empty() ? magnitudesInOrder(tensor) : inSameLayout(tensor, magnitudesInOrder);
}

Tensor unpaired(const Tensor& tensor) {
    if (!holdsPairs(tensor)) return tensor;
    Tensor bytes = tensor;
    bytes.dtype = dtypeNamed("uint8");
    Tensor halves = halfOfEach(bytes, dtypeNamed("float4_e2m1"), 0);
    halves.shape.push_back(2);
    halves.strides.push_back(1);
    const ElementReader reader(halves);
    requireProportionate(tensor, reader.count());

    // The reader unpacks each 4-bit float into a byte, so the result's dtype has 8 bits.
    return computedTensor({halves.dtype.name, halves.dtype.encoding, 8}, unpairedShapeOf(tensor),
                          [reader](std::uint64_t first, std::span<char> out) { reader.read(first, out); });
}

std::vector<std::int64_t> unpairedShapeOf(const Tensor& tensor) {
    if (!holdsPairs(tensor)) return tensor.shape;
    std::vector<std::int64_t> shape = tensor.shape.empty() ? std::vector<std::int64_t>{1} : tensor.shape;
    shape.back() = std::clamp<std::int64_t>(shape.back(), 0, INT64_MAX / 2) * 2;
    return shape;
}

Slice firstSlice(std::span<const std::int64_t> shape) {
    const auto rank = static_cast<int>(shape.size());
    Slice slice{.index = std::vector<std::int64_t>(shape.size())};
    std::vector<int> axes;
    for (const bool longOnes : {true, false}) {
        for (int axis = rank - 1; axis >= 0 && axes.size() < 2; --axis) {
            if ((shape[axis] > 1) == longOnes) axes.push_back(axis);
        }
    }
    std::ranges::sort(axes);
    if (!axes.empty()) slice.rowAxis = axes.front();
    if (axes.size() == 2) slice.columnAxis = axes.back();
    return slice;
}

Tensor matrixOf(const Tensor& tensor, const Slice& slice) {
    const Tensor whole = checkedView(tensor);
    Tensor matrix = whole;
    matrix.shape.clear();
    matrix.strides.clear();
    for (const int axis : {slice.rowAxis, slice.columnAxis}) {
        matrix.shape.push_back(whole.elementCount() == 0 ? 0 : axis < 0 ? 1 : whole.shape[axis]);
        matrix.strides.push_back(axis < 0 ? 0 : whole.strides[axis]);
    }
    for (int axis = 0; axis < static_cast<int>(whole.shape.size()); ++axis) {
        if (axis != slice.rowAxis && axis != slice.columnAxis) matrix.offset += slice.index[axis] * whole.strides[axis];
    }
    return matrix;
}

Tensor windowOf(Tensor matrix, std::int64_t row, std::int64_t column, std::int64_t rows, std::int64_t columns) {
    matrix.offset += row * matrix.strides[0] + column * matrix.strides[1];
    matrix.shape = {rows, columns};
    return matrix;
}

} // namespace netlens
