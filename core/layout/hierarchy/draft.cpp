#include "core/layout/hierarchy/draft.h"

#include "core/base/hash.h"

#include <algorithm>
#include <cctype>

namespace netlens {
namespace {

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

std::string_view relativeName(const Model& model, ScopeId scope, ScopeId outer) {
    const std::string_view path = model.scopes[scope].path;
    const std::string_view prefix = outer == kNone ? Str() : model.scopes[outer].path;
    if (model.scopes[scope].parent == outer || path.size() <= prefix.size() + 1 || !path.starts_with(prefix)) {
        return model.scopes[scope].name;
    }
    return path.substr(prefix.empty() ? 0 : prefix.size() + 1);
}

/// "layers.0–31" for "layers.0" and "layers.31"
std::string rangeName(std::string_view first, std::string_view last) {
    auto shared = static_cast<std::size_t>(std::ranges::mismatch(first, last).in1 - first.begin());
    if (first == last) return std::string(first);
    while (shared > 0 && std::ispunct(static_cast<unsigned char>(first[shared - 1])) == 0) --shared;
    return fmt::format("{}–{}", first, last.substr(shared));
}

} // namespace

std::uint32_t DraftTree::addLeaf(const Element& element, std::uint32_t liveBefore) {
    const Model& model = *m_hierarchy.model;
    const bool isNode = element.kind == Element::Kind::Node;
    const std::uint64_t structure =
        isNode ? structureOf(model, model.nodes[element.node]) : model.values[element.value].type;
    m_drafts.push_back({element, {structure, isNode ? 1U : 0U, liveBefore}});
    return m_drafts.size() - 1;
}

std::uint32_t DraftTree::addPlainGroup(Element element, Ids children) {
    Sibling traits{hashBytes(element.className), 0,
                   children.empty() ? 0 : m_drafts[children.front()].traits.liveBefore};
    for (const std::uint32_t child : children) {
        traits.structure = hashCombine(traits.structure, m_drafts[child].traits.structure);
        traits.nodeCount += m_drafts[child].traits.nodeCount;
    }
    m_drafts.push_back({element, traits, std::move(children)});
    return m_drafts.size() - 1;
}

std::uint32_t DraftTree::addRepeat(std::span<const std::uint32_t> siblings, const RepeatRun& run) {
    Ids blocks;
    for (std::uint32_t index = 0; index < run.count; ++index) {
        const auto members = siblings.subspan(run.start + index * run.period, run.period);
        if (run.period == 1) {
            blocks.push_back(members.front());
        } else {
            blocks.push_back(
                addPlainGroup({.kind = Element::Kind::Block, .name = keepName(Text::tr("block {}", index))},
                              Ids(members.begin(), members.end())));
        }
    }
    const std::string_view className = element(blocks.front()).className;
    return addPlainGroup({.kind = Element::Kind::Repeat, .className = className, .repeats = run.count},
                         std::move(blocks));
}

std::uint32_t DraftTree::addGroup(Element element, const Ids& children) {
    // Branches that are alike are not a repeat.
    if (!children.empty() && this->element(children.front()).kind == Element::Kind::Subgraph) {
        return addPlainGroup(element, children);
    }
    std::vector<Sibling> siblings;
    siblings.reserve(children.size());
    for (const std::uint32_t child : children) siblings.push_back(m_drafts[child].traits);

    Ids folded;
    auto next = children.begin();
    for (const RepeatRun& run : findRepeats(siblings)) {
        if (run.period == 1 && run.count == children.size()) {
            element.repeats = run.count;
            break;
        }
        folded.insert(folded.end(), next, children.begin() + run.start);
        folded.push_back(addRepeat(children, run));
        next = children.begin() + run.end();
    }
    folded.insert(folded.end(), next, children.end());
    return addPlainGroup(element, std::move(folded));
}

void DraftTree::emit(std::uint32_t id, ElementId parent, std::uint32_t childIndex, ScopeId outerScope) {
    std::vector<Element>& elements = m_hierarchy.elements;
    const Draft& draft = m_drafts[id];
    const ElementId self = elements.size();
    Element& made = elements.emplace_back(draft.element);
    made.parent = parent;
    made.childIndex = childIndex;
    made.depth = parent == kNone ? 0 : elements[parent].depth + 1;
    made.nodeCount = draft.traits.nodeCount;
    if (made.scope != kNone && made.name.empty()) made.name = relativeName(*m_hierarchy.model, made.scope, outerScope);
    // An owner's own box, if it has one, comes later and takes this place.
    if (made.node != kNone) m_hierarchy.elementOfNode[made.node] = self;

    const ScopeId innerScope = made.scope != kNone ? made.scope : outerScope;
    ElementId lastChild = self;
    for (std::uint32_t index = 0; index < draft.children.size(); ++index) {
        lastChild = elements.size();
        emit(draft.children[index], self, index, innerScope);
    }
    elements[self].end = elements.size();
    if (draft.element.kind == Element::Kind::Repeat) {
        const bool named = elements[lastChild].kind != Element::Kind::Block;
        elements[self].name =
            keepName(named ? rangeName(elements[self + 1].name, elements[lastChild].name) : Text::tr("blocks"));
    }
}

void DraftTree::finish(std::uint32_t root) {
    m_hierarchy.elements.reserve(m_drafts.size());
    m_hierarchy.elementOfNode.assign(m_hierarchy.model->nodes.size(), kNone);
    emit(root, kNone, 0, kNone);
}

} // namespace netlens
