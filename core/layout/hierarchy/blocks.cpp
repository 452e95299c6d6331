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

    /// Masks, positions and caches come from the side, and so enter a unit that has another input too.
    void addInputs(const Unit& unit, std::vector<ValueId>& edges) const {
        const bool takesSideInputs =
            unit.steps.front().category == Category::Attention || unit.kind == Unit::Kind::Pattern;
        for (const Unit::Input& input : unit.inputs) {
            const UnitId source = sourceOf(input.edge);
            const bool isAside = source != kNone
                                     ? m_lifting.units[source].isQuiet() || m_lifting.edgeNames.contains(input.edge)
                                     : takesSideInputs && unit.inputs.size() > 1;
            if (!isAside && std::ranges::find(edges, input.edge) == edges.end()) edges.push_back(input.edge);
        }
    }

    /// Goes back from a sum until all that it needs is one edge.
    [[nodiscard]] std::optional<std::uint32_t> startOfBranches(std::uint32_t sum) const {
        const std::uint32_t first =
            std::max(m_blocks.empty() ? 0 : m_blocks.back().end, sum - std::min(sum, kLongestBranch));
        std::vector<ValueId> edges;
        addInputs(unitAt(sum), edges);
        std::uint32_t start = sum;
        while (edges.size() > 1 && edges.size() < kLongestBranch && start > first) {
            const UnitId unit = m_siblings[--start];
            if (unit == kNone || unitAt(start).inputs.size() > kLongestBranch) return std::nullopt;
            if (std::erase_if(edges, [&](ValueId edge) { return sourceOf(edge) == unit; }) == 0) return std::nullopt;
            addInputs(unitAt(start), edges);
        }
        return edges.size() == 1 && start < sum ? std::optional(start) : std::nullopt;
    }

    void addBlock(std::uint32_t start, std::uint32_t sum) {
        FoundBlock block{start, sum};
        for (std::uint32_t index = start; index < sum; ++index) block.contents.add(BlockContents::of(unitAt(index)));
        BlockContents& contents = block.contents;
        if (contents.attentions == 0 && contents.linears + contents.convolutions == 0) return;
        if (contents.attentions > 0 || (contents.linears > 1 && contents.convolutions == 0)) {
            // Authors count the norm and the sum to the layer around these.
            if (stepAt(start).category == Category::Normalization) ++block.start;
            contents.perceptrons = contents.attentions == 0 ? 1 : 0;
        } else {
            contents.residuals = 1;
            const std::uint32_t next = ++block.end;
            if (next < m_siblings.size() && m_siblings[next] != kNone &&
                stepAt(next).category == Category::Activation && unitAt(next).inputs.size() == 1 &&
                sourceOf(unitAt(next).inputs.front().edge) == m_siblings[sum])
                ++block.end;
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
    return {kind == "attention" ? 1U : 0U, kind == "linear" ? 1U : 0U, kind.ends_with("convolution") ? 1U : 0U,
            step.category == Category::Activation ? 1U : 0U};
}

void BlockContents::add(const BlockContents& other) {
    attentions += other.attentions;
    linears += other.linears;
    convolutions += other.convolutions;
    activations += other.activations;
    perceptrons += other.perceptrons;
    residuals += other.residuals;
}

std::string BlockContents::name() const {
    if (attentions > 0)
        return perceptrons > 0 || (activations > 0 && linears > 1) ? Text::tr("Transformer block")
                                                                   : Text::tr("Attention");
    if (residuals > 0) return Text::tr("Residual block");
    if (convolutions > 0) return Text::tr("Convolution block");
    return linears > 1 ? Text::tr("MLP") : linears > 0 ? Text::tr("Linear block") : std::string();
}

std::vector<FoundBlock> findBlocks(const Model& model, const Lifting& lifting, std::span<const UnitId> siblings) {
    return BlockFinder(model, lifting, siblings).find();
}

} // namespace netlens
