#include "core/base/load_budget.h"
#include "core/io/optional_part.h"
#include "core/io/registry.h"
#include "formats/caffe/blob_shapes.h"
#include "formats/caffe/catalog.h"
#include "formats/caffe/layer.h"
#include "formats/caffe/records.h"
#include "formats/caffe/statistics.h"
#include "formats/common/glossary/ports.h"
#include "formats/common/layers/attributes.h"
#include "formats/common/layers/blobs.h"
#include "formats/common/layers/shapes.h"
#include "formats/common/layers/unknown.h"
#include "formats/common/layers/weights.h"
#include "formats/common/rules/catalog.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace netlens::caffe {
namespace {

bool needsBlobs(const Layer& layer) {
    return layer.blobs.empty() && layer.bottoms.size() == 1 && !blobNames(layer.type).empty();
}

/// Gives the layers their blobs from the .caffemodel beside the network. That is usually a snapshot of the training
/// network, which has other layers too, so layers are matched by name.
void takeWeightsFromSnapshot(std::vector<Layer>& all, LoadContext& context, ModelBuilder& builder) {
    const layers::WeightsFile file =
        layers::findWeights(layers::stemOf(context.fileName()), ".caffemodel", context, builder);
    if (file.bytes.missing()) return;
    readOptionalPart(file.name, builder, [&] {
        std::unordered_map<std::string_view, std::vector<Tensor>> byName;
        for (Layer& layer : layersOf(readNetRecord(Source(file.bytes), context.progress(), builder), builder)) {
            if (!layer.blobs.empty()) byName.emplace(layer.name, std::move(layer.blobs));
        }
        std::unordered_set<std::string_view> shared;
        for (Layer& layer : all) {
            if (const auto found = byName.find(layer.name); found != byName.end()) {
                LoadBudget::spendOnObjects(found->second.size() * (sizeof(Tensor) + sizeof(Value)));
                layer.blobs = found->second;
            }
            if (const Str name = sharedNameOf(layer.settings, 0); !name.empty() && !layer.blobs.empty())
                shared.insert(name);
        }
        for (const Layer& layer : all) {
            if (needsBlobs(layer) && !shared.contains(sharedNameOf(layer.settings, 0)))
                builder.warn(
                    Text::tr("{0} has no weights for the layer {1}.", file.name, std::string_view(layer.name)));
        }
    });
}

class NetBuilder {
public:
    NetBuilder(const Attributes& net, ModelBuilder& builder)
        : m_builder(builder), m_shapes(builder), m_graph(builder.addGraph(layers::textOf(net, "name"))),
          m_blobs(m_graph, builder), m_ports(manual(), builder) {}

    /// Adds the inputs that the net itself lists. Each has an `input_shape`, or four of the numbers in `input_dim`.
    void addDeclaredInputs(const Attributes& net) {
        const std::span<const Datum> shapes = layers::itemsOf(net, "input_shape");
        const std::vector<std::int64_t> sizes = layers::integersIn(net, "input_dim");
        std::size_t index = 0;
        for (const Datum& name : layers::itemsOf(net, "input")) {
            if (name.as<Str>() == nullptr) continue;
            std::optional<Shape> shape;
            if (4 * index + 4 <= sizes.size()) shape = shapeOf(std::span(sizes).subspan(4 * index, 4));
            if (index < shapes.size()) shape = shapeOf(sizesIn(shapes[index]));
            addInput(*name.as<Str>(), std::move(shape));
            ++index;
        }
    }

    void add(Layer layer) {
        std::vector<ValueId> inputs;
        for (const Str blob : layer.bottoms) inputs.push_back(m_blobs.read(blob));
        if (layer.type == "Input") {
            // One shape may serve all.
            const std::span<const Datum> shapes = layers::itemsOf(layer.settings, "shape");
            for (std::size_t index = 0; index < layer.tops.size(); ++index) {
                std::optional<Shape> shape;
                if (!shapes.empty()) shape = shapeOf(sizesIn(shapes[std::min(index, shapes.size() - 1)]));
                addInput(layer.tops[index], std::move(shape));
            }
        } else if (layer.type == "Split" && inputs.size() == 1) {
            for (const Str blob : layer.tops) m_blobs.alias(blob, inputs.front());
        } else {
            addNode(std::move(layer), inputs);
        }
    }

