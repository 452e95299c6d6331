#include "core/analysis/shapes/infer.h"

#include "core/analysis/shapes/interpreter.h"
#include "core/analysis/shapes/losses.h"
#include "core/analysis/shapes/write_types.h"
#include "core/model/shared_strings.h"
#include "core/operations/rules.h"

#include <algorithm>
#include <map>

namespace netlens {
namespace shapes {
namespace {

Fact factOfSpec(const InputSpec& spec, StringPool& strings) {
    if (spec.constant) return factOfDatum(*spec.constant);
    Facts items;
    for (const InputSpec& item : spec.items) items.push_back(factOfSpec(item, strings));
    if (!items.empty()) return listFact(std::move(items));
    Sizes sizes;
    for (const auto& size : spec.shape) {
        sizes.push_back(size.number >= 0 ? Int(size.number) : Int::named(size.name));
    }
    return tensorFact(dtypeNamed(strings.intern(spec.dtype)), std::move(sizes));
}

/// The input with this name or, if the name is empty, the first graph's input at `place`. Throws `Error`.
ValueId inputFor(const Model& model, std::span<const GraphId> roots, std::string_view name, std::size_t place) {
    std::string names;
    for (const GraphId root : roots) {
        const Graph& graph = model.graphs[root];
        for (std::size_t index = 0; index < graph.inputs.size(); ++index) {
            const std::string_view own = model.values[graph.inputs[index]].name;
            const std::string qualified = fmt::format("{}.{}", std::string_view(graph.name), own);
            if (name.empty() ? root == roots.front() && index == place : name == own || name == qualified) {
                return graph.inputs[index];
            }
            names.append(names.empty() ? "" : ", ").append(root == roots.front() ? own : qualified);
        }
    }
    if (names.empty()) throw Error(Text::tr("The model has no inputs."));
    throw Error(Text::tr("The model has no input “{0}”. Its inputs are: {1}.",
                         name.empty() ? std::to_string(place + 1) : std::string(name), elided(names, 200)));
}

/// Warns only if some output has no shape either, since many inputs have no bearing on shapes.
void warnOfOpenInputs(Model& model, const Graph& graph, const Interpreter& interpreter) {
    const auto isOpen = [&](ValueId value) {
        const Fact& fact = interpreter.definitionOf(value);
        return fact.kind == Fact::Kind::Unknown || (fact.isTensor() && !fact.shape);
    };
    if (std::ranges::none_of(graph.outputs, isOpen)) return;
    for (const ValueId input : graph.inputs) {
        if (!isOpen(input)) continue;
        model.warnings.push_back(Text::tr("Shapes may depend on the input “{}”, which was not given.",
                                          std::string_view(model.values[input].name)));
    }
}

/// Without this warning, inference on a format that has no shape rules would do nothing and not say why.
void warnOfMissingRules(Model& model) {
    if (canInferShapes(model)) return;
    bool lacksShape = false;
    for (const Node& node : model.nodes) {
        for (const Port& port : node.outputs) {
            lacksShape |= std::ranges::any_of(port.values, [&](ValueId value) {
                return !model.typeOf(value).shape && model.typeOf(value).other.empty();
            });
        }
    }
    if (lacksShape) model.warnings.push_back(Text::tr("netlens cannot infer shapes for this model's operators."));
}

bool describesInputs(const Model& model, GraphId root) {
    const Graph& graph = model.graphs[root];
    return graph.inputs.empty() ||
           std::ranges::any_of(graph.exampleInputs, [](TypeId example) { return example != kNone; }) ||
           std::ranges::any_of(graph.inputs, [&](ValueId input) { return model.typeOf(input).shape.has_value(); });
}

} // namespace
} // namespace shapes

bool leavesShapesOpen(const Model& model) {
    using namespace shapes;
    const SymbolSizes names = SymbolSizes::ofAllInputs(model);
    const auto isOpenSize = [&](const Dim& dim) {
        return dim.size < 0 && !names.followsFromInputs(Int::named(dim.symbol));
    };
    std::vector<bool> seen(model.types.size());
    const auto isOpen = [&](ValueId id) {
        const Value& value = model.values[id];
        if (value.producer == kNone) return false;
        if (value.type == kNone) return true;
        // An open type ends the search, so one that was seen before is not open.
        if (seen[value.type]) return false;
        seen[value.type] = true;
        const Type& type = model.types[value.type];
        return type.other.empty() && (!type.shape || std::ranges::any_of(*type.shape, isOpenSize));
    };
    for (ValueId id = 0; id < model.values.size(); ++id) {
        if (!model.values[id].consumers.empty() && isOpen(id)) return true;
    }
    return std::ranges::any_of(model.graphs,
                               [&](const Graph& graph) { return std::ranges::any_of(graph.outputs, isOpen); });
}

bool canInferShapes(const Model& model) {
    return std::ranges::any_of(model.operators, [](const Operator& op) {
        return op.info.rules != nullptr && op.info.rules->shape != nullptr;
    });
}

std::shared_ptr<const Model> inferShapes(const Model& model, std::span<const InputSpec> inputs, Progress& progress,
                                         GraphId root) {
    using namespace shapes;
    std::vector<GraphId> roots = root == kNone ? model.roots : std::vector{root};
    auto result = std::make_shared<Model>(model);
    result->strings = poolKeepingAlive({model.strings});

    std::map<ValueId, Fact> given;
    for (std::size_t place = 0; place < inputs.size(); ++place) {
        given[inputFor(model, roots, inputs[place].name, place)] = factOfSpec(inputs[place], *result->strings);
    }

    if (root != kNone) {
        std::ranges::copy_if(model.roots, std::back_inserter(roots),
                             [&](GraphId other) { return other != root && describesInputs(model, other); });
    }

    Interpreter interpreter(model, progress);
    for (const GraphId id : roots) {
        const Graph& graph = model.graphs[id];
        Facts facts = exampleFacts(model, graph);
        for (std::size_t index = 0; index < facts.size(); ++index) {
            const ValueId input = graph.inputs[index];
            if (const auto found = given.find(input); found != given.end()) facts[index] = found->second;
        }
        if (const NodeId misfit = interpreter.runRoot(id, facts); misfit != kNone) {
            const Node& node = model.nodes[misfit];
            result->warnings.push_back(Text::tr("The node “{0}” ({1}) cannot run on these inputs.",
                                                std::string_view(node.name),
                                                std::string_view(model.operatorOf(node).name)));
        } else if (id == roots.front()) {
            warnOfOpenInputs(*result, graph, interpreter);
        }
    }
    writeTypes(*result, interpreter);
    result->shapeLosses = findLosses(interpreter, roots);
    for (GraphId id = 0; id < model.graphs.size(); ++id) {
        if (const Int runs = interpreter.runsOf(id); runs.known()) result->graphs[id].runs = runs.value();
    }
    warnOfMissingRules(*result);
    return result;
}

std::shared_ptr<const Model> withEvidentShapes(std::shared_ptr<const Model> model, Progress& progress) {
    const auto root =
        std::ranges::find_if(model->roots, [&](GraphId id) { return shapes::describesInputs(*model, id); });
    if (root == model->roots.end() || !canInferShapes(*model) || !leavesShapesOpen(*model)) return model;
    try {
        return inferShapes(*model, {}, progress, *root);
    } catch (const Error&) {
        return model;
    }
}

} // namespace netlens
