// The part of DraftTree that lets the whole model fit on one screen, whatever groups the file gives it.

#include "core/layout/hierarchy/sections.h"

#include "core/layout/hierarchy/draft.h"
#include "core/layout/unit_text.h"
#include "core/model/describe.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace netlens {
namespace {

/// Heights with a gutter each, in the units of a picture.
constexpr int kPlainHeight = 46;
constexpr int kGroupHeight = 68;
constexpr int kWeightHeight = 18;
constexpr int kFrameHeight = 40;
/// A column of boxes up to the first height is legible as it is. A taller one is cut down to the second.
constexpr int kTallestColumn = 950;
constexpr int kColumnOfSections = 860;
constexpr int kFewestSections = 4;
/// This much of a child's share comes from its weights, and the rest from its nodes.
constexpr double kShareOfWeights = 0.75;
/// A child with more than this share dominates its parent, and the overview plans for it to be open.
constexpr double kDominantShare = 0.5;
constexpr double kLeastShareOfRest = 0.03;
constexpr double kShareOfSplitRepeat = 0.3;
constexpr std::uint32_t kFewestRepeatsToSplit = 3;
constexpr std::size_t kFewestInWeightlessRun = 3;
constexpr std::size_t kMostBranchEnds = 4;
constexpr std::size_t kMostOperatorsNamed = 2;
constexpr std::size_t kLongestSectionTitle = 28;
/// A smaller model may fit as it is.
constexpr std::uint32_t kFewestNodesToGather = 24;
/// How far a section may fall short of its share, or exceed it, to end at a thin place.
constexpr double kLeastFill = 0.7;
constexpr double kMostFill = 1.4;

/// The node that a box is, or is mostly; `kNone` for a group, an input or an output.
NodeId mainNodeOf(const Hierarchy& hierarchy, const Element& element) {
    if (element.unit != kNone) return hierarchy.lifting->units[element.unit].mainNode();
    return element.kind == Element::Kind::Node ? element.node : kNone;
}

/// Estimates the height of a box and its gutter from the rows that its weights and badges take.
int boxHeight(const Hierarchy& hierarchy, const Element& element) {
    const Model& model = *hierarchy.model;
    std::size_t rows = 0;
    if (element.unit != kNone) {
        const std::vector<Unit::Step>& steps = hierarchy.lifting->units[element.unit].steps;
        const auto isWeight = [&](const Unit::Operand& operand) {
            return hierarchy.lifting->values[operand.value].edge == kNone;
        };
        const bool hasBadges = steps.size() > 1;
        rows = std::ranges::count_if(steps.front().operands, isWeight) + (hasBadges ? 1 : 0);
    } else {
        for (const Port& port : model.nodes[element.node].inputs)
            rows += std::ranges::count_if(port.values,
                                          [&](ValueId id) { return model.values[model.resolve(id)].tensor != kNone; });
    }
    return kPlainHeight + kWeightHeight * static_cast<int>(rows);
}

/// Cuts the members into about `count` sections with equal shares, and returns their ends. A member that has a whole
/// section's share stays alone.
std::vector<std::size_t> cutByShare(std::span<const SectionMember> members, int count) {
    const auto isHeavy = [&](const SectionMember& member) { return member.share * count >= 1; };
    std::vector<std::size_t> ends;
    for (std::size_t first = 0; first < members.size(); first = ends.back()) {
        std::size_t best = first + 1;
        double fill = 0;
        for (std::size_t end = best; !isHeavy(members[first]); ++end) {
            const bool wasShort = fill < kLeastFill;
            fill += members[end - 1].share * count;
            if (fill > kMostFill) break;
            const bool mustEnd = end == members.size() || isHeavy(members[end]) || members[end - 1].endsBranch;
            if (mustEnd || wasShort || members[end].liveBefore <= members[best].liveBefore) best = end;
            if (mustEnd) break;
        }
        ends.push_back(best);
    }
    return ends;
}

} // namespace

std::vector<std::size_t> cutSections(std::span<const SectionMember> members, int room) {
    for (int count = std::max(kFewestSections, room / kGroupHeight);; --count) {
        std::vector<std::size_t> ends = cutByShare(members, count);
        int height = 0;
        for (std::size_t index = 0; index < ends.size(); ++index) {
            const bool alone = ends[index] == (index == 0 ? 0 : ends[index - 1]) + 1;
            height += alone ? members[ends[index] - 1].height : kGroupHeight;
        }
        if (height <= room || count == kFewestSections) return ends;
    }
}

