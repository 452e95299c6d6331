#include "core/analysis/lifting/passes.h"

#include <cmath>

// Attention is `softmax(scale * query @ key + mask) @ value`, with the softmax over the keys.
namespace netlens::lifting {
namespace {

/// How many nodes are followed back from a query, a key or a value.
constexpr int kLongestPreparation = 12;
/// How many nodes are visited in the search for the product that gives the scores.
constexpr int kMostNodesBeforeSoftmax = 48;
/// A node that updates a cache reads the cache, a few indices and the new elements.
constexpr std::size_t kMostInputsOfUpdate = 6;
/// A score that is set to this or less has no weight after the softmax.
constexpr double kMaskedScore = -1e4;

/// The operands of `alpha * left @ right + addend`, from a matrix product or an einsum. The product sums over the last
/// axis of `left`, and its result's last axis comes from `right`.
struct Factors {
    Fact left;
    Fact right;
    Fact addend = noneFact();
    double alpha = 1;
};

std::optional<Factors> factorsOf(Dataflow& flow, NodeId node) {
    if (const auto op = flow.as<MatrixProduct>(node)) {
        const bool isVector = op->right.shape && op->right.shape->size() < 2;
        if (op->transposeLeft || isVector || (op->beta != 0 && op->beta != 1)) return std::nullopt;
        return Factors{op->left, op->right, op->addend, op->alpha};
    }
    const auto op = flow.as<Einsum>(node);
    if (!op || op->operands.size() != 2) return std::nullopt;
    std::string equation(op->equation);
    std::erase(equation, ' ');
    const std::size_t comma = equation.find(',');
    const std::size_t arrow = equation.find("->");
    if (comma == 0 || comma >= arrow || arrow == std::string::npos) return std::nullopt;
    const auto isIn = [&](char index, std::size_t first, std::size_t end) { return equation.find(index, first) < end; };
    const char summed = equation[comma - 1];
    const bool fits = isIn(summed, comma, arrow) && !isIn(summed, arrow, equation.size()) &&
                      isIn(equation.back(), comma, arrow) && !isIn(equation.back(), 0, comma);
    return fits ? std::optional(Factors{op->operands[0], op->operands[1]}) : std::nullopt;
}

/// Whether `condition` tests for rows that are wholly masked: either `isnan(softmax(scores))`, or
/// `not any(not (scores == -inf))`.
bool findsEmptyRows(const Matcher& matcher, const Fact& condition, NodeId softmax) {
    NodeId node = matcher.freeProducer(condition);
    if (const Facts tested = matcher.operands(node, Function::IsNan); !tested.empty())
        return matcher.freeProducer(tested[0]) == softmax;
    for (const Function function : {Function::Not, Function::Or, Function::Not}) {
        if (node == kNone || matcher.flow().rules(node).function != function) return false;
        node = matcher.freeProducer(matcher.flow().input(node));
    }
    const auto bound = matcher.otherOperand(node, Function::Equal, matcher.flow().input(softmax));
    return bound && matcher.scalar(*bound) == -HUGE_VAL;
}

class AttentionMatch {
public:
    explicit AttentionMatch(Matcher& matcher) : m_matcher(matcher), m_flow(matcher.flow()) {}

    void fromSoftmax(NodeId node) {
        const auto softmax = m_flow.as<ops::Softmax>(node);
        if (!softmax || softmax->function != Function::Softmax || !isLastAxis(softmax->axis, softmax->input)) return;
        NodeId weights = afterGuard(m_matcher, node);
        while (keepsLastAxis(m_matcher.next(weights))) weights = m_matcher.next(weights);
        NodeId last = m_matcher.next(weights);
        const auto mixing = factorsOf(m_flow, last);
        if (!mixing || !mixing->addend.isNone() || mixing->alpha != 1 ||
            m_matcher.freeProducer(mixing->left) != weights)
            return;
        int budget = kMostNodesBeforeSoftmax;
        const std::optional<Factors> scoring = scoresOf(softmax->input.source, budget);
        if (!scoring || m_matcher.isFixed(scoring->right.source) || m_matcher.isFixed(mixing->right.source)) return;
        if (m_joinsBatchAndHeads && keepsLastAxis(m_matcher.next(last))) last = m_matcher.next(last);
        claim(node, last, scoring->left.source, scoring->right.source, mixing->right.source);
    }

