#include "core/io/registry.h"
#include "formats/common/glossary/ports.h"
#include "formats/common/layers/blobs.h"
#include "formats/common/layers/unknown.h"
#include "formats/common/rules/catalog.h"
#include "formats/ncnn/catalog.h"
#include "formats/ncnn/layer_types.h"
#include "formats/ncnn/param_file.h"
#include "formats/ncnn/weights.h"

#include <algorithm>

namespace netlens::ncnn {
namespace {

/// The shape of an output by the layer's shape hints. Those have for each output its rank and then w, h and c; in newer
/// files w, h, d and c.
std::optional<Shape> hintedShape(const Layer& layer, std::size_t output) {
    const std::size_t width = layer.shapeHints.size() / layer.outputs.size();
    if (width != 4 && width != 5) return std::nullopt;
    const auto hint = std::span(layer.shapeHints).subspan(output * width, width);
    std::vector<std::int64_t> sizes{hint.back(), hint[3], hint[2], hint[1]};
    if (hint[0] < 4) sizes.erase(sizes.begin() + 1);
    if (hint[0] <= 0 || hint[0] >= static_cast<std::int64_t>(width)) return std::nullopt;
    return shapeOf(std::span(sizes).last(hint[0]));
}

class NetworkReader {
public:
    NetworkReader(const std::string& stem, LoadContext& context, ModelBuilder& builder)
        : m_builder(builder), m_graph(builder.addGraph({})), m_blobs(m_graph, builder), m_ports(manual(), builder),
          m_stream([stem, &context, &builder] { return layers::findWeights(stem, ".bin", context, builder); },
                   builder) {}

    void add(Layer layer) {
        std::vector<ValueId> inputs;
        for (const Str blob : layer.inputs) inputs.push_back(m_blobs.read(blob));
        if (layer.type == "Input") return addInputs(layer);
        if (layer.type == "Split" && inputs.size() == 1) {
            for (const Str blob : layer.outputs) m_blobs.alias(blob, inputs.front());
            return;
        }
        Node node{
            .name = layer.name, .scope = m_builder.scopeOfName(layer.name), .attributes = std::move(layer.parameters)};
        if (layer.type == "MemoryData" && inputs.empty() && layer.outputs.size() == 1) {
            addWeights(layer.type, node, m_stream, m_builder);
            if (!node.inputs.empty()) return m_blobs.alias(layer.outputs.front(), node.inputs.front().values.front());
        }
        node.op = rules::addVariant(m_builder, operatorInfo, layer.type, variantOf(layer.type, node.attributes));
        std::vector<ValueId> outputs;
        for (const Str blob : layer.outputs) outputs.push_back(m_blobs.write(blob, hintedType(layer, outputs.size())));
        m_ports.connect(node, inputs, outputs);
        addWeights(layer.type, node, m_stream, m_builder);
        if (layerTypeNamed(layer.type) == nullptr) layers::remarkIfUnknown(node, "", m_builder);
        if (layer.type == "Convolution" && !inputs.empty()) fixOldInputOrder(inputs.front(), node);
        m_builder.addNode(m_graph, std::move(node));
    }

    void finish() {
        m_blobs.finish();
        m_stream.finish();
        for (const ValueId input : m_builder.graph(m_graph).inputs) {
            const auto example = m_examples.find(input);
            const TypeId type =
                example != m_examples.end() ? m_builder.addType({dtypeNamed("float32"), example->second}) : kNone;
            m_builder.graph(m_graph).exampleInputs.push_back(type);
        }
    }

private:
    TypeId hintedType(const Layer& layer, std::size_t output) {
        const std::optional<Shape> shape = hintedShape(layer, output);
        return shape ? m_builder.addType({dtypeNamed("float32"), shape}) : kNone;
    }

    /// ncnn takes an input of any size, so the one that is given is only an example.
    void addInputs(const Layer& layer) {
        const std::vector<std::int64_t> shape = givenShape(layer.parameters);
        for (std::size_t index = 0; index < layer.outputs.size(); ++index) {
            const ValueId input = m_blobs.addInput(layer.outputs[index], hintedType(layer, index));
            if (shape.empty()) continue;
            m_examples[input] = shapeOf(shape);
            m_builder.graph(m_graph).attributes.emplace_back(layer.outputs[index],
                                                             DatumList(shape.begin(), shape.end()));
        }
    }

    /// Files of 2017 give an input's sizes as c, h, w, and later ones as w, h, c. Only the filter that reads the input
    /// tells which it is.
    void fixOldInputOrder(ValueId input, const Node& convolution) {
        const auto example = m_examples.find(input);
        if (example == m_examples.end() || example->second.size() != 3 || convolution.inputs.size() < 2) return;
        const Shape filter = m_builder.model().typeOf(convolution.inputs[1].values.front()).shape.value_or(Shape());
        if (filter.size() != 4) return;
        Shape& shape = example->second;
        if (shape.front() != filter[1] && shape.back() == filter[1]) std::ranges::reverse(shape);
    }

    ModelBuilder& m_builder;
    GraphId m_graph;
    layers::Blobs m_blobs;
    glossary::PortNamer m_ports;
    layers::ArrayStream m_stream;
    std::unordered_map<ValueId, Shape> m_examples;
};

class NcnnFormat : public Format {
public:
    [[nodiscard]] Match match(const Source& source) const override {
        return isTextParam(source.head()) || isBinaryParam(source.head()) ? Match::Certain : Match::No;
    }

    void read(const Source& source, LoadContext& context, ModelBuilder& builder) const override {
        builder.setFormat("ncnn", "ncnn");
        const bool isBinary = isBinaryParam(source.head());
        // The binary form is STEM.param.bin.
        std::string stem(layers::stemOf(context.fileName()));
        if (isBinary && matchesAnyWord("*.param *.PARAM", stem)) stem.resize(layers::stemOf(stem).size());
        NetworkReader network(stem, context, builder);
        (isBinary ? readBinaryParam : readTextParam)(source.bytes().readAll(), builder, [&](Layer layer) {
            context.progress().checkCancelled();
            network.add(std::move(layer));
        });
        network.finish();
    }
};

} // namespace

void addFormats(FormatRegistry& registry) {
    registry.add(std::make_unique<NcnnFormat>());
}

} // namespace netlens::ncnn