void DraftTree::countParameters() {
    WeightCounter counter(*m_hierarchy.model);
    // Children are drafted before their parents.
    for (Draft& draft : m_drafts) {
        counter.reset();
        if (draft.element.kind == Element::Kind::Node) counter.addNode(draft.element.node);
        draft.parameters = counter.totals().parameters;
        for (const std::uint32_t child : draft.children) draft.parameters += m_drafts[child].parameters;
    }
}

SectionMember DraftTree::memberOf(std::uint32_t id, std::uint32_t group) const {
    const Draft& draft = m_drafts[id];
    const auto part = [](double some, double all) { return all > 0 ? some / all : 0; };
    const double ofNodes = part(draft.traits.nodeCount, m_drafts[group].traits.nodeCount);
    const double ofWeights =
        m_drafts[group].parameters > 0 ? part(draft.parameters, m_drafts[group].parameters) : ofNodes;
    const bool isBox = mainNodeOf(m_hierarchy, draft.element) != kNone;
    const int height = isBox ? boxHeight(m_hierarchy, draft.element) : kGroupHeight;
    const auto isOwn = [&](ValueId value) {
        const NodeId producer = value == kNone ? kNone : m_hierarchy.model->values[value].producer;
        if (producer == kNone) return false;
        if (draft.element.unit == kNone) return producer == draft.element.node;
        return m_hierarchy.lifting->unitOfNode[producer] == draft.element.unit;
    };
    const auto& outputs = m_hierarchy.rootGraph().outputs;
    const bool endsBranch = isBox && outputs.size() <= kMostBranchEnds && std::ranges::any_of(outputs, isOwn);
    return {height, kShareOfWeights * ofWeights + (1 - kShareOfWeights) * ofNodes, draft.traits.liveBefore, endsBranch};
}

/// "6 Conv, 2 Add": the operators with the most weights, or else the commonest that compute something.
std::string DraftTree::mainOperatorsOf(std::span<const std::uint32_t> members) const {
    struct Tally {
        std::uint64_t parameters = 0;
        bool computes = false;
        std::uint32_t count = 0;
    };
    const Model& model = *m_hierarchy.model;
    std::map<std::string, Tally> tallies;
    for (Ids pending(members.begin(), members.end()); !pending.empty();) {
        const Draft& draft = m_drafts[pending.back()];
        pending.pop_back();
        const NodeId node = mainNodeOf(m_hierarchy, draft.element);
        if (node == kNone) {
            pending.insert(pending.end(), draft.children.begin(), draft.children.end());
            continue;
        }
        const Operator& op = model.operatorOf(model.nodes[node]);
        const UnitId unit = draft.element.unit;
        Tally& tally = tallies[unit == kNone ? std::string(shortOperatorName(op.name))
                                             : unitTitle(model, m_hierarchy.lifting->units[unit])];
        tally.computes = op.info.category != Category::Shape && op.info.category != Category::Bookkeeping &&
                         op.info.category != Category::Quantization;
        tally.parameters += tally.computes ? draft.parameters : 0;
        ++tally.count;
    }
    std::vector<std::pair<std::string_view, Tally>> ranked(tallies.begin(), tallies.end());
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) {
        return std::tuple(entry.second.parameters, entry.second.computes, entry.second.count);
    });
    std::string text;
    for (std::size_t index = 0; index < ranked.size(); ++index) {
        const auto& [name, tally] = ranked[index];
        const std::string item = tally.count > 1 ? fmt::format("{} {}", tally.count, name) : std::string(name);
        if (index >= kMostOperatorsNamed || (index > 0 && text.size() + item.size() > kLongestSectionTitle))
            return text + ", …";
        text += (index == 0 ? "" : ", ") + item;
    }
    return text;
}

/// Makes a repeat's children its first block and one group for the rest, so that the first can be opened without
/// showing a box for each of the others.
void DraftTree::splitRepeat(std::uint32_t id) {
    const Ids blocks = m_drafts[id].children;
    const std::uint32_t rest =
        addPlainGroup({.kind = Element::Kind::Repeat,
                       .name = element(id).kind == Element::Kind::Repeat ? element(id).name : std::string_view(),
                       .className = element(blocks.front()).className,
                       .repeats = element(id).repeats - 1},
                      Ids(blocks.begin() + 1, blocks.end()));
    m_drafts[id].children = {blocks.front(), rest};
}

std::uint32_t DraftTree::addSection(const Ids& members) {
    // A section that is mostly modules is named by them, once they have their names.
    std::int64_t balance = 0;
    for (const std::uint32_t id : members) {
        const Draft& draft = m_drafts[id];
        const bool isModule =
            element(draft.element.kind == Element::Kind::Repeat ? draft.children.front() : id).scope != kNone;
        balance += (isModule ? 1 : -1) * static_cast<std::int64_t>(draft.parameters + draft.traits.nodeCount);
    }
    const bool ofModules = balance > 0;
    const std::string_view name = ofModules ? std::string_view() : keepName(mainOperatorsOf(members));
    m_hierarchy.hasSections = true;
    return addPlainGroup({.kind = Element::Kind::Block, .name = name}, members);
}

