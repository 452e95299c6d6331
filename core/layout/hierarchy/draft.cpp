#include "core/layout/hierarchy/draft.h"

#include "core/base/hash.h"
#include "core/model/describe.h"

#include <algorithm>
#include <cctype>

namespace netlens {
namespace {

// A run of loose nodes, which have no scope, becomes a group if it is this long, and if the groups beside it hold this
// many nodes for each of its own.
constexpr std::uint64_t kFewestLooseNodes = 10;
constexpr std::uint64_t kGroupedForEachLoose = 8;
/// About how many stored nodes a unit stands for.
constexpr std::uint32_t kNodesInUnit = 2;

/// A hash of the operator, the types of its weights and the types of its outputs.
std::uint64_t structureOf(const Model& model, const Node& node) {
    std::uint64_t hash = node.op;
    for (const Port& port : node.inputs) {
        for (const ValueId value : port.values) {
            const Value& input = model.values[model.resolve(value)];
            hash = hashCombine(hash, input.tensor != kNone ? input.type : kNone);
        }
    }
    for (const Port& port : node.outputs) {
        for (const ValueId value : port.values) hash = hashCombine(hash, model.values[value].type);
    }
    return hash;
}

/// The hidden nodes that a unit happens to hold do not count.
std::uint64_t structureOf(const Hierarchy& hierarchy, const Unit& unit) {
    const Model& model = *hierarchy.model;
    std::uint64_t hash = structureOf(model, model.nodes[unit.mainNode()]);
    for (const Unit::Step& step : unit.steps) {
        hash = hashCombine(hash, hashBytes(step.name.kind));
        for (const Unit::Operand& operand : step.operands) {
            const ValueId stored = hierarchy.lifting->values[operand.value].stored;
            hash = hashCombine(hash, stored != kNone ? model.values[stored].type : kNone);
        }
    }
    return hash;
}

/// "attention.query" for "encoder.attention.query" in "encoder"; empty if `path` does not lie in `outer`.
std::string_view pathBelow(const Model& model, std::string_view path, ScopeId outer) {
    const std::string_view prefix = outer == kNone ? Str() : model.scopes[outer].path;
    if (prefix.empty()) return path;
    return path.size() > prefix.size() && path.starts_with(prefix) ? path.substr(prefix.size() + 1)
                                                                   : std::string_view();
}

std::string_view relativeName(const Model& model, const Element& element, ScopeId outer) {
    if (element.node != kNone && model.nodes[element.node].kind == Node::Kind::Module)
        return pathBelow(model, model.nodes[element.node].name, outer);
    if (element.scope != kNone) {
        const Scope& scope = model.scopes[element.scope];
        // The top module has no name.
        if (scope.forwardUnknown && scope.path.empty()) return scope.className;
        const std::string_view below = pathBelow(model, scope.path, outer);
        if (scope.parent == outer || below.empty()) return scope.name;
        return below;
    }
    return {};
}

bool isNumberedModule(const Model& model, const Element& element) {
    const std::string_view path = element.scope != kNone  ? model.scopes[element.scope].path
                                  : element.node != kNone ? model.nodes[element.node].name
                                                          : Str();
    const std::string_view name = path.substr(path.rfind('.') + 1);
    return !name.empty() && name.find_first_not_of("0123456789") == std::string_view::npos;
}

/// "layers.0–31" for "layers.0" and "layers.31"
std::string rangeName(std::string_view first, std::string_view last) {
    auto shared = static_cast<std::size_t>(std::ranges::mismatch(first, last).in1 - first.begin());
    if (first == last) return std::string(first);
    while (shared > 0 && std::ispunct(static_cast<unsigned char>(first[shared - 1])) == 0) --shared;
    return fmt::format("{}–{}", first, last.substr(shared));
}

/// Names a repeat or a section by the first and the last module in it.
std::string runName(const Hierarchy& hierarchy, ElementId run) {
    std::vector<std::string_view> names;
    for (ElementId id = run + 1; id < hierarchy.elements[run].end;) {
        const Element& element = hierarchy.elements[id];
        const bool isRepeat = element.kind == Element::Kind::Repeat;
        if (!isRepeat && element.kind != Element::Kind::Block && !element.name.empty()) names.push_back(element.name);
        id = isRepeat ? id + 1 : element.end;
    }
    if (names.empty()) return Text::tr("blocks");
    const bool isOneOfSeveral = names.size() == 1 && hierarchy.elements[run].kind == Element::Kind::Block;
    return rangeName(names.front(), names.back()) + (isOneOfSeveral ? ", …" : "");
}

} // namespace

std::uint32_t DraftTree::addLeaf(const Element& element, std::uint32_t liveBefore) {
    const Model& model = *m_hierarchy.model;
    if (element.unit != kNone) {
        const Unit& unit = m_hierarchy.lifting->units[element.unit];
        m_drafts.push_back({element, {structureOf(m_hierarchy, unit), 1, liveBefore}, {}, BlockContents::of(unit)});
        return m_drafts.size() - 1;
    }
    const bool isNode = element.kind == Element::Kind::Node;
    // The nodes inside a unit are not searched for repeats.
    if (isNode && m_hierarchy.lifting != nullptr && model.nodes[element.node].kind == Node::Kind::Operator) {
        m_drafts.push_back({element, {model.nodes[element.node].op, 1, liveBefore}});
        return m_drafts.size() - 1;
    }
    const std::uint64_t structure =
        isNode ? structureOf(model, model.nodes[element.node]) : model.values[element.value].type;
    m_drafts.push_back({element, {structure, isNode ? 1U : 0U, liveBefore}});
    return m_drafts.size() - 1;
}

/// The search for repeats treats a unit as a leaf, and ignores its members.
std::uint32_t DraftTree::addUnit(UnitId unit, Ids members, std::uint32_t liveBefore) {
    const std::uint32_t id = addLeaf({.kind = Element::Kind::Unit, .unit = unit}, liveBefore);
    m_drafts[id].children = std::move(members);
    return id;
}

std::uint32_t DraftTree::addPlainGroup(Element element, Ids children) {
    Sibling traits{hashBytes(element.className), 0,
                   children.empty() ? 0 : m_drafts[children.front()].traits.liveBefore};
    BlockContents contents;
    for (const std::uint32_t child : children) {
        contents.add(m_drafts[child].contents);
        traits.structure = hashCombine(traits.structure, m_drafts[child].traits.structure);
        traits.nodeCount += m_drafts[child].traits.nodeCount;
    }
    m_drafts.push_back({element, traits, std::move(children), contents});
    return m_drafts.size() - 1;
}

std::uint32_t DraftTree::addRepeat(std::span<const std::uint32_t> siblings, const RepeatRun& run) {
    const std::string kind = nameOfRun(siblings.subspan(run.start, run.period));
    Ids blocks;
    for (std::uint32_t index = 0; index < run.count; ++index) {
        const auto members = siblings.subspan(run.start + index * run.period, run.period);
        if (run.period == 1) {
            blocks.push_back(members.front());
        } else {
            std::string name = kind.empty() ? Text::tr("block {}", index) : fmt::format("{} {}", kind, index);
            blocks.push_back(addPlainGroup({.kind = Element::Kind::Block, .name = keepName(std::move(name))},
                                           Ids(members.begin(), members.end())));
        }
    }
    const std::string_view className = element(blocks.front()).className;
    const bool isFound = element(blocks.front()).kind == Element::Kind::Block && !kind.empty();
    return addPlainGroup({.kind = Element::Kind::Repeat,
                          .name = isFound ? keepName(kind) : std::string_view(),
                          .className = className,
                          .repeats = run.count},
                         std::move(blocks));
}

std::uint32_t DraftTree::addGroup(Element element, const Ids& given) {
    // The subgraphs of an `if` or a loop are not a repeat, even if they are alike.
    if (!given.empty() && this->element(given.front()).kind == Element::Kind::Subgraph) {
        return addPlainGroup(element, given);
    }
    const Ids children = gatherBlocks(given);
    std::vector<Sibling> siblings;
    siblings.reserve(children.size());
    const bool listsModules = m_hierarchy.rootGraph().onlyListsModules();
    for (const std::uint32_t child : children) {
        siblings.push_back(m_drafts[child].traits);
        siblings.back().isNumbered = listsModules && isNumberedModule(*m_hierarchy.model, this->element(child));
    }
    // In a list of modules only the root has a name at this point. It cannot be closed, so it cannot itself be a
    // repeat.
    const bool canBeRepeat = !listsModules || element.name.empty();

    Ids folded;
    auto next = children.begin();
    for (const RepeatRun& run : findRepeats(siblings, m_hierarchy.lifting != nullptr ? kNodesInUnit : 1)) {
        if (canBeRepeat && run.period == 1 && run.count == children.size()) {
            element.repeats = run.count;
            break;
        }
        folded.insert(folded.end(), next, children.begin() + run.start);
        folded.push_back(addRepeat(children, run));
        next = children.begin() + run.end();
    }
    folded.insert(folded.end(), next, children.end());
    return addPlainGroup(element, gatherLooseNodes(folded));
}

std::string DraftTree::nameOfRun(std::span<const std::uint32_t> run) const {
    BlockContents contents;
    for (const std::uint32_t child : run) contents.add(m_drafts[child].contents);
    return contents.name();
}

DraftTree::Ids DraftTree::gatherBlocks(const Ids& children) {
    const Lifting* lifting = m_hierarchy.lifting.get();
    if (lifting == nullptr) return children;
    std::vector<UnitId> units;
    for (const std::uint32_t child : children) {
        const UnitId unit = element(child).unit;
        units.push_back(unit != kNone && lifting->units[unit].scope == kNone ? unit : kNone);
    }
    Ids gathered;
    auto next = children.begin();
    for (const FoundBlock& block : findBlocks(*m_hierarchy.model, *lifting, units)) {
        gathered.insert(gathered.end(), next, children.begin() + block.start);
        next = children.begin() + block.end;
        gathered.push_back(addPlainGroup({.kind = Element::Kind::Block, .name = keepName(block.contents.name())},
                                         Ids(children.begin() + block.start, next)));
        m_drafts.back().contents = block.contents;
    }
    gathered.insert(gathered.end(), next, children.end());
    return gathered;
}

/// In a large model the few dozen nodes that build a mask would otherwise take most of the overview.
DraftTree::Ids DraftTree::gatherLooseNodes(const Ids& children) {
    if (m_hierarchy.rootGraph().isModuleTree) return children;
    std::uint64_t inGroups = 0;
    for (const std::uint32_t child : children)
        inGroups += element(child).unfoldsWithOthers() ? m_drafts[child].traits.nodeCount : 0;
    const auto isLoose = [&](std::uint32_t child) {
        return (element(child).kind == Element::Kind::Node || element(child).unit != kNone) &&
               element(child).scope == kNone;
    };
    const Model& model = *m_hierarchy.model;
    const auto opOf = [&](std::uint32_t child) {
        return shortOperatorName(model.operatorOf(model.nodes[element(child).node]).name);
    };
    Ids gathered;
    for (auto first = children.begin(), end = first; first != children.end(); first = end) {
        end = std::max(first + 1, std::find_if_not(first, children.end(), isLoose));
        const auto count = static_cast<std::uint64_t>(end - first);
        if (count < kFewestLooseNodes || count * kGroupedForEachLoose > inGroups) {
            gathered.insert(gathered.end(), first, end);
        } else {
            std::string name = nameOfRun({first, end});
            if (name.empty())
                name = m_hierarchy.lifting != nullptr ? Text::tr("Arithmetic")
                                                      : fmt::format("{} … {}", opOf(*first), opOf(end[-1]));
            gathered.push_back(
                addPlainGroup({.kind = Element::Kind::Block, .name = keepName(std::move(name))}, Ids(first, end)));
        }
    }
    return gathered;
}

void DraftTree::emit(std::uint32_t id, ElementId parent, std::uint32_t childIndex, ScopeId outerScope) {
    std::vector<Element>& elements = m_hierarchy.elements;
    const Draft& draft = m_drafts[id];
    const ElementId self = elements.size();
    Element& made = elements.emplace_back(draft.element);
    made.parent = parent;
    made.childIndex = childIndex;
    made.depth = parent == kNone ? 0 : elements[parent].depth + 1;
    made.boxCount = draft.traits.nodeCount;
    made.nodeCount = draft.children.empty() ? made.boxCount : 0;
    if (made.name.empty()) made.name = relativeName(*m_hierarchy.model, made, outerScope);
    // An owner's own box, if it has one, comes later and takes this place.
    if (made.node != kNone) m_hierarchy.elementOfNode[made.node] = self;

    const ScopeId innerScope = made.scope != kNone ? made.scope : outerScope;
    for (std::uint32_t index = 0; index < draft.children.size(); ++index) {
        const ElementId child = elements.size();
        emit(draft.children[index], self, index, innerScope);
        elements[self].nodeCount += elements[child].nodeCount;
    }
    elements[self].end = elements.size();
    const bool isRun = draft.element.kind == Element::Kind::Repeat || draft.element.kind == Element::Kind::Block;
    if (isRun && draft.element.name.empty()) elements[self].name = keepName(runName(m_hierarchy, self));
}

void DraftTree::finish(std::uint32_t root) {
    if (m_hierarchy.grouping == Grouping::Overview) prepareOverview(root);
    m_hierarchy.elements.reserve(m_drafts.size());
    m_hierarchy.elementOfNode.assign(m_hierarchy.model->nodes.size(), kNone);
    emit(root, kNone, 0, kNone);
}

} // namespace netlens