    /// For an attention that is one stored node. Its unit also gets the nodes that repeat its keys and values, and
    /// those that add them to a cache.
    void fromStored(NodeId node) {
        const auto op = m_flow.as<Attention>(node);
        if (!op) return;
        m_masks = {op->mask.source};
        m_scale = m_flow.number(op->scale);
        m_isCausal = m_flow.number(op->causal) == 1.0;
        const auto headsOf = [](const Fact& tensor) {
            return tensor.shape && tensor.shape->size() == 4 ? (*tensor.shape)[1] : Int();
        };
        m_hasFewerKeyHeads = isAtMost(headsOf(op->key) + 1, headsOf(op->query));
        claim(node, node, op->query.source, op->key.source, op->value.source);
    }

private:
    [[nodiscard]] bool keepsLastAxis(NodeId node) const {
        return m_matcher.isLayout(node) && m_flow.keepsLastAxis(node);
    }

    void scaleBy(std::optional<double> factor) {
        m_scale = m_scale && factor ? std::optional(*m_scale * *factor) : std::nullopt;
    }

    /// Goes back from the scores to their product, and if it gets there notes the scales and masks on the way.
    std::optional<Factors> scoresOf(ValueId scores, int& budget) {
        const NodeId node = m_matcher.freeProducer(scores);
        if (node == kNone || budget == 0) return std::nullopt;
        --budget;
        if (auto factors = factorsOf(m_flow, node)) {
            // A product with a weight is a layer, such as one that gives a bias for the scores.
            if (m_matcher.isFixed(factors->right.source)) return std::nullopt;
            m_masks = {factors->addend.source};
            m_scale = factors->alpha;
            return factors;
        }
        if (keepsLastAxis(node)) {
            auto factors = scoresOf(m_flow.input(node), budget);
            m_joinsBatchAndHeads = m_joinsBatchAndHeads || factors;
            return factors;
        }
        if (const auto scaled = m_matcher.scaled(node)) {
            auto factors = scoresOf(scaled->value, budget);
            if (factors) scaleBy(scaled->factor);
            return factors;
        }
        const auto maskedBy = [&](const Fact& mask, const Fact& unmasked) {
            auto factors = scoresOf(unmasked.source, budget);
            if (factors) m_masks.push_back(mask.source);
            return factors;
        };
        if (const Facts sum = m_matcher.operands(node, Function::Add); sum.size() == 2) {
            if (auto factors = maskedBy(sum[1], sum[0])) return factors;
            return maskedBy(sum[0], sum[1]);
        }
        // where(mask, scores, -inf), or the other way round.
        const Facts choice = m_matcher.operands(node, Function::Where);
        if (choice.size() != 3) return std::nullopt;
        for (const std::size_t side : {1U, 2U}) {
            const Fact& filler = choice[3 - side];
            if (m_flow.number(filler).value_or(0) > kMaskedScore) continue;
            if (auto factors = maskedBy(choice[0], choice[side])) return factors;
        }
        return std::nullopt;
    }

    /// Whether the node repeats each head a few times: along a new axis, or next to itself.
    [[nodiscard]] bool repeatsHeads(NodeId node) const {
        return m_flow.is<Expand>(node) || (node != kNone && m_flow.rules(node).repeatsElements);
    }

    /// Whether a node for which `repeatsHeads` holds really repeats the heads, and not the batch or the tokens: the
    /// axis that it lengthens must end up with as many heads as the attention `main` has.
    [[nodiscard]] bool repeatsAlongHeads(NodeId node, NodeId main) const {
        const Sizes before = m_flow.fact(m_flow.input(node)).shape.value_or(Sizes());
        const Sizes after = m_flow.fact(m_flow.output(node)).shape.value_or(Sizes());
        const Sizes result = m_flow.fact(m_flow.output(main)).shape.value_or(Sizes());
        if (before.size() != after.size() || result.size() != 4) return false;
        for (std::size_t axis = 1; axis < after.size(); ++axis) {
            if (before[axis] == after[axis]) continue;
            const bool isNewAxis = m_flow.is<Expand>(node) && after.size() > result.size();
            return areEqual(isNewAxis ? after[axis - 1] * after[axis] : after[axis], result[1]);
        }
        return false;
    }

    /// The cache to which the node adds the keys or values of new tokens, or `kNone`.
    [[nodiscard]] ValueId cacheOf(NodeId node) const {
        const std::span<const ValueId> inputs = m_flow.dataInputs(node);
        if (inputs.size() < 2 || inputs.size() > kMostInputsOfUpdate || m_flow.info(node).category != Category::Tensor)
            return kNone;
        const ValueId past = m_matcher.origin(inputs.front());
        const bool isGiven = m_flow.producer(past) == kNone && !m_flow.isConstant(past);
        const auto joined = inputs.size() == 2 ? m_flow.as<Concatenate>(node) : std::nullopt;
        const bool appends = joined && joined->axis != 0 && !isLastAxis(joined->axis, m_flow.fact(past));
        const bool overwrites = m_flow.isPure(node) && m_flow.haveSameShape(past, m_flow.output(node));
        const bool addsComputed = m_flow.producer(m_matcher.origin(inputs.back())) != kNone;
        return isGiven && (appends || overwrites) && addsComputed ? past : kNone;
    }

