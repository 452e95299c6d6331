#include "core/analysis/shapes/losses.h"

#include "core/analysis/shapes/interpreter.h"

#include <algorithm>
#include <array>
#include <unordered_set>

namespace netlens {
namespace shapes {
namespace {

bool lacksSizes(const Fact& fact) {
    if (fact.isTensor() || (fact.kind == Fact::Kind::Sequence && !fact.items))
        return !fact.shape || std::ranges::any_of(*fact.shape, &Int::isVague);
    return fact.kind == Fact::Kind::Unknown || (fact.items && std::ranges::any_of(*fact.items, lacksSizes));
}

/// False for a value that holds no tensor, and for one whose stored sizes are all numbers or upper bounds.
bool lacksSizes(const Interpreter& interpreter, ValueId value) {
    const Type& type = interpreter.model().typeOf(value);
    if (!type.other.empty() && type.container == Type::Container::None) return false;
    const auto isOpen = [](const Dim& dim) { return dim.size < 0; };
    if (type.shape && std::ranges::none_of(*type.shape, isOpen)) return false;
    return lacksSizes(interpreter.definitionOf(value));
}

ValueId firstThatLacksSizes(const Interpreter& interpreter, const std::vector<Port>& ports) {
    for (const Port& port : ports) {
        for (const ValueId value : port.values) {
            if (lacksSizes(interpreter, value)) return value;
        }
    }
    return kNone;
}

/// Whether a node's loss is only handed on from its operands or from inside it.
bool inheritsLoss(const Interpreter& interpreter, const Node& node) {
    const Model& model = interpreter.model();
    const auto lacksInside = [&](ValueId result) {
        const NodeId producer = model.values[result].producer;
        return producer != kNone && interpreter.outcomeOf(producer) != Interpreter::Outcome::NotRun &&
               lacksSizes(interpreter, result);
    };
    const OperatorRules* rules = model.operatorOf(node).info.rules;
    const bool repeats =
        node.kind != Node::Kind::Wrapper && (rules == nullptr || !(rules->branches || rules->runsOnce));
    return firstThatLacksSizes(interpreter, node.inputs) != kNone ||
           (!repeats && std::ranges::any_of(node.subgraphs, [&](GraphId graph) {
               return std::ranges::any_of(model.graphs[graph].outputs, lacksInside);
           }));
}

ShapeLoss::Cause causeAt(const Interpreter& interpreter, NodeId id) {
    using enum ShapeLoss::Cause;
    const Node& node = interpreter.model().nodes[id];
    const OperatorRules* rules = interpreter.model().operatorOf(node).info.rules;
    if (interpreter.outcomeOf(id) >= Interpreter::Outcome::Misfit) return Misfit;
    if (rules == nullptr || rules->shape == nullptr || interpreter.outcomeOf(id) == Interpreter::Outcome::NotCovered)
        return NoRule;
    return node.subgraphs.empty() ? Data : ControlFlow;
}

} // namespace

std::vector<ShapeLoss> findLosses(const Interpreter& interpreter, std::span<const GraphId> roots) {
    const Model& model = interpreter.model();
    std::vector<ShapeLoss> losses;
    for (const GraphId root : roots) {
        for (const ValueId input : model.graphs[root].inputs) {
            if (lacksSizes(interpreter, input)) losses.push_back({input, ShapeLoss::Cause::OpenInput});
        }
    }
    for (NodeId id = 0; id < model.nodes.size(); ++id) {
        const Node& node = model.nodes[id];
        if (interpreter.outcomeOf(id) == Interpreter::Outcome::NotRun) continue;
        const ValueId value = firstThatLacksSizes(interpreter, node.outputs);
        if (value != kNone && !inheritsLoss(interpreter, node)) losses.push_back({value, causeAt(interpreter, id)});
    }
    return losses;
}

} // namespace shapes

std::vector<ShapeLoss> lossesIn(const Model& model, GraphId root) {
    if (root == kNone || model.shapeLosses.empty()) return {};
    const std::unordered_set<ValueId> inputs(model.graphs[root].inputs.begin(), model.graphs[root].inputs.end());
    std::vector<ShapeLoss> losses;
    std::ranges::copy_if(model.shapeLosses, std::back_inserter(losses), [&](const ShapeLoss& loss) {
        const NodeId producer = model.values[loss.value].producer;
        return producer != kNone ? model.rootOf(producer) == root : inputs.contains(loss.value);
    });
    return losses;
}

Str nameOfLoss(const Model& model, const ShapeLoss& loss) {
    const Value& value = model.values[loss.value];
    return value.producer != kNone && !model.nodes[value.producer].name.empty() ? model.nodes[value.producer].name
                                                                                : value.name;
}

std::string describeCause(ShapeLoss::Cause cause) {
    switch (cause) {
    case ShapeLoss::Cause::OpenInput: return Text::tr("This input's sizes are not given.");
    case ShapeLoss::Cause::NoRule: return Text::tr("netlens has no shape rule for this operator.");
    case ShapeLoss::Cause::Misfit: return Text::tr("The operator cannot take the shapes that reach it.");
    case ShapeLoss::Cause::Data:
        return Text::tr("Its sizes depend on values that netlens cannot work out from the file.");
    case ShapeLoss::Cause::ControlFlow: break;
    }
    return Text::tr("Its sizes depend on which branch runs, or on the number of rounds.");
}

std::string_view keyOfCause(ShapeLoss::Cause cause) {
    constexpr auto kKeys = std::to_array<std::string_view>({"input", "no_rule", "misfit", "data", "control_flow"});
    return kKeys.at(static_cast<std::size_t>(cause));
}

} // namespace netlens
