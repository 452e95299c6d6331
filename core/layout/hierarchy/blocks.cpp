#include "core/layout/hierarchy/blocks.h"

#include <algorithm>

namespace netlens {
namespace {

constexpr std::uint32_t kLongestBranch = 48;

class BlockFinder {
public:
    BlockFinder(const Model& model, const Lifting& lifting, std::span<const UnitId> siblings)
        : m_model(model), m_lifting(lifting), m_siblings(siblings) {}

    std::vector<FoundBlock> find() && {
        for (std::uint32_t index = 0; index < m_siblings.size(); ++index) {
            if (m_siblings[index] == kNone || stepAt(index).name.kind != "add" || unitAt(index).inputs.size() != 2)
                continue;
            if (const std::optional<std::uint32_t> start = startOfBranches(index)) addBlock(*start, index);
        }
        return std::move(m_blocks);
    }

private:
    [[nodiscard]] const Unit& unitAt(std::uint32_t index) const { return m_lifting.units[m_siblings[index]]; }
    [[nodiscard]] const Unit::Step& stepAt(std::uint32_t index) const { return unitAt(index).steps.front(); }

    [[nodiscard]] UnitId sourceOf(ValueId edge) const {
        const NodeId producer = m_model.values[edge].producer;
        return producer == kNone ? kNone : m_lifting.unitOfNode[producer];
    }

    /// Adds the unit's input edges to `edges`, except side inputs: masks, positions, and a graph input such as a cache
    /// that enters an attention or a pattern beside another input.
    void addInputs(const Unit& unit, std::vector<ValueId>& edges) const {
        const bool takesSideInputs =
            unit.steps.front().category == Category::Attention || unit.kind == Unit::Kind::Pattern;
        for (const Unit::Input& input : unit.inputs) {
            const UnitId source = sourceOf(input.edge);
            const bool isAside = source != kNone
                                     ? m_lifting.units[source].isAuxiliary() || m_lifting.edgeNames.contains(input.edge)
                                     : takesSideInputs && unit.inputs.size() > 1;
            if (!isAside && std::ranges::find(edges, input.edge) == edges.end()) edges.push_back(input.edge);
        }
    }

    /// Walks back from a sum until the units so far read only one edge from outside, and returns the first of them.
    [[nodiscard]] std::optional<std::uint32_t> startOfBranches(std::uint32_t sum) const {
        const std::uint32_t first =
            std::max(m_blocks.empty() ? 0 : m_blocks.back().end, sum - std::min(sum, kLongestBranch));
        std::vector<ValueId> edges;
        addInputs(unitAt(sum), edges);
        std::uint32_t start = sum;
        while (edges.size() > 1 && edges.size() < kLongestBranch && start > first) {
            --start;
            const UnitId unit = m_siblings[start];
            if (unit == kNone || unitAt(start).inputs.size() > kLongestBranch) return std::nullopt;
            const std::size_t provided = std::erase_if(edges, [&](ValueId edge) { return sourceOf(edge) == unit; });
            if (provided == 0) return std::nullopt;
            addInputs(unitAt(start), edges);
        }
        return edges.size() == 1 && start < sum ? std::optional(start) : std::nullopt;
    }

    /// Whether the next sibling is an activation of this one's result.
    [[nodiscard]] bool isFollowedByActivation(std::uint32_t index) const {
        const std::uint32_t next = index + 1;
        return next < m_siblings.size() && m_siblings[next] != kNone && stepAt(next).category == Category::Activation &&
               unitAt(next).inputs.size() == 1 && sourceOf(unitAt(next).inputs.front().edge) == m_siblings[index];
    }

    void addBlock(std::uint32_t start, std::uint32_t sum) {
        FoundBlock block{start, sum};
        for (std::uint32_t index = start; index < sum; ++index) block.contents.add(BlockContents::of(unitAt(index)));
        BlockContents& contents = block.contents;
        if (contents.attentions == 0 && contents.linears + contents.convolutions == 0) return;
        if (contents.attentions > 0 || (contents.linears > 1 && contents.convolutions == 0)) {
            // Model code puts the norm and the sum in the layer around an attention or an MLP, so the block has
            // neither.
            if (stepAt(start).category == Category::Normalization) ++block.start;
            contents.mlps = contents.attentions == 0 ? 1 : 0;
        } else {
            contents.residuals = 1;
            block.end = isFollowedByActivation(sum) ? sum + 2 : sum + 1;
        }
        if (block.end - block.start > 1 && block.end - block.start < m_siblings.size()) m_blocks.push_back(block);
    }

    const Model& m_model;
    const Lifting& m_lifting;
    std::span<const UnitId> m_siblings;
    std::vector<FoundBlock> m_blocks;
};

} // namespace

BlockContents BlockContents::of(const Unit& unit) {
    const Unit::Step& step = unit.steps.front();
    // An operation that is split among frames counts once.
    const Datum* part = unit.kind == Unit::Kind::Part ? findAttribute(step.arguments, "part") : nullptr;
    if (part != nullptr && std::get<std::int64_t>(*part) > 1) return {};
    const std::string_view kind = step.name.kind;
    return {.attentions = kind == "attention" ? 1U : 0U,
            .linears = kind == "linear" ? 1U : 0U,
            .convolutions = kind.ends_with("convolution") ? 1U : 0U,
            .activations = step.category == Category::Activation ? 1U : 0U};
}

void BlockContents::add(const BlockContents& other) {
    attentions += other.attentions;
    linears += other.linears;
    convolutions += other.convolutions;
    activations += other.activations;
    mlps += other.mlps;
    residuals += other.residuals;
}

std::string BlockContents::name() const {
    if (attentions > 0)
        return mlps > 0 || (activations > 0 && linears > 1) ? Text::tr("Transformer block") : Text::tr("Attention");
    if (residuals > 0) return Text::tr("Residual block");
    if (convolutions > 0) return Text::tr("Convolution block");
    return linears > 1 ? Text::tr("MLP") : linears > 0 ? Text::tr("Linear block") : std::string();
}

std::vector<FoundBlock> findBlocks(const Model& model, const Lifting& lifting, std::span<const UnitId> siblings) {
    return BlockFinder(model, lifting, siblings).find();
}

} // namespace netlens
