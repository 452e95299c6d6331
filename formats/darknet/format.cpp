#include "core/io/registry.h"
#include "formats/common/glossary/ports.h"
#include "formats/common/layers/attributes.h"
#include "formats/common/layers/shapes.h"
#include "formats/common/layers/text.h"
#include "formats/common/layers/unknown.h"
#include "formats/common/rules/catalog.h"
#include "formats/darknet/catalog.h"
#include "formats/darknet/sections.h"
#include "formats/darknet/weights.h"

#include <algorithm>
#include <array>

namespace netlens::darknet {
namespace {

/// Makes the graph. The weights have no sizes of their own, so it follows the layers' shapes as it goes.
class NetworkReader {
public:
    NetworkReader(const Section& net, layers::WeightsFile weights, ModelBuilder& builder)
        : m_builder(builder), m_shapes(builder), m_graph(builder.addGraph({})), m_ports(manual(), builder),
          m_weights(std::move(weights), builder) {
        const auto size = [&](std::string_view name) { return layers::integerOf(net.options, name, -1); };
        // The batch size in the file is that of training, so the input gets a batch of 1.
        const std::vector<std::int64_t> sizes =
            size("inputs") > 0 && size("channels") <= 0
                ? std::vector<std::int64_t>{1, size("inputs")}
                : std::vector<std::int64_t>{1, size("channels"), size("height"), size("width")};
        if (std::ranges::min(sizes) <= 0)
            builder.remark(Text::tr("The first section does not give the size of the input."));
        m_input = builder.addValue("input", builder.addType({shapes::kFloat32, shapeOf(sizes)}));
        builder.graph(m_graph).inputs = {m_input};
        builder.graph(m_graph).attributes = net.options;
    }

    void add(Section layer) {
        const std::vector<ValueId> inputs = inputsOf(layer);
        const std::string name = fmt::format("{}_{}", std::string_view(layer.type), m_outputs.size());
        Node node{.name = m_builder.intern(name),
                  .op = rules::addVariant(m_builder, operatorInfo, layer.type, variantOf(layer.type, layer.options)),
                  .attributes = std::move(layer.options)};
        const ValueId output = m_builder.addValue(name);
        m_ports.connect(node, inputs, std::array{output});
        if (findAttribute(node.attributes, "share_index") != nullptr) {
            const Node& owner = m_builder.node(layerAt(layers::integerOf(node.attributes, "share_index"), layer.line));
            if (!owner.inputs.empty())
                node.inputs.insert(node.inputs.end(), owner.inputs.begin() + 1, owner.inputs.end());
        } else {
            m_weights.addArrays(layer.type, node, inputs.empty() ? WeightReader::Extent() : extentOf(inputs.front()));
        }
        layers::remarkIfUnknown(node, "deconvolutional history iseg", m_builder);
        m_shapes.follow(node);
        for (const ValueId input : inputs) m_read.insert(input);
        m_outputs.push_back(output);
        m_builder.addNode(m_graph, std::move(node));
    }

    void finish() {
        m_weights.finish();
        for (const ValueId output : m_outputs) {
            if (!m_read.contains(output)) m_builder.graph(m_graph).outputs.push_back(output);
        }
    }

private:
    WeightReader::Extent extentOf(ValueId value) {
        shapes::Sizes shape = m_shapes.factOf(value).shape.value_or(shapes::Sizes(4));
        shape.resize(4, 1);
        const auto size = [&](std::size_t axis) { return shape[axis].known() ? shape[axis].value() : 0; };
        return {size(1), size(2), size(3)};
    }

    /// A negative index counts back from the layer that is being read.
    [[nodiscard]] NodeId layerAt(std::int64_t index, std::size_t line) const {
        const std::int64_t place = index < 0 ? index + std::ssize(m_outputs) : index;
        if (place < 0 || place >= std::ssize(m_outputs))
            layers::throwDamagedAt(line,
                                   Text::tr("The layer refers to layer {}, which does not come before it.", index));
        return place;
    }

    std::vector<ValueId> inputsOf(const Section& layer) {
        const bool isRoute = layer.type == "route";
        std::vector<ValueId> inputs;
        if (!isRoute && !layer.type.starts_with("implicit"))
            inputs.push_back(m_outputs.empty() ? m_input : m_outputs.back());
        for (const std::int64_t index : layers::integersIn(layer.options, isRoute ? "layers" : "from")) {
            // One step back from the first layer is the image.
            inputs.push_back(index == -1 - std::ssize(m_outputs) ? m_input : m_outputs[layerAt(index, layer.line)]);
        }
        return inputs;
    }

    ModelBuilder& m_builder;
    layers::ShapeFollower m_shapes;
    GraphId m_graph;
    glossary::PortNamer m_ports;
    WeightReader m_weights;
    ValueId m_input = kNone;
    std::vector<ValueId> m_outputs; ///< by layer
    std::unordered_set<ValueId> m_read;
};

void readNetwork(const Bytes& configuration, layers::WeightsFile weights, Progress& progress, ModelBuilder& builder) {
    std::vector<Section> sections = readSections(configuration.readAll(), builder);
    NetworkReader network(sections.front(), std::move(weights), builder);
    for (std::size_t index = 1; index < sections.size(); ++index) {
        progress.report(index, sections.size());
        network.add(std::move(sections[index]));
    }
    network.finish();
}

class DarknetFormat : public Format {
public:
    [[nodiscard]] Match match(const Source& source) const override {
        return isConfiguration(source.head()) ? Match::Certain
               : startsLikeWeights(source)    ? Match::Plausible
                                              : Match::No;
    }

    [[nodiscard]] FileRole roleOf(const Source& source) const override {
        return isConfiguration(source.head()) ? FileRole::Model : FileRole::Weights;
    }

    void read(const Source& source, LoadContext& context, ModelBuilder& builder) const override {
        builder.setFormat("darknet", "Darknet");
        const std::string name = context.fileName();
        if (isConfiguration(source.head()))
            return readNetwork(source.bytes(), layers::findWeights(layers::stemOf(name), ".weights", context, builder),
                               context.progress(), builder);
        const std::string configurationName = layers::siblingNameOf(layers::stemOf(name), ".cfg", context);
        const Bytes configuration = context.openSibling(configurationName);
        if (configuration.missing() || !isConfiguration(Source(configuration).head()))
            throw Error(Text::tr("This looks like the weights of a Darknet model, which can only be read with their "
                                 "network; put {} beside them.",
                                 configurationName));
        readNetwork(configuration, {name, source.bytes()}, context.progress(), builder);
    }
};

} // namespace

void addFormats(FormatRegistry& registry) {
    registry.add(std::make_unique<DarknetFormat>());
}

} // namespace netlens::darknet
