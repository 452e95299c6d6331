#include "formats/keras/graphs.h"

#include "core/base/load_budget.h"
#include "formats/common/glossary/ports.h"
#include "formats/common/rules/catalog.h"
#include "formats/common/rules/unique_names.h"
#include "formats/keras/calls.h"
#include "formats/keras/catalog.h"

#include <algorithm>

namespace netlens::keras {
namespace {

/// `dtype` is a name or a dtype policy. `shape` is a list, or a tuple that is written as an object.
Type typeOfTensor(Json dtype, Json shape, bool namesBatch, ModelBuilder& builder) {
    const std::string_view name =
        dtype.kind() == Json::Kind::Object ? dtype["config"]["name"].string() : dtype.string();
    Type type{dtypeNamed(builder.intern(name.starts_with("mixed_") ? "float32" : name))};
    if (shape.kind() == Json::Kind::Object) shape = shape["items"].isNull() ? shape["config"] : shape["items"];
    if (shape.kind() != Json::Kind::Array) return type;
    type.shape.emplace();
    for (const Json size : shape.items()) {
        if (size.size() > 0) return {type.dtype};
        type.shape->push_back({std::max<std::int64_t>(size.integer().value_or(-1), -1)});
    }
    if (namesBatch && !type.shape->empty() && type.shape->front().size < 0) type.shape->front().symbol = "batch";
    return type;
}

Json firstGiven(std::initializer_list<Json> choices) {
    const auto* found = std::ranges::find_if(choices, [](Json each) { return !each.isNull(); });
    return found != choices.end() ? *found : Json();
}

/// The setting that picks a layer's function, if it has one.
std::string_view variantOf(const Layer& layer) {
    if (layer.className == "Activation") return layer.config["activation"].string();
    if (layer.className == "TensorFlowOpLayer") return layer.config["node_def"]["op"].string();
    return layer.className.ends_with("OpLambda") ? layer.config["function"].string() : std::string_view();
}

class GraphWriter {
public:
    /// `operands` are the values that a nested model is called with; null for the top model.
    GraphWriter(const Layer& model, const std::vector<ValueId>* operands, Progress& progress, ModelBuilder& builder)
        : m_model(model), m_operands(operands), m_progress(progress), m_builder(builder),
          m_wiring(wiringOf(model, builder)),
          m_graph(builder.addGraph(model.name.empty() ? "model" : model.name.substr())) {}

    GraphId write() {
        for (std::size_t layer = 0; layer < m_wiring.calls.size(); ++layer) {
            auto& calls = m_results.emplace_back(m_wiring.calls[layer].size());
            for (auto& results : calls) results = {addValue(m_model.layers[layer].name)};
        }
        addInputs();
        // Only the references to a call tell how many results it has, so all are resolved before any node is made.
        for (const auto& calls : m_wiring.calls) {
            for (const auto& arguments : calls) {
                for (const Argument& argument : arguments) valuesOf(argument.results);
            }
        }
        m_builder.graph(m_graph).outputs = valuesOf(m_wiring.outputs);
        for (std::size_t layer = 0; layer < m_wiring.calls.size(); ++layer) {
            if (m_model.layers[layer].className == "InputLayer") continue;
            for (std::size_t call = 0; call < m_wiring.calls[layer].size(); ++call)
                addCall(m_model.layers[layer], m_wiring.calls[layer][call], m_results[layer][call]);
        }
        return m_graph;
    }

private:
    ValueId addValue(std::string_view name) {
        LoadBudget::spendOnObjects(sizeof(Value));
        return m_builder.addValue(m_names.take(name, m_builder));
    }

    void growTo(std::vector<ValueId>& results, std::size_t count) {
        while (results.size() < count)
            results.push_back(
                addValue(fmt::format("{}:{}", m_builder.value(results[0]).name.substr(), results.size())));
    }

    OperatorId operatorOf(const Layer& layer) {
        if (layer.isCustom && isBuiltinName(layer.className))
            return m_builder.addOperator(nullptr, layer.className, "custom");
        return rules::addVariant(m_builder, operatorInfo, layer.className, variantOf(layer));
    }

    std::vector<ValueId> valuesOf(const std::vector<Result>& results) {
        std::vector<ValueId> values;
        for (const auto& [layer, call, output, description] : results) {
            growTo(m_results[layer][call], output + 1);
            const ValueId id = values.emplace_back(m_results[layer][call][output]);
            const Layer& producer = m_model.layers[layer];
            if (description.isNull() || m_builder.value(id).type != kNone || producer.className == "InputLayer")
                continue;
            // Inference cannot carry the batch size through a layer that has no rules. Layers do keep it, unlike the
            // operations of `keras.ops`, so the stored type names it.
            const bool isUnknown =
                m_builder.model().operators[operatorOf(producer)].info.rules == nullptr && producer.layers.empty();
            const bool namesBatch =
                isUnknown && !m_isInWrapper && !producer.entry["module"].string().starts_with("keras.src.ops");
            m_builder.value(id).type =
                m_builder.addType(typeOfTensor(description["dtype"], description["shape"], namesBatch, m_builder));
        }
        return values;
    }

