#include "formats/ncnn/weights.h"

#include "core/base/saturate.h"
#include "core/base/words.h"
#include "formats/common/layers/attributes.h"
#include "formats/ncnn/layer_types.h"

#include <algorithm>
#include <cstring>

namespace netlens::ncnn {
namespace {

using Extents = std::vector<std::int64_t>;

/// `count` floats that are computed when they are first read. `convert` gets the bytes of `stored`, a function that
/// reads the float at an index in them, and the index of the float to compute.
template <typename Convert>
Bytes convertedFloats(const Bytes& stored, std::uint64_t count, Convert convert) {
    return Bytes::deferred(count * sizeof(float), [=] {
        const std::string bytes = stored.readAll();
        const auto floatAt = [&](std::size_t index) {
            float number = 0;
            std::memcpy(&number, &bytes[index * sizeof number], sizeof number);
            return number;
        };
        std::string floats;
        for (std::size_t index = 0; index < count; ++index) {
            const float number = convert(bytes, floatAt, index);
            floats.append(reinterpret_cast<const char*>(&number), sizeof number);
        }
        return floats;
    });
}

/// The arrays of one layer, in the order in which ncnn loads them.
class LayerArrays {
public:
    LayerArrays(std::string_view type, Node& node, layers::ArrayStream& stream, ModelBuilder& builder)
        : m_type(type), m_node(node), m_stream(stream), m_builder(builder) {}

    void add() {
        // Values above this stand for weights in quantized blocks.
        constexpr std::int64_t kLastInt8Term = 102;
        if (layerTypeNamed(m_type) == nullptr || number("int8_scale_term") > kLastInt8Term)
            return m_stream.skipUnknownLayer(m_node.name);
        if (is("Convolution* Deconvolution* DeformableConv2D InnerProduct")) return addFilter();
        if (is("RNN GRU LSTM")) return addRecurrent();
        if (is("MultiHeadAttention")) return addAttention();
        if (is("Gemm")) return addMatrices();
        if (is("Embed")) {
            addTagged("weight", layers::filterShape(number("weight_data_size"), number("input_dim"), {}));
            if (number("bias_term") != 0) addPlain("bias", number("num_output"));
            if (number("int8_scale_term") != 0) addScales("weight", 1);
        } else if (is("MemoryData")) {
            const Extents shape = givenShape(m_node.attributes);
            if (shape.empty()) return;
            if (number("load_type", 1) == 0) {
                addTagged("data", shape);
            } else {
                addArray("data", {.shape = shape});
            }
        } else {
            addVectors();
        }
    }

private:
    [[nodiscard]] bool is(std::string_view types) const { return matchesAnyWord(types, m_type); }
    /// ncnn keeps parameters in 32 bits.
    [[nodiscard]] std::int64_t number(std::string_view name, std::int64_t fallback = 0) const {
        return static_cast<std::int32_t>(layers::integerOf(m_node.attributes, name, fallback));
    }

    void addVectors() {
        const auto addEach = [&](std::string_view names, std::string_view size, std::int64_t fallback = 0) {
            while (!names.empty() && number(size, fallback) > 0)
                addPlain(takeUntil(names, ' '), number(size, fallback));
        };
        if (is("BatchNorm")) addEach("slope mean variance bias", "channels");
        if (is("InstanceNorm GroupNorm") && number("affine", 1) != 0) addEach("gamma beta", "channels");
        if (is("LayerNorm RMSNorm") && number("affine", 1) != 0)
            addEach(is("RMSNorm") ? "gamma" : "gamma beta", "affine_size");
        if (is("Scale Normalize")) addEach(number("bias_term") != 0 ? "scale bias" : "scale", "scale_data_size");
        if (is("PReLU")) addEach("slope", "num_slope");
        if (is("Padding")) addEach("per_channel_pad", "per_channel_pad_data_size");
        if (is("Quantize Dequantize")) addEach("scale", "scale_data_size", 1);
        if (is("Requantize")) {
            addEach("scale_in", "scale_in_data_size", 1);
            addEach("scale_out", "scale_out_data_size", 1);
        }
        if (is("Bias Dequantize Requantize")) addEach("bias", "bias_data_size");
    }