    void finish() { m_blobs.finish(); }

private:
    void addInput(Str name, std::optional<Shape> shape) {
        m_blobs.addInput(name, m_builder.addType({dtypeNamed("float32"), std::move(shape)}));
    }

    void addNode(Layer layer, std::span<const ValueId> inputs) {
        Node node{.name = layer.name,
                  .op = rules::addVariant(m_builder, operatorInfo, layer.type,
                                          variantOf(layer.type, layer.settings, inputs.size())),
                  .scope = m_builder.scopeOfName(layer.name),
                  .attributes = std::move(layer.settings)};
        std::vector<ValueId> outputs;
        for (const Str blob : layer.tops) outputs.push_back(m_blobs.write(blob));
        m_ports.connect(node, inputs, outputs);
        if (needsBlobs(layer)) layer.blobs = expectedBlobs({m_shapes, node});
        // A scale that is a second input is not stored.
        std::string_view names = layer.type == "Scale" && inputs.size() > 1 ? "bias" : blobNames(layer.type);
        for (Tensor& blob : layer.blobs) {
            const std::size_t place = &blob - layer.blobs.data();
            const std::string name = names.empty() ? fmt::format("blob{}", place) : std::string(takeUntil(names, ' '));
            if (layer.type == "BatchNorm") blob.role = Tensor::Role::Buffer;
            addBlob(node, name, std::move(blob), sharedNameOf(node.attributes, place));
        }
        if (layer.type == "BatchNorm") noteBatchNormFactor(node, m_builder);
        layers::remarkIfUnknown(node, "ArgMax HDF5Output Im2col Parameter Python RNN LSTMUnit Split", m_builder);
        m_shapes.follow(node);
        m_builder.addNode(m_graph, std::move(node));
    }

    /// A snapshot has a copy of a shared blob in each layer. Caffe loads them in their order, so the last one counts.
    void addBlob(Node& node, std::string_view port, Tensor blob, Str sharedName) {
        if (const auto owner = m_shared.find(sharedName); owner != m_shared.end()) {
            Tensor& first = m_builder.tensor(m_builder.value(owner->second).tensor);
            const bool hasSameCount = first.elementCount() == blob.elementCount();
            if (hasSameCount && (blob.data.missing() || first.shape == blob.shape)) {
                if (!blob.data.missing()) {
                    first.dtype = blob.dtype;
                    first.data = blob.data;
                }
                node.inputs.push_back({m_builder.intern(port), {owner->second}});
                return;
            }
            // The same numbers in another shape are no further parameters.
            if (hasSameCount) blob.role = Tensor::Role::Buffer;
        }
        layers::addWeightPort(node, port, std::move(blob), m_builder);
        if (!sharedName.empty()) m_shared.emplace(sharedName, node.inputs.back().values.front());
    }

    ModelBuilder& m_builder;
    layers::ShapeFollower m_shapes;
    GraphId m_graph;
    layers::Blobs m_blobs;
    glossary::PortNamer m_ports;
    std::unordered_map<std::string_view, ValueId> m_shared;
};

class CaffeFormat : public Format {
public:
    [[nodiscard]] Match match(const Source& source) const override {
        return isBinaryNet(source) || isTextNet(source) ? Match::Certain : Match::No;
    }

    [[nodiscard]] FileRole roleOf(const Source& source) const override {
        return isTextNet(source) ? FileRole::Model : FileRole::Weights;
    }

    void read(const Source& source, LoadContext& context, ModelBuilder& builder) const override {
        builder.setFormat("caffe", "Caffe");
        const Attributes net = readNetRecord(source, context.progress(), builder);
        std::vector<Layer> all = layersOf(net, builder);
        if (isTextNet(source) && std::ranges::any_of(all, needsBlobs)) takeWeightsFromSnapshot(all, context, builder);
        NetBuilder graph(net, builder);
        graph.addDeclaredInputs(net);
        for (Layer& layer : all) graph.add(std::move(layer));
        graph.finish();
        for (const Attribute& field : net) {
            if (!matchesAnyWord("name layer layers input input_dim input_shape", field.name))
                builder.graph(0).attributes.push_back(field);
        }
    }
};

} // namespace

void addFormats(FormatRegistry& registry) {
    registry.add(std::make_unique<CaffeFormat>());
}

} // namespace netlens::caffe