void DraftTree::gatherSections(std::uint32_t group, int room) {
    const Ids children = m_drafts[group].children;
    const auto holdsNodes = [&](std::uint32_t child) { return m_drafts[child].traits.nodeCount > 0; };
    const auto first = std::ranges::find_if(children, holdsNodes);
    const auto last = std::find_if_not(first, children.end(), holdsNodes);
    std::vector<SectionMember> members;
    for (auto child = first; child != last; ++child) members.push_back(memberOf(*child, group));
    // A child with most of the weights is one box all the same, so the others share the remaining boxes by theirs.
    const auto weightsOf = [&](std::uint32_t id) { return static_cast<double>(m_drafts[id].parameters); };
    const double all = weightsOf(group);
    const double rest = all - weightsOf(std::ranges::max(children, {}, weightsOf));
    if (rest < kDominantShare * all && rest > kLeastShareOfRest * all) {
        for (auto child = first; child != last; ++child)
            members[child - first].share += kShareOfWeights * weightsOf(*child) * (1 / rest - 1 / all);
    }

    Ids gathered(children.begin(), first);
    auto begin = first;
    for (const std::size_t end : cutSections(members, room)) {
        const Ids run(begin, first + static_cast<std::ptrdiff_t>(end));
        begin += std::ssize(run);
        if (run.size() == children.size()) return;
        gathered.push_back(run.size() == 1 ? run.front() : addSection(run));
    }
    gathered.insert(gathered.end(), last, children.end());
    m_drafts[group].children = std::move(gathered);
}

/// Makes a section of each run of boxes without weights, such as masks and format conversions, to leave more of the
/// overview to the layers.
void DraftTree::gatherWeightless(std::uint32_t group) {
    const Ids children = m_drafts[group].children;
    if (m_drafts[group].parameters == 0 || m_drafts[group].traits.nodeCount < kFewestNodesToGather) return;
    const auto isWeightless = [&](std::uint32_t child) {
        return mainNodeOf(m_hierarchy, element(child)) != kNone && element(child).scope == kNone &&
               m_drafts[child].parameters <= 1;
    };
    Ids gathered;
    for (auto first = children.begin(), end = first; first != children.end(); first = end) {
        end = std::max(first + 1, std::find_if_not(first, children.end(), isWeightless));
        const Ids run(first, end);
        if (run.size() < kFewestInWeightlessRun) {
            gathered.insert(gathered.end(), first, end);
        } else {
            gathered.push_back(addSection(run));
        }
    }
    m_drafts[group].children = std::move(gathered);
}

void DraftTree::prepareOverview(std::uint32_t root) {
    const auto carriesValues = [](const Draft& draft) { return draft.traits.liveBefore > 0; };
    if (std::ranges::none_of(m_drafts, carriesValues)) return;
    countParameters();
    const auto heightOf = [&](std::uint32_t group) {
        std::int64_t height = 0;
        for (const std::uint32_t child : m_drafts[group].children)
            height += m_drafts[child].traits.nodeCount > 0 ? memberOf(child, group).height : 0;
        return height;
    };
    // A row of inputs and one of outputs.
    std::int64_t used = 2 * kPlainHeight;
    for (std::uint32_t group = root; group != kNone;) {
        const Ids children = m_drafts[group].children;
        std::uint32_t dominant = kNone;
        for (const std::uint32_t child : children) {
            const double share = memberOf(child, group).share;
            if (element(child).unfoldsWithOthers() && element(child).repeats == 0 && share > kDominantShare)
                dominant = child;
            if (element(child).repeats >= kFewestRepeatsToSplit && share > kShareOfSplitRepeat) splitRepeat(child);
        }
        const std::int64_t inside =
            dominant == kNone ? 0 : std::min<std::int64_t>(heightOf(dominant), kFewestSections * kGroupHeight);
        const bool hasBranches = !children.empty() && element(children.front()).kind == Element::Kind::Subgraph;
        if (used + heightOf(group) + inside <= kTallestColumn) {
            gatherWeightless(group);
        } else if (!hasBranches) {
            gatherSections(group, static_cast<int>(kColumnOfSections - used - inside));
        }
        used += heightOf(group) - kGroupHeight + kFrameHeight;
        group = used < kColumnOfSections ? dominant : kNone;
    }
}

} // namespace netlens