    void addFilter() {
        if (number("dynamic_weight") != 0) return;
        const std::int64_t outputs = number("num_output");
        const std::int64_t width = number("kernel_w");
        Extents kernel{number("kernel_d", width), number("kernel_h", width), width};
        const int kernelAxes = is("InnerProduct") ? 0 : is("*1D") ? 1 : is("*3D") ? 3 : 2;
        kernel.erase(kernel.begin(), kernel.end() - kernelAxes);
        addTagged("weight", layers::filterShape(number("weight_data_size"), outputs, kernel));
        if (number("bias_term") != 0) addPlain("bias", outputs);
        const std::int64_t term = number("int8_scale_term");
        if (term == 0 || !is("Convolution ConvolutionDepthWise InnerProduct")) return;
        // A depthwise filter has a scale for each group if the term is 1 or 101, and else a single one. A term above
        // 100 means that the output is quantized too.
        addScales("weight", !is("*DepthWise") ? outputs : term % 100 == 1 ? number("group", 1) : 1);
        addScales("input", 1);
        if (term > 100 && !is("InnerProduct")) addScales("output", 1);
    }

    void addRecurrent() {
        const std::int64_t directions = number("direction") == 2 ? 2 : 1;
        const std::int64_t outputs = number("num_output");
        const std::int64_t hidden = number("hidden_size", outputs);
        const std::int64_t rows = hidden * (is("LSTM") ? 4 : is("GRU") ? 3 : 1);
        addTagged("weight_xc",
                  {directions, rows, number("weight_data_size") / std::max<std::int64_t>(directions * rows, 1)});
        addTagged("bias_c", {directions, is("RNN") ? 1 : 4, hidden});
        addTagged("weight_hc", {directions, rows, outputs});
        if (outputs != hidden) addTagged("weight_hr", {directions, outputs, hidden});
        if (number("int8_scale_term") == 0) return;
        addScales("weight_xc", directions * rows);
        addScales("weight_hc", directions * rows);
    }

    void addAttention() {
        const std::int64_t width = number("embed_dim");
        const std::int64_t queries = number("weight_data_size") / std::max<std::int64_t>(width, 1);
        const auto addProjection = [&](std::string_view name, std::int64_t outputs, std::int64_t inputs) {
            addTagged(fmt::format("{}_weight", name), {outputs, inputs});
            addPlain(fmt::format("{}_bias", name), outputs);
        };
        addProjection("q", width, queries);
        addProjection("k", width, number("kdim", width));
        addProjection("v", width, number("vdim", width));
        addProjection("out", queries, width);
        if (number("int8_scale_term") == 0) return;
        for (const std::string_view name : {"q_weight", "k_weight", "v_weight"}) addScales(name, width);
        addScales("out_weight", 1);
    }

    void addMatrices() {
        const std::int64_t m = number("constantM");
        const std::int64_t n = number("constantN");
        const std::int64_t k = number("constantK");
        const bool hasLeft = number("constantA") == 1;
        const bool hasRight = number("constantB") == 1;
        if (hasLeft) addTagged("A", number("transA") == 0 ? Extents{m, k} : Extents{k, m});
        if (hasRight) addTagged("B", number("transB") == 0 ? Extents{k, n} : Extents{n, k});
        const std::vector<Extents> addends{{1}, {m, 1}, {m, 1}, {m, n}, {n}};
        const auto form = static_cast<std::size_t>(number("constant_broadcast_type_C"));
        if (number("constantC") == 1 && form < addends.size()) addTagged("C", addends[form]);
        if (number("int8_scale_term") != 0 && hasLeft) addScales("A", m);
        if (number("int8_scale_term") != 0 && hasRight) addScales("B", 1);
    }

    void addPlain(std::string_view name, std::int64_t count) { addArray(name, {.shape = {count}}); }

