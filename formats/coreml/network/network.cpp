#include "formats/coreml/network/network.h"

#include "formats/common/glossary/ports.h"
#include "formats/common/layers/attributes.h"
#include "formats/common/rules/catalog.h"
#include "formats/coreml/catalog.h"
#include "formats/coreml/network/weights.h"
#include "formats/coreml/scope.h"

namespace netlens::coreml {
namespace {

enum NetworkField : std::uint32_t { Layers = 1, Preprocessors = 2, FirstSetting = 3, ImageMapping = 6 };
enum LayerField : std::uint32_t {
    LayerName = 1,
    LayerInputs,
    LayerOutputs,
    LayerIsUpdatable = 10,
    FirstLayerKind = 100
};

/// The setting that picks a layer's function, if it has one.
std::string_view variantOf(std::string_view kind, const Attributes& attributes) {
    // The file leaves out an enumeration that has its first value.
    const auto word = [&](std::string_view name, std::string_view first) {
        return findAttribute(attributes, name) == nullptr ? first : layers::textOf(attributes, name).substr();
    };
    if (kind == "activation") return attributes.empty() ? Str() : attributes.front().name;
    if (matchesAnyWord("pooling* globalPooling3d", kind)) return word("type", "MAX");
    if (kind == "unary") return word("type", "SQRT");
    if (kind == "reduce") return word("mode", "SUM");
    if (kind == "custom") return word("className", "");
    return kind == "batchnorm" && findAttribute(attributes, "instanceNormalization") != nullptr ? "instance" : "";
}

class NetworkReader {
public:
    explicit NetworkReader(ReadContext& context) : m_context(context), m_builder(context.builder) {}

    GraphId read(const Message& network, const Kind& kind, const Interface& declared) {
        const GraphId graph = m_builder.addGraph("main");
        addColorSpaces(m_builder.graph(graph), declared, m_builder);
        NameScope scope(m_builder);
        for (Feature input : declared.inputs) {
            if (input.isImage && network.integer(ImageMapping) != 0)
                input.type.shape->insert(input.type.shape->begin(), Dim{1});
            m_builder.graph(graph).inputs.push_back(scope.write(input));
        }
        for (const Message& step : network.children(Preprocessors)) addPreprocessing(graph, step, declared, scope);
        addLayers(graph, network, scope);

        Attributes labels;
        for (Attribute& setting : recordOf(network, kind.fields, kind.name, m_builder, FirstSetting).attributes) {
            if (matchesAnyWord("*ClassLabels labelProbabilityLayerName", setting.name)) {
                labels.push_back(std::move(setting));
            } else if (setting.name == "updateParams") {
                m_builder.graph(graph).properties.push_back(std::move(setting));
            } else {
                m_builder.graph(graph).attributes.push_back(std::move(setting));
            }
        }
        if (kind.name == "neuralNetworkClassifier") addClassifier(graph, std::move(labels), declared, scope);
        for (const Feature& output : declared.outputs) {
            // The output does not get its declared type, whose shape leaves out axes of size 1 and often is out of
            // date.
            const ValueId value = scope.read(output.name);
            m_builder.value(value).properties = output.properties;
            restoreName(value, output.name);
            m_builder.graph(graph).outputs.push_back(value);
        }
        return graph;
    }

private:
    /// If several layers write an output, its last value has a name such as "y#1". This swaps that with the first
    /// value's "y".
    void restoreName(ValueId output, std::string_view name) {
        if (m_builder.value(output).name == name) return;
        const auto first = m_results.find(name);
        if (first != m_results.end()) std::swap(m_builder.value(first->second).name, m_builder.value(output).name);
    }

    void addPreprocessing(GraphId graph, const Message& step, const Interface& declared, NameScope& scope) {
        std::string feature = step.text(1);
        if (feature.empty() && !declared.inputs.empty()) feature = declared.inputs.front().name;
        const Str name = m_builder.intern(feature + ".preprocessing");
        Record record = recordOf(step, fieldsOfType("Preprocessing"), name, m_builder);
        Node node{.name = name,
                  .op = m_builder.addOperator(operatorInfo, "preprocessing"),
                  .inputs = glossary::positionalPorts("input", {scope.read(feature)}, m_builder),
                  .outputs = glossary::positionalPorts("output", {scope.write(feature)}, m_builder),
                  .attributes = std::move(record.attributes)};
        node.inputs.insert(node.inputs.end(), record.tables.begin(), record.tables.end());
        m_builder.addNode(graph, std::move(node));
    }

    /// Adds a node that reads the probabilities, and gives the outputs that no layer writes, such as the class label.
    void addClassifier(GraphId graph, Attributes labels, const Interface& declared, NameScope& scope) {
        const Str* named = attributeAs<Str>(labels, "labelProbabilityLayerName");
        ValueId probabilities = named != nullptr ? scope.find(std::string(*named)) : kNone;
        if (probabilities == kNone) probabilities = m_lastResult;
        Node node{.name = "classifier",
                  .op = m_builder.addOperator(operatorInfo, "neuralNetworkClassifier"),
                  .attributes = std::move(labels)};
        if (probabilities != kNone) node.inputs = glossary::positionalPorts("input", {probabilities}, m_builder);
        for (const Feature& output : declared.outputs) {
            if (scope.find(output.name) == kNone)
                node.outputs.push_back({m_builder.intern(output.name), {scope.write(output)}});
        }
        m_builder.addNode(graph, std::move(node));
    }

