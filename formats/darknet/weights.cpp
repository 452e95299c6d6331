#include "formats/darknet/weights.h"

#include "core/base/saturate.h"
#include "core/base/words.h"
#include "formats/common/layers/attributes.h"

#include <algorithm>

namespace netlens::darknet {
namespace {

/// The major version, the minor one and the revision.
constexpr std::uint64_t kVersionSize = 12;

/// Darknet keeps options in 32 bits.
std::int64_t option(const Node& node, std::string_view name, std::int64_t fallback = 0) {
    return static_cast<std::int32_t>(layers::integerOf(node.attributes, name, fallback));
}

std::int64_t times(std::int64_t a, std::int64_t b) {
    return static_cast<std::int64_t>(std::min<std::uint64_t>(saturatingMultiply(a, b), INT64_MAX));
}

} // namespace

bool startsLikeWeights(const Source& file) {
    using namespace std::string_view_literals;
    constexpr std::uint64_t kLeastSize = 64;
    if (file.bytes().size() < kLeastSize || file.bytes().size() % sizeof(float) != 0) return false;
    const std::string_view version = file.head().substr(0, kVersionSize);
    return version == "\0\0\0\0\1\0\0\0\0\0\0\0"sv || version == "\0\0\0\0\2\0\0\0\0\0\0\0"sv ||
           version == "\0\0\0\0\2\0\0\0\5\0\0\0"sv;
}

WeightReader::WeightReader(layers::WeightsFile file, ModelBuilder& builder)
    : m_builder(builder), m_stream([file = std::move(file)] { return file; }, builder) {
    const Bytes version = m_stream.take(kVersionSize, "0");
    if (version.missing()) return;
    const std::int64_t major = version.number<std::int32_t>(0);
    const std::int64_t minor = version.number<std::int32_t>(4);
    m_transposesMatrices = major > 1000 || minor > 1000;
    // The count of images seen in training has 64 bits from version 0.2 on.
    const bool hasWideCount = major * 10 + minor >= 2 && !m_transposesMatrices;
    const Bytes seen = m_stream.take(hasWideCount ? 8 : 4, "0");
    if (seen.missing()) return;
    const std::string number = fmt::format("{}.{}.{}", major, minor, version.number<std::int32_t>(8));
    builder.addSection(
        Text::tr("Model"),
        {{Label::of("Format version"), builder.intern(number)},
         {Label::of("Images seen"), seen.size() == 8 ? seen.number<std::int64_t>(0) : seen.number<std::uint32_t>(0)}});
}

void WeightReader::addArrays(std::string_view type, Node& node, const Extent& input) {
    constexpr std::string_view kWithoutArrays =
        "*pool route upsample reorg* yolo Gaussian_yolo region detection softmax cost dropout crop activation logistic "
        "l2norm lrn normalization sam scale_channels shift_channels control_channels contrastive empty silence history";
    const std::int64_t channels = input.channels;
    const std::int64_t elements = times(channels, times(input.height, input.width));
    const std::string_view weighting = layers::textOf(node.attributes, "weights_type");
    if (matchesAnyWord(kWithoutArrays, type) || (type == "shortcut" && !weighting.starts_with("per_"))) return;
    if (type.starts_with("implicit"))
        return addArray(node, "", "weights", {option(node, "filters", 128), option(node, "atoms", 1)});
    const bool isInputKnown = (matchesAnyWord("connected local rnn gru lstm", type) ? elements : channels) != 0;
    if (option(node, "dontload") != 0 || !isInputKnown) {
        m_stream.skipUnknownLayer(node.name);
    } else if (type == "convolutional") {
        addConvolution(node, "", channels, option(node, "filters", 1), option(node, "size", 1));
    } else if (type == "connected") {
        addConnected(node, "", elements, option(node, "output", 1));
    } else if (type == "batchnorm") {
        addArray(node, "", "biases", {channels});
        addStatistics(node, "", channels);
    } else if (type == "shortcut") {
        addArray(node, "", "weights",
                 {times(std::ssize(node.inputs.front().values), weighting == "per_channel" ? channels : 1)});
    } else if (type == "local") {
        const std::int64_t size = option(node, "size", 1);
        const std::int64_t reach = option(node, "pad") != 0 ? 1 : size;
        const std::int64_t stride = std::max<std::int64_t>(option(node, "stride", 1), 1);
        const auto positions = [&](std::int64_t length) { return (length - reach) / stride + 1; };
        const std::int64_t places = times(positions(input.height), positions(input.width));
        addArray(node, "", "biases", {times(places, option(node, "filters", 1))});
        addArray(node, "", "weights", {places, option(node, "filters", 1), channels, size, size});
    } else {
        addRecurrent(type, node, input);
    }
}

/// A recurrent layer is stored as several connected or convolutional layers, which read the input, the state or a
/// hidden layer.
void WeightReader::addRecurrent(std::string_view type, Node& node, const Extent& input) {
    const bool convolves = type == "crnn" || type == "conv_lstm";
    const std::int64_t inputs = convolves ? input.channels : times(input.channels, times(input.height, input.width));
    const std::int64_t outputs = option(node, "output", 1);
    const std::int64_t hidden = option(node, "hidden", 1);
    const auto add = [&](std::string_view names, std::int64_t from, std::int64_t to) {
        while (!names.empty()) {
            const std::string prefix = fmt::format("{}_", takeUntil(names, ' '));
            if (convolves) {
                addConvolution(node, prefix, from, to, option(node, "size", 3));
            } else {
                addConnected(node, prefix, from, to);
            }
        }
    };
    if (type == "rnn" || type == "crnn") {
        add("input", inputs, hidden);
        add("self", hidden, hidden);
        add("output", hidden, outputs);
    } else if (type == "gru") {
        add("input_z input_r input_h", inputs, outputs);
        add("state_z state_r state_h", outputs, outputs);
    } else if (type == "lstm" || type == "conv_lstm") {
        const bool isNarrow = convolves && option(node, "bottleneck") != 0;
        if (convolves && option(node, "peephole") != 0) add("vf vi vo", outputs, outputs);
        add(isNarrow ? "wf" : "wf wi wg wo", isNarrow ? 2 * outputs : outputs, outputs);
        add("uf ui ug uo", inputs, outputs);
    } else {
        m_stream.skipUnknownLayer(node.name);
    }
}

void WeightReader::addConvolution(Node& node, std::string_view prefix, std::int64_t inputs, std::int64_t outputs,
                                  std::int64_t size) {
    addArray(node, prefix, "biases", {outputs});
    if (option(node, "batch_normalize") != 0 || option(node, "cbn") != 0) addStatistics(node, prefix, outputs);
    addArray(node, prefix, "weights",
             {outputs, inputs / std::max<std::int64_t>(option(node, "groups", 1), 1), size, size});
}

void WeightReader::addConnected(Node& node, std::string_view prefix, std::int64_t inputs, std::int64_t outputs) {
    addArray(node, prefix, "biases", {outputs});
    addArray(node, prefix, "weights", {outputs, inputs});
    if (m_transposesMatrices)
        m_builder.tensor(m_builder.model().tensors.size() - 1).strides = {1, std::max<std::int64_t>(outputs, 0)};
    if (option(node, "batch_normalize") != 0) addStatistics(node, prefix, outputs);
}

void WeightReader::addStatistics(Node& node, std::string_view prefix, std::int64_t count) {
    if (option(node, "dontloadscales") != 0) return;
    for (const std::string_view name : {"scales", "rolling_mean", "rolling_variance"})
        addArray(node, prefix, name, {count});
}

void WeightReader::addArray(Node& node, std::string_view prefix, std::string_view name,
                            std::vector<std::int64_t> shape) {
    for (std::int64_t& size : shape) size = std::max<std::int64_t>(size, 0);
    Tensor tensor{.dtype = dtypeNamed("float32"),
                  .shape = std::move(shape),
                  .role = name.starts_with("rolling") ? Tensor::Role::Buffer : Tensor::Role::Parameter};
    tensor.data = m_stream.take(tensor.byteCount(), node.name);
    layers::addWeightPort(node, fmt::format("{}{}", prefix, name), std::move(tensor), m_builder);
}

} // namespace netlens::darknet
