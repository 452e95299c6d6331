#include "formats/pytorch/checkpoint/flow/flow_writer.h"

#include "core/base/load_budget.h"
#include "core/base/words.h"
#include "formats/pytorch/checkpoint/flow/evaluator.h"
#include "formats/pytorch/checkpoint/flow/indexing.h"
#include "formats/pytorch/checkpoint/flow/layers.h"
#include "formats/pytorch/checkpoint/flow/settings.h"

#include <algorithm>

namespace netlens::pytorch {
namespace {

using modules::joinedPath;
using modules::Module;

/// Calls inside more frames than this are not followed.
constexpr std::size_t kDeepestFlow = 48;
/// Once repeated calls of modules have added this many nodes, a further repeated call is one node and is not followed.
constexpr std::size_t kMostRepeatedNodes = 20'000;

std::uint64_t bytesOfDatum(const Datum& datum) {
    std::uint64_t bytes = sizeof(Attribute);
    if (const auto* list = datum.as<DatumList>()) {
        for (const Datum& item : *list) bytes += bytesOfDatum(item);
    } else if (const auto* record = datum.as<Attributes>()) {
        for (const Attribute& field : *record) bytes += bytesOfDatum(field.value);
    }
    return bytes;
}

/// Shared modules let a small file ask for any number of calls, each with a copy of all that the module holds.
void payForCall(const Module& module) {
    std::uint64_t bytes = sizeof(Node) + module.weights.size() * sizeof(Port);
    for (const Attributes* attributes : {&module.attributes, &module.internals}) {
        for (const Attribute& attribute : *attributes) bytes += bytesOfDatum(attribute.value);
    }
    LoadBudget::spendMemory(bytes);
}

std::size_t depthOfScope(const Model& model, ScopeId scope) {
    std::size_t depth = 0;
    for (; scope != kNone; scope = model.scopes[scope].parent) ++depth;
    return depth;
}

/// Whether the forward has a parameter for each argument.
bool takesArguments(const Forward& forward, const CallArguments& arguments) {
    if (!forward.code) return arguments.size() <= 1;
    const std::vector<Code::Parameter>& parameters = forward.code->parameters;
    if (std::ranges::any_of(parameters, &Code::Parameter::isVariadic)) return true;
    return arguments.size() <= parameters.size() && std::ranges::all_of(arguments, [&](const CallArgument& argument) {
               return argument.name.empty() ||
                      std::ranges::count(parameters, argument.name, &Code::Parameter::name) > 0;
           });
}

Operand tupleOfResults(const std::vector<ValueId>& values) {
    std::vector<Operand> items;
    std::ranges::transform(values, std::back_inserter(items), Operand::ofValue);
    return items.size() == 1 ? items.front() : Operand::ofItems(Operand::Kind::Tuple, std::move(items));
}

} // namespace

FlowWriter::FlowWriter(ModelBuilder& builder, const modules::ModuleTree& tree)
    : TreeWriter(builder, classInfo), m_tree(tree) {}

const Forward* FlowWriter::findForward(const Module& module) {
    if (module.className.empty()) return nullptr;
    const auto [entry, isNew] = m_forwards.try_emplace(&module);
    std::optional<Forward>& forward = entry->second;
    if (isNew) forward = forwardOf(module, builder());
    if (isNew && forward && !forward->storedCode.empty())
        m_storedCode.push_back({builder().intern(joinedPath(module.path, "forward")), forward->storedCode});
    return forward ? &*forward : nullptr;
}

bool FlowWriter::hasUnknownForward(const Module& module) {
    // PyTorch's other classes are layers, or hold modules and have no forward.
    const bool callsModules =
        !module.className.starts_with("torch.") || isChain(module) || module.className == kGraphModuleClass;
    return callsModules && !module.submodules.empty() && findForward(module) == nullptr;
}

bool FlowWriter::wrapsUnknownModule(const Module& module) {
    const Module* inner = &module;
    while (inner->submodules.size() == 1 && inner->children.size() == 1 && inner->className != kGraphModuleClass &&
           findForward(*inner) != nullptr)
        inner = inner->children.front();
    return hasUnknownForward(*inner);
}

bool FlowWriter::liesInModule(ScopeId scope) const {
    const std::vector<Scope>& scopes = builder().model().scopes;
    while (scope != kNone && !scopes[scope].forwardUnknown) scope = scopes[scope].parent;
    return scope != kNone || !m_running.empty();
}

bool FlowWriter::addFlow(const Module& module, ScopeId outer) {
    const Forward* forward = findForward(module);
    const bool isOnlyLayer = module.path.empty() && signatureOf(module).isStandard;
    if (!isOnlyLayer && (forward == nullptr || wrapsUnknownModule(module))) return false;
    if (liesInModule(outer) && !(forward != nullptr && forward->isRouted)) {
        // Nothing tells what it is called on, or where its result goes.
        callModule({&module, module.path}, {}, outer);
    } else {
        addTopCall(module, forward, outer);
    }
    return true;
}

void FlowWriter::addTopCall(const Module& module, const Forward* forward, ScopeId outer) {
    std::vector<Code::Parameter> parameters;
    if (forward != nullptr && forward->code) {
        parameters = forward->code->parameters;
        if (forward->storedCode.empty()) std::erase_if(parameters, std::mem_fn(&Code::Parameter::isOptional));
    } else {
        for (std::string_view names = signatureOf(module).arguments; !names.empty();) {
            const std::string_view name = takeUntil(names, ' ');
            if (matchesAnyWord("input* query key value", name)) parameters.push_back({name});
        }
    }
    CallArguments arguments;
    for (const Code::Parameter& parameter : parameters)
        arguments.push_back({parameter.name, Operand::ofValue(addValue(joinedPath(module.path, parameter.name)))});

    const std::size_t firstNode = builder().model().nodes.size();
    const std::vector<ValueId> results = callModule({&module, module.path}, arguments, outer).values();
    std::unordered_set<ValueId> read(results.begin(), results.end());
    for (const Node& node : std::span(builder().model().nodes).subspan(firstNode)) {
        for (const Port& port : node.inputs) read.insert(port.values.begin(), port.values.end());
    }
    Graph& written = builder().graph(graph());
    for (std::size_t index = 0; index < parameters.size(); ++index) {
        const ValueId input = arguments[index].operand.value;
        if (!parameters[index].isOptional() || read.contains(input)) written.inputs.push_back(input);
    }
    written.outputs.insert(written.outputs.end(), results.begin(), results.end());
}

Operand FlowWriter::callModule(const Operand::ModuleRef& callee, const CallArguments& arguments, ScopeId outer) {
    const Module& module = *callee.module;
    m_hasFlow = true;
    const bool isRepeated = callee.path != module.path || m_usesOfPath.contains(callee.path);
    if (isRepeated) payForCall(module);
    const Forward* forward = findForward(module);
    if (isRepeated) m_repeatedNodes += forward != nullptr && forward->code ? forward->code->assignments.size() + 1 : 1;
    if (forward == nullptr || !takesArguments(*forward, arguments)) return addLayer(callee, arguments, outer);
    const bool isRecursive = std::ranges::count(m_running, &module) > 0;
    const bool isPastLimits =
        depthOfScope(builder().model(), outer) >= kDeepestFlow || (isRepeated && m_repeatedNodes > kMostRepeatedNodes);
    if (isRecursive || isPastLimits) return addLayer(callee, arguments, outer);

    m_usesOfPath.try_emplace(callee.path);
    m_running.push_back(&module);
    const ScopeId frame = addFrame(module, callee.path, outer);
    const std::size_t firstNode = builder().model().nodes.size();
    Operand result = forward->code ? evaluateCode(*forward->code, callee, arguments, frame, *this)
                                   : runSteps(*forward, callee,
                                              arguments.empty() ? Operand::unknown() : arguments[0].operand, frame);
    if (callee.path == module.path) addContent(module, frame);
    // A frame with no node in it would be neither drawn nor compared.
    if (!isRepeated && builder().model().nodes.size() == firstNode) addBox(module, callee.path, frame);
    m_running.pop_back();
    return result;
}

Operand FlowWriter::runSteps(const Forward& forward, const Operand::ModuleRef& callee, Operand input, ScopeId frame) {
    std::vector<Operand> results{std::move(input)};
    for (std::size_t index = 0; index < forward.steps.size(); ++index) {
        std::vector<Operand> sources;
        for (const std::size_t source : forward.steps[index].sources) sources.push_back(results[source].copy());
        Operand argument = forward.steps[index].takesList ? Operand::ofItems(Operand::Kind::Tuple, std::move(sources))
                                                          : std::move(sources.front());
        const auto& [name, layer] = callee.module->submodules[index];
        results.push_back(
            callModule({layer, builder().intern(joinedPath(callee.path, name))}, {{{}, std::move(argument)}}, frame));
    }
    return std::move(results.back());
}

Operand FlowWriter::addLayer(const Operand::ModuleRef& callee, const CallArguments& arguments, ScopeId outer) {
    const Module& module = *callee.module;
    const Str name = nodeName(callee.path, callee.path == module.path && hasBox(module));
    const bool isFirst = name == module.path;
    const bool isFrame = isFirst && !module.children.empty();
    const ScopeId scope = isFrame ? addFrame(module, name, outer) : outer;

    const LayerSignature signature = signatureOf(module);
    Node call;
    std::string_view names = signature.arguments;
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        const auto& [keyword, operand] = arguments[index];
        const std::string usual = names.empty() ? std::to_string(index) : std::string(takeUntil(names, ' '));
        if (!operand.isNone() && operand.literal.as<Omitted>() == nullptr)
            addArgument(call, keyword.empty() ? usual : keyword, operand, builder());
    }
    // Attention gives None for its weights if they are not wanted.
    const bool givesNone = signature.isStandard && boolSetting(call.attributes, "need_weights") == false;
    std::vector<ValueId> outputs;
    for (std::size_t index = 0; index < (givesNone ? 1 : signature.results); ++index)
        outputs.push_back(addValue(joinedPath(name, index == 0 ? "output" : fmt::format("output_{}", index))));