    /// Adds an array that starts with a tag for its type. Any tag that is not listed here stands for a table of 256
    /// floats, followed by an index into it for each element.
    void addTagged(std::string_view name, Extents shape) {
        enum Tag : std::uint32_t { Float32 = 0, ScaledFloat32 = 0x0002C056, Float16 = 0x01306B47, Int8 = 0x000D4B38 };
        constexpr std::size_t kTableSize = 256 * sizeof(float);
        const Bytes stored = m_stream.take(sizeof(Tag), m_node.name);
        const std::uint32_t tag = stored.missing() ? Float32 : stored.number<std::uint32_t>(0);
        Tensor tensor{.shape = std::move(shape)};
        if (tag == Float16 || tag == Int8) tensor.dtype = dtypeNamed(tag == Int8 ? Str("int8") : Str("float16"));
        if (tag == Float32 || tag == ScaledFloat32 || !tensor.dtype.name.empty())
            return addArray(name, std::move(tensor));
        prepare(tensor);
        const Bytes coded = takePadded(saturatingAdd(kTableSize, tensor.elementCount()));
        if (!coded.missing()) {
            tensor.encodedSize = coded.size();
            tensor.data = convertedFloats(coded, tensor.elementCount(),
                                          [](const std::string& bytes, auto floatAt, std::size_t index) {
                                              return floatAt(static_cast<unsigned char>(bytes[kTableSize + index]));
                                          });
        }
        layers::addWeightPort(m_node, name, std::move(tensor), m_builder);
    }

    /// Adds the array of scales for `owner`. If that is an int8 weight, it also gets a `Quantization`. ncnn multiplies
    /// by its scales to quantize, so that takes their reciprocals.
    void addScales(std::string_view owner, std::int64_t count) {
        addArray(fmt::format("{}_scales", owner), {.shape = {count}, .role = Tensor::Role::Buffer});
        const auto port = std::ranges::find(m_node.inputs, owner, &Port::name);
        const TensorId weight =
            port != m_node.inputs.end() && !port->values.empty() ? m_builder.value(port->values[0]).tensor : kNone;
        Tensor reciprocals = m_builder.model().tensors.back();
        if (weight == kNone || m_builder.tensor(weight).dtype.name != "int8" || reciprocals.data.missing() ||
            count <= 0)
            return;
        reciprocals.data =
            convertedFloats(reciprocals.data, count, [](const std::string&, auto floatAt, std::size_t index) {
                return floatAt(index) == 0 ? 0 : 1 / floatAt(index);
            });
        reciprocals.role = Tensor::Role::Part;
        reciprocals.encodedSize = 0;
        Quantization quantization{.scales = m_builder.addTensor(std::move(reciprocals))};
        Tensor& tensor = m_builder.tensor(weight);
        if (tensor.shape.front() != count)
            quantization.groupSize = static_cast<std::int64_t>(tensor.elementCount() / count);
        tensor.quantization = quantization;
    }

    /// Makes the dtype float32 unless it is set, and negative sizes 0.
    static void prepare(Tensor& tensor) {
        if (tensor.dtype.name.empty()) tensor.dtype = dtypeNamed("float32");
        for (std::int64_t& size : tensor.shape) size = std::max<std::int64_t>(size, 0);
    }

    void addArray(std::string_view name, Tensor tensor) {
        prepare(tensor);
        tensor.data = takePadded(tensor.byteCount());
        if (matchesAnyWord("mean variance", name)) tensor.role = Tensor::Role::Buffer;
        layers::addWeightPort(m_node, name, std::move(tensor), m_builder);
    }

    /// Each array is padded to a multiple of four bytes.
    Bytes takePadded(std::uint64_t size) {
        const Bytes padded = m_stream.take(saturatingAdd(size, 3) / 4 * 4, m_node.name);
        return padded.missing() ? padded : padded.slice(0, size);
    }

    std::string_view m_type;
    Node& m_node;
    layers::ArrayStream& m_stream;
    ModelBuilder& m_builder;
};

} // namespace

void addWeights(std::string_view type, Node& node, layers::ArrayStream& stream, ModelBuilder& builder) {
    LayerArrays(type, node, stream, builder).add();
}

std::vector<std::int64_t> givenShape(const Attributes& parameters) {
    Extents shape;
    for (const std::string_view axis : {"c", "d", "h", "w"}) {
        const std::int64_t size = layers::integerOf(parameters, axis);
        if (size != 0) shape.push_back(size);
    }
    return shape;
}

} // namespace netlens::ncnn