    /// Goes back from a query, key or value over the nodes that prepare it: scales, repeats of heads, the update of a
    /// cache and changes of layout. Returns the value from which the unit starts. Changes of layout that come before
    /// all other preparation stay outside the unit, as marks on its edge. `cacheName` is empty for the query.
    ValueId beforePreparation(ValueId operand, NodeId reader, Str cacheName, Unit::Step& step) {
        ValueId value = operand;
        for (int count = 0; count < kLongestPreparation; ++count) {
            const NodeId node = m_matcher.freeProducer(value);
            if (node == kNone) break;
            if (const ValueId cache = cacheName.empty() ? kNone : cacheOf(node); cache != kNone) {
                step.operands.push_back({cacheName, cache});
                m_cacheUpdates.push_back(node);
                const std::span<const ValueId> inputs = m_flow.dataInputs(node);
                for (const ValueId index : inputs.subspan(1, inputs.size() - 2))
                    step.operands.push_back({"position", index});
                return inputs.back();
            }
            if (m_matcher.next(node) == kNone) break;
            const auto scaled = m_matcher.scaled(node);
            const bool repeats = !cacheName.empty() && repeatsHeads(node);
            if (!scaled && !repeats && !m_matcher.isLayout(node)) break;
            value = scaled ? scaled->value : m_flow.input(node);
            if (scaled) scaleBy(scaled->factor);
            const bool addsAxisToRepeat = m_flow.is<Expand>(reader) && m_flow.is<Reshape>(node);
            if (scaled || repeats || addsAxisToRepeat || (count == 0 && m_joinsBatchAndHeads && keepsLastAxis(node)))
                operand = value;
            m_isGrouped = m_isGrouped || (repeats && repeatsAlongHeads(node, step.node));
            reader = node;
        }
        return operand;
    }

    /// Makes the unit with the nodes that prepare its operands, or without them if that fails.
    void claim(NodeId main, NodeId last, ValueId query, ValueId key, ValueId value) {
        const std::optional<double> innerScale = m_scale;
        for (const bool prepared : {true, false}) {
            Unit::Step step{nameOf<Attention>(), Category::Attention, main};
            m_scale = innerScale;
            m_isGrouped = m_hasFewerKeyHeads;
            m_cacheUpdates.clear();
            for (const auto& [name, operand, cache] :
                 {std::tuple(Str("query"), query, Str()), std::tuple(Str("key"), key, Str("past key")),
                  std::tuple(Str("value"), value, Str("past value"))}) {
                const ValueId before = prepared ? beforePreparation(operand, main, cache, step) : operand;
                step.operands.push_back({name, before});
            }
            for (const ValueId mask : m_masks) step.operands.push_back({"mask", mask});
            if (m_scale) step.arguments.emplace_back(Str("scale"), static_cast<float>(*m_scale));
            if (m_isCausal) step.arguments.emplace_back(Str("causal"), true);
            if (m_isGrouped) step.arguments.emplace_back(Str("grouped"), true);
            if (!m_cacheUpdates.empty()) step.arguments.emplace_back(Str("cached"), true);
            if (m_matcher.claim(std::move(step), last, m_cacheUpdates)) return;
        }
    }

    Matcher& m_matcher;
    Dataflow& m_flow;
    std::vector<ValueId> m_masks;
    std::vector<NodeId> m_cacheUpdates;
    std::optional<double> m_scale;     ///< nothing if it is not known
    bool m_joinsBatchAndHeads = false; ///< whether the scores are reshaped, as after a product of 3-D tensors
    bool m_hasFewerKeyHeads = false;
    bool m_isGrouped = false;
    bool m_isCausal = false;
};

} // namespace

NodeId afterGuard(const Matcher& matcher, NodeId softmax) {
    for (const NodeId reader : matcher.readers(matcher.flow().output(softmax))) {
        const Facts choice = matcher.operands(reader, Function::Where);
        if (choice.size() == 3 && matcher.freeProducer(choice[2]) == softmax &&
            matcher.flow().number(choice[1]) == 0.0 && findsEmptyRows(matcher, choice[0], softmax))
            return reader;
    }
    return softmax;
}

void matchAttention(Matcher& matcher, NodeId node) {
    if (matcher.flow().is<ops::Softmax>(node)) AttentionMatch(matcher).fromSoftmax(node);
    if (matcher.flow().is<Attention>(node)) AttentionMatch(matcher).fromStored(node);
}

} // namespace netlens::lifting