    Node& node = builder().node(addBox(module, name, scope));
    node.inputs.insert(node.inputs.begin(), call.inputs.begin(), call.inputs.end());
    node.attributes.insert(node.attributes.end(), call.attributes.begin(), call.attributes.end());
    node.outputs = {{"output", outputs}};
    if (!isFirst) node.properties.push_back({Label::of("Another call of"), module.path});
    if (isChain(module) && module.submodules.empty()) node.properties.push_back({kEmptyChainLabel, std::int64_t{0}});
    if (isFrame) addContent(module, scope);

    if (!givesNone && outputs.size() < 3) return tupleOfResults(outputs);
    return Operand::ofItems(Operand::Kind::Tuple, {Operand::ofValue(outputs[0]),
                                                   givesNone ? Operand() : tupleOfResults({outputs[1], outputs[2]})});
}

Operand FlowWriter::callFunction(const FunctionCall& call, std::string_view path, ScopeId scope) {
    Node node{.name = nodeName(path, m_tree.has(path)),
              .op = builder().addOperator(functionInfo, call.op, call.overload),
              .scope = scope};
    for (const auto& [name, operand] : call.arguments) addArgument(node, name, operand, builder());
    for (const Port& port : node.inputs) {
        for (const ValueId value : port.values) noteShown(value);
    }
    std::vector<ValueId> outputs;
    for (const std::string_view type : call.results) {
        const std::string_view name = node.name;
        outputs.push_back(
            addValue(outputs.empty() ? std::string(name) : fmt::format("{}.{}", name, outputs.size()), type));
    }
    node.outputs = {{"output", outputs}};
    builder().addNode(graph(), std::move(node));
    if (call.givesFirstResult) outputs.resize(1);
    return tupleOfResults(outputs);
}