    void addLayers(GraphId graph, const Message& network, NameScope& scope) {
        const NestingGuard guard(m_context);
        const std::vector<Message> stored = network.children(Layers);
        m_builder.reserve(stored.size(), 2 * stored.size());
        for (const Message& layer : stored) addLayer(graph, layer, scope);
    }

    void addLayer(GraphId graph, const Message& layer, NameScope& scope) {
        m_context.progress.checkCancelled();
        const Kind kind = kindNumbered(layerKinds(), layer.kindFrom(FirstLayerKind), m_builder);
        const std::string name = layer.text(LayerName);
        Record record = recordOf(layer.child(kind.number), kind.fields, name, m_builder);
        const std::vector<std::string> results = layer.texts(LayerOutputs);
        if (kind.name.starts_with("loadConstant") && results.size() == 1 && record.weights.size() == 1) {
            const TensorId tensor =
                addLayerWeight(record.weights[0], results[0], kind.name, record.attributes, m_builder);
            if (tensor != kNone) return addConstant(results[0], tensor, scope);
        }

        std::vector<ValueId> inputs;
        for (const std::string& input : layer.texts(LayerInputs)) inputs.push_back(scope.read(input));
        Node node{.name = m_builder.intern(name),
                  .op = rules::addVariant(m_builder, operatorInfo, kind.name, variantOf(kind.name, record.attributes)),
                  .inputs = glossary::positionalPorts("input", inputs, m_builder)};
        node.scope = m_builder.scopeOfName(name);
        if (kind.name == "custom") rules::remarkUndefined(variantOf(kind.name, record.attributes), m_builder);
        if (layer.integer(LayerIsUpdatable) != 0) node.properties.push_back({"isUpdatable", true});
        rules::UniqueNames ports;
        for (const Record::Part& weight : record.weights) {
            const Str port = ports.take(weight.name, m_builder);
            const std::string path = fmt::format("{}.{}", name, port.substr());
            const TensorId tensor = addLayerWeight(weight, path, kind.name, record.attributes, m_builder);
            if (tensor != kNone) node.inputs.push_back({port, {addWeight(path, tensor)}});
        }
        node.inputs.insert(node.inputs.end(), record.tables.begin(), record.tables.end());
        std::vector<ValueId> outputs = addInnerNetworks(node, record.networks, kind.name == "branch", scope);
        for (const std::string& result : results) outputs.push_back(scope.write(result));
        for (const ValueId output : outputs) m_results.emplace(m_builder.value(output).name, output);
        if (!outputs.empty()) m_lastResult = outputs.front();
        node.outputs = glossary::positionalPorts("output", outputs, m_builder);
        node.attributes = std::move(record.attributes);
        m_builder.addNode(graph, std::move(node));
    }

    /// Layers compute with floats, however their weights are stored.
    ValueId addWeight(std::string_view name, TensorId tensor) {
        const ValueId value = m_builder.addWeight(name, tensor);
        m_builder.value(value).type = typeOfWeight(tensor);
        return value;
    }

    void addConstant(const std::string& name, TensorId tensor, NameScope& scope) {
        const ValueId value = scope.write(name, typeOfWeight(tensor));
        m_builder.value(value).tensor = tensor;
    }

    TypeId typeOfWeight(TensorId id) {
        const Tensor& tensor = m_builder.tensor(id);
        return m_builder.addType(
            {tensor.wrapped.empty() ? tensor.dtype : dtypeNamed("float32"), shapeOf(tensor.shape)});
    }

    /// Adds the inner networks of a branch or a loop as subgraphs, and returns the layer's results. Inner networks
    /// declare no outputs, but write to the names around them. So the results are the outer names that they overwrite,
    /// and the new names that all arms of a branch write.
    std::vector<ValueId> addInnerNetworks(Node& node, std::vector<Record::Part> networks, bool branches,
                                          NameScope& scope) {
        if (!branches) std::erase_if(networks, [](const Record::Part& each) { return !each.message.has(Layers); });
        if (branches && networks.size() == 1) networks.push_back({"elseBranch", {}});
        std::vector<NameScope> scopes;
        std::map<std::string, std::size_t> writers;
        for (const auto& [name, network] : networks) {
            node.subgraphs.push_back(m_builder.addGraph(name));
            addLayers(node.subgraphs.back(), network, scopes.emplace_back(scope.inner()));
            for (const auto& entry : scopes.back().written()) ++writers[entry.first];
        }
        std::vector<std::string> results;
        Port carried{"carried"};
        for (const auto& [name, count] : writers) {
            if (scope.find(name) == kNone && (!branches || count < scopes.size())) continue;
            results.push_back(name);
            if (!branches) carried.values.push_back(scope.find(name));
            for (std::size_t index = 0; index < scopes.size(); ++index)
                m_builder.graph(node.subgraphs[index]).outputs.push_back(scopes[index].find(name));
        }
        if (!carried.values.empty()) node.inputs.push_back(std::move(carried));
        std::vector<ValueId> outputs;
        outputs.reserve(results.size());
        for (const std::string& name : results) outputs.push_back(scope.write(name));
        return outputs;
    }

    ReadContext& m_context;
    ModelBuilder& m_builder;
    ValueId m_lastResult = kNone;
    std::unordered_map<std::string_view, ValueId> m_results; ///< of the layers, by their unique names
};

} // namespace

GraphId readNetwork(const Message& network, const Kind& kind, const Interface& declared, ReadContext& context) {
    return NetworkReader(context).read(network, kind, declared);
}

} // namespace netlens::coreml