    void addInputs() {
        std::vector<ValueId> inputs = valuesOf(m_wiring.inputs);
        const auto describe = [&](ValueId input, Json config) {
            const Json shape =
                firstGiven({config["batch_shape"], config["batch_input_shape"], m_model.config["build_input_shape"],
                            m_model.entry["build_config"]["input_shape"]});
            m_builder.value(input).type =
                m_builder.addType(typeOfTensor(config["dtype"], shape, m_operands == nullptr, m_builder));
        };
        for (std::size_t index = 0; index < inputs.size(); ++index)
            describe(inputs[index], m_model.layers[m_wiring.inputs[index].layer].config);
        if (inputs.empty()) {
            m_firstInput = addValue(fmt::format("{}_input", m_model.layers[0].name.substr()));
            inputs = {m_firstInput};
            if (m_operands == nullptr) describe(m_firstInput, firstLayerOf(m_model).config);
        }
        const std::size_t bound = m_operands != nullptr ? std::min(inputs.size(), m_operands->size()) : 0;
        for (std::size_t index = 0; index < bound; ++index)
            m_builder.value(inputs[index]).boundTo = (*m_operands)[index];
        m_builder.graph(m_graph).inputs = std::move(inputs);
    }

    static const Layer& firstLayerOf(const Layer& layer) {
        return layer.isModel() ? firstLayerOf(layer.layers[0]) : layer;
    }

    void addCall(const Layer& layer, const std::vector<Argument>& arguments, std::vector<ValueId>& results) {
        m_progress.checkCancelled();
        LoadBudget::spendOnObjects(sizeof(Node) + layer.weights.size() * sizeof(Port));
        Node node{.name = m_builder.value(results[0]).name,
                  .op = operatorOf(layer),
                  .attributes = settingsOf(layer, m_builder)};
        if (layer.isCustom && layer.layers.empty()) rules::remarkUndefined(layer.className, m_builder);
        node.scope = m_builder.scopeOfName(layer.name);
        std::vector<ValueId> operands;
        for (std::size_t place = 0; place < arguments.size(); ++place) {
            const Argument& argument = arguments[place];
            const Str name =
                m_builder.intern(argument.name.empty() ? nameOfArgument(layer.className, place) : argument.name);
            std::vector<ValueId> values = valuesOf(argument.results);
            if (values.empty() && argument.literal.isNull() && argument.name.empty() && m_firstInput != kNone)
                values = {m_firstInput};
            operands.insert(operands.end(), values.begin(), values.end());
            if (!values.empty()) {
                node.inputs.push_back({name, values});
            } else if (!argument.literal.isNull()) {
                node.attributes.emplace_back(name, settingOf(argument.literal, layer.name, m_builder));
            }
        }
        // A `TensorFlowOpLayer` keeps the arguments that are constant in its configuration, by their places.
        for (const auto [place, constant] : layer.config["constants"].members())
            node.attributes.emplace_back(m_builder.intern(fmt::format("input{}", place)),
                                         settingOf(constant, layer.name, m_builder));
        node.inputs.insert(node.inputs.end(), layer.weights.begin(), layer.weights.end());
        if (!layer.layers.empty()) addInner(node, layer, operands, results);
        node.outputs = glossary::positionalPorts("output", results, m_builder);
        m_builder.addNode(m_graph, std::move(node));
    }

    void addInner(Node& node, const Layer& layer, const std::vector<ValueId>& operands, std::vector<ValueId>& results) {
        GraphWriter inner(layer, &operands, m_progress, m_builder);
        inner.m_isInWrapper = m_isInWrapper || layer.isWrapper();
        node.subgraphs = {inner.write()};
        if (layer.isWrapper()) return;
        const std::vector<ValueId> outputs = m_builder.graph(node.subgraphs[0]).outputs;
        node.kind = Node::Kind::Wrapper;
        m_builder.graph(node.subgraphs[0]).name = node.name;
        growTo(results, outputs.size());
        for (std::size_t index = 0; index < outputs.size(); ++index)
            m_builder.value(results[index]).boundTo = outputs[index];
    }

    const Layer& m_model;
    const std::vector<ValueId>* m_operands;
    Progress& m_progress;
    ModelBuilder& m_builder;
    Wiring m_wiring;
    GraphId m_graph;
    rules::UniqueNames m_names;
    std::vector<std::vector<std::vector<ValueId>>> m_results; ///< by layer, call and output
    ValueId m_firstInput = kNone;                             ///< of a chain that has no `InputLayer`
    bool m_isInWrapper = false;                               ///< inside `TimeDistributed`, axis 0 is batch × steps
};

} // namespace

void addModelGraph(const Layer& model, Progress& progress, ModelBuilder& builder) {
    const GraphId graph = GraphWriter(model, nullptr, progress, builder).write();
    builder.graph(graph).attributes = settingsOf(model, builder);
}

} // namespace netlens::keras