const Operand* FlowWriter::memberOf(const Module& module, std::string_view name) {
    const auto [entry, isNew] = m_members.try_emplace(&module);
    std::unordered_map<std::string_view, Operand>& members = entry->second;
    if (isNew) {
        for (const auto& [key, submodule] : module.submodules) {
            if (submodule != nullptr) members[key] = {.kind = Operand::Kind::Module, .moduleChain = {{submodule}}};
        }
        for (const Port& weight : module.weights) members.try_emplace(weight.name, Operand::ofValue(weight.values[0]));
        for (const Attribute& attribute : module.attributes) {
            members.try_emplace(attribute.name, Operand{.literal = attribute.value,
                                                        .size = bytesOfDatum(attribute.value) / sizeof(Attribute)});
        }
    }
    const auto found = members.find(name);
    return found != members.end() ? &found->second : nullptr;
}

Str FlowWriter::nodeName(std::string_view path, bool isTaken) {
    std::size_t& uses = m_usesOfPath[builder().intern(path)];
    uses = std::max<std::size_t>(uses, isTaken ? 1 : 0) + 1;
    return builder().intern(uses == 1 ? std::string(path) : fmt::format("{}@{}", path, uses - 1));
}

ValueId FlowWriter::addValue(std::string name, std::string_view type) {
    if (m_valueNames.empty()) {
        for (const Value& weight : builder().model().values) m_valueNames.insert(weight.name);
    }
    while (!m_valueNames.insert(builder().intern(name)).second) name += '_';
    return builder().addValue(name, type.empty() ? kNone : builder().addType({.other = builder().intern(type)}));
}

} // namespace netlens::pytorch
