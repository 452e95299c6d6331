#include "formats/coreml/model.h"

#include "formats/coreml/catalog.h"
#include "formats/coreml/network/network.h"
#include "formats/coreml/program/program.h"
#include "formats/coreml/records.h"
#include "formats/coreml/scope.h"

namespace netlens::coreml {
namespace {

// Fields of a model, and of its description.
constexpr std::uint32_t kSpecificationVersion = 1;
constexpr std::uint32_t kDescription = 2;
constexpr std::uint32_t kIsUpdatable = 10;
constexpr std::uint32_t kFirstKind = 200;
constexpr std::uint32_t kDefaultFunction = 21;

Kind kindOf(const Message& model, ModelBuilder& builder) {
    if (model.kindFrom(kFirstKind) == 0) throw Error(Text::tr("The file holds no graph."));
    return kindNumbered(modelKinds(), model.kindFrom(kFirstKind), builder);
}

std::string defaultFunctionOf(const Message& model) {
    const std::string name = model.child(kDescription).text(kDefaultFunction);
    return name.empty() ? "main" : name;
}

/// Adds a model as one node: a stage of a pipeline, or the only node of a model that is not a neural network.
void addStage(GraphId graph, const Message& model, std::string_view name, NameScope& scope, ReadContext& context) {
    ModelBuilder& builder = context.builder;
    const Kind kind = kindOf(model, builder);
    const Interface declared = interfaceOf(model.child(kDescription), defaultFunctionOf(model), builder);
    Node node{.name = builder.intern(name), .op = builder.addOperator(operatorInfo, kind.name)};
    std::vector<ValueId> outputs;
    for (const Feature& input : declared.inputs)
        node.inputs.push_back({builder.intern(input.name), {scope.read(input.name)}});
    for (const Feature& output : declared.outputs) {
        outputs.push_back(scope.write(output));
        node.outputs.push_back({builder.intern(output.name), {outputs.back()}});
    }
    if (matchesAnyWord("pipeline* neuralNetwork* mlProgram", kind.name)) {
        node.subgraphs = {readInnerModel(model, {}, context)};
        Graph& inner = builder.graph(node.subgraphs[0]);
        inner.name = node.name;
        if (inner.inputs.size() == node.inputs.size() && inner.outputs.size() == outputs.size()) {
            node.kind = Node::Kind::Wrapper;
            for (std::size_t index = 0; index < inner.inputs.size(); ++index)
                builder.value(inner.inputs[index]).boundTo = node.inputs[index].values[0];
            for (std::size_t index = 0; index < outputs.size(); ++index)
                builder.value(outputs[index]).boundTo = inner.outputs[index];
        }
    } else {
        Record record = recordOf(model.child(kind.number), kind.fields, name, builder);
        node.attributes = std::move(record.attributes);
        node.inputs.insert(node.inputs.end(), record.tables.begin(), record.tables.end());
    }
    builder.addNode(graph, std::move(node));
}

/// The graph of a pipeline, whose stages are joined by their features' names, or of a model that is a single node.
GraphId readStages(const Message& model, const Kind& kind, const Interface& declared, ReadContext& context) {
    ModelBuilder& builder = context.builder;
    const GraphId graph = builder.addGraph("main");
    NameScope scope(builder);
    for (const Feature& input : declared.inputs) builder.graph(graph).inputs.push_back(scope.write(input));
    if (kind.name.starts_with("pipeline")) {
        const Message pipeline = kind.name == "pipeline" ? model.child(kind.number) : model.child(kind.number).child(1);
        const std::vector<std::string> names = pipeline.texts(2);
        std::size_t index = 0;
        for (const Message& stage : pipeline.children(1)) {
            addStage(graph, stage, index < names.size() ? names[index] : fmt::format("model{}", index), scope, context);
            ++index;
        }
    } else {
        addStage(graph, model, kind.name, scope, context);
    }
    for (const Feature& output : declared.outputs) builder.graph(graph).outputs.push_back(scope.read(output.name));
    return graph;
}

} // namespace

GraphId readInnerModel(const Message& model, std::string_view function, ReadContext& context) {
    const NestingGuard guard(context);
    const Kind kind = kindOf(model, context.builder);
    const std::string name = function.empty() ? defaultFunctionOf(model) : std::string(function);
    const Interface declared = interfaceOf(model.child(kDescription), name, context.builder);
    if (kind.name.starts_with("neuralNetwork")) return readNetwork(model.child(kind.number), kind, declared, context);
    if (kind.name != "mlProgram") return readStages(model, kind, declared, context);
    for (const auto& [key, stored] : functionsOf(model.child(kind.number))) {
        if (key == name) return readFunction(key, stored, declared, context);
    }
    throw Error(Text::tr("The file holds no graph."));
}

void readModel(const Message& model, ReadContext& context) {
    ModelBuilder& builder = context.builder;
    const Kind kind = kindOf(model, builder);
    const Message description = model.child(kDescription);
    if (kind.name == "mlProgram") {
        auto functions = functionsOf(model.child(kind.number));
        if (functions.empty()) throw Error(Text::tr("The file holds no graph."));
        const std::string first = defaultFunctionOf(model);
        std::stable_partition(functions.begin(), functions.end(),
                              [&](const auto& function) { return function.first == first; });
        for (const auto& [name, stored] : functions)
            static_cast<void>(readFunction(name, stored, interfaceOf(description, name, builder), context));
    } else {
        static_cast<void>(readInnerModel(model, {}, context));
    }
    Attributes summary{{Label::of("Type"), builder.intern(kind.name)},
                       {Label::of("Format version"), model.integer(kSpecificationVersion)}};
    if (model.integer(kIsUpdatable) != 0) summary.push_back({"isUpdatable", true});
    builder.addSection(Text::tr("Model"), std::move(summary));
    builder.addSection(Text::tr("Metadata"), metadataOf(description, builder));
}

} // namespace netlens::coreml
