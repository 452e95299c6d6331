#include "core/analysis/lifting/passes.h"
#include "core/analysis/terms/node_reader.h"
#include "core/base/limits.h"
#include "core/base/words.h"
#include "core/model/describe.h"
#include "core/model/notes.h"

#include <algorithm>

namespace netlens::terms {
namespace {

using lifting::Dataflow;
using lifting::Matcher;
using Cause = Doubt::Cause;

/// Whether an attribute is None, false, zero or empty, as most are when they are left out.
bool isEmptyOrZero(const Datum& datum) {
    if (const auto* list = datum.as<DatumList>()) return list->empty();
    const shapes::Fact fact = shapes::factOfDatum(datum);
    return fact.isNone() || (fact.kind == shapes::Fact::Kind::Text && fact.text.empty()) ||
           (fact.isNumber() && fact.asReal() == 0);
}

/// Tells which of a node's attributes its rules read.
class WatchedFacts : public shapes::FactSource {
public:
    explicit WatchedFacts(shapes::FactSource& facts) : FactSource(facts.model()), m_facts(facts) {}

    [[nodiscard]] shapes::Fact factOf(ValueId value) override { return m_facts.factOf(value); }
    [[nodiscard]] shapes::Fact factOfTensor(TensorId tensor) override { return m_facts.factOfTensor(tensor); }
    [[nodiscard]] ValueId originOf(ValueId value) const override { return m_facts.originOf(value); }
    void noteRead(const Datum& attribute) override { m_read.push_back(&attribute); }

    /// The name of an attribute that was not read and may matter; empty if there is none. `harmless` is as in
    /// `OperatorRules`.
    [[nodiscard]] Str passedOver(const Node& node, std::string_view harmless) const {
        for (const Attribute& attribute : node.attributes) {
            if (std::ranges::count(m_read, &attribute.value) > 0 || matchesAnyWord(harmless, attribute.name)) continue;
            const std::string start = std::string(attribute.name) + '=';
            const bool hasOneValue =
                harmless.starts_with(start) || harmless.find(' ' + start) != std::string_view::npos;
            const bool isHarmless = hasOneValue
                                        ? matchesAnyWord(harmless, start + describeDatum(model(), attribute.value))
                                        : isEmptyOrZero(attribute.value);
            if (!isHarmless) return attribute.name;
        }
        return {};
    }

private:
    shapes::FactSource& m_facts;
    std::vector<const Datum*> m_read;
};

template <typename... Ops>
bool isOneOf(const ops::Operation& operation) {
    return (std::holds_alternative<Ops>(operation) || ...);
}

/// Turns the nodes of one graph into terms, in their order of execution.
class Translation {
public:
    Translation(const Model& model, GraphId graph, const shapes::Facts& inputs, Progress& progress)
        : m_model(model), m_flow(model, graph, inputs, progress), m_progress(progress), m_builder(m_result),
          m_values(m_flow, m_builder, m_result) {}

    Computation run() && {
        findPatterns();
        m_isRead.resize(m_model.values.size());
        for (const NodeId node : m_flow.order()) {
            for (const ValueId value : m_flow.inputs(node)) m_isRead[value] = true;
        }
        m_result.termOfNode.assign(m_model.nodes.size(), kNone);
        for (const ValueId input : m_flow.root().inputs) std::ignore = m_values.anyOperand(input);
        for (const NodeId node : m_flow.order()) {
            m_progress.checkCancelled();
            const NodeRole role = m_lifting.roles[node];
            if (role != NodeRole::Frame && role != NodeRole::Unused) addNode(node);
        }
        for (const SignatureEntry& entry : m_flow.root().signature.outputs) {
            if (entry.value == kNone) continue;
            const auto shaped = shapes::ifKnown([&] { return m_values.operand(entry.value); });
            Operand result = shaped.value_or(m_values.anyOperand(entry.value));
            if (!result.isConstant()) m_result.terms[result.term].needed = true;
            m_result.values[entry.value] = std::move(result);
        }
        markNeeded();
        return std::move(m_result);
    }

private:
    /// Finds the activations and norms that are spelled out in several nodes. Attention and linear layers need no
    /// pattern, since each spelling of them gives the same terms.
    void findPatterns() {
        m_lifting.unitOfNode.assign(m_model.nodes.size(), kNone);
        m_lifting.values.resize(m_model.values.size());
        lifting::assignRoles(m_flow, m_lifting);
        Matcher matcher(m_flow, m_lifting, &m_patterns);
        for (const NodeId node : m_flow.order()) {
            if (!matcher.isFree(node)) continue;
            if (m_flow.is<ops::Softmax>(node) && m_flow.output(node) != kNone) {
                if (const NodeId guard = lifting::afterGuard(matcher, node); guard != node)
                    m_guards.emplace(guard, node);
            }
            lifting::matchActivation(matcher, node);
            if (matcher.isFree(node) && m_flow.is<ops::Reduction>(node)) lifting::matchNormalization(matcher, node);
        }
        for (const Matcher::Claim& pattern : m_patterns) m_patternEndingAt.emplace(pattern.nodes.front(), &pattern);
    }

    void addNode(NodeId node) {
        const std::span<const ValueId> outputs = m_flow.outputs(node);
        const auto isSettled = [&](ValueId value) {
            return m_values.isKnownSize(value) || m_values.resolve(value) != value;
        };
        if (!outputs.empty() && std::ranges::all_of(outputs, isSettled)) return;
        m_builder.setNode(node);
        if (const auto guard = m_guards.find(node); guard != m_guards.end())
            return m_values.define(outputs.front(), m_values.anyOperand(m_flow.output(guard->second)));

        const auto isUsed = [&](ValueId value) { return m_flow.isResult(value) || m_isRead[value]; };
        const bool isIdle = std::ranges::none_of(outputs, isUsed);
        const OperatorRules& rules = m_flow.rules(node);
        const bool hasEffect = isIdle && !m_flow.isPure(node) && !m_flow.dataInputs(node).empty();
        if (isIdle && !hasEffect) return;
        const Node& stored = m_model.nodes[node];
        const bool isUnfollowed = hasEffect || rules.random || stored.edgesGuessed || !stored.subgraphs.empty() ||
                                  stored.kind != Node::Kind::Operator || rules.skipsNodes || rules.repeatsNodes;
        const auto firstNew = static_cast<TermId>(m_result.terms.size());
        std::vector<Operand> results;
        if (!isUnfollowed) results = shapes::ifKnown([&] { return resultsOf(node); }).value_or(results);
        for (std::size_t index = 0; index < std::max<std::size_t>(outputs.size(), 1); ++index) {
            if (index >= results.size() && index > 0 && !isUsed(outputs[index])) continue;
            const Operand result = index < results.size() ? results[index] : opaqueResult(node, index, isUnfollowed);
            if (index < outputs.size()) m_values.define(outputs[index], result);
            if (index == 0 && rules.effect > OperatorRules::Effect::Aliases) noteWrite(node, result);
            if (result.isConstant()) continue;
            if (hasEffect) m_result.terms[result.term].needed = true;
            if (index == 0) noteTerm(node, result, firstNew);
        }
        if (const auto pattern = m_patternEndingAt.find(node); pattern != m_patternEndingAt.end())
            addPattern(*pattern->second);
    }

    /// For a node that writes in place. Its first operand becomes `result`. The values that this operand is a view of
    /// change too, in a way that is not followed, so each becomes an opaque term.
    void noteWrite(NodeId node, const Operand& result) {
        ValueId value = m_flow.input(node);
        for (int depth = 0; value != kNone && depth < limits::kNesting; ++depth) {
            const Operand before = m_values.anyOperand(value);
            const bool isResult = depth == 0 && m_flow.output(node) != kNone && result.shape() == before.shape();
            if (isResult) {
                m_values.overwrite(value, result);
            } else {
                Term written{.operands = {before, result}, .shape = before.shape(), .doubt = {Cause::Effect}};
                m_values.overwrite(value, m_builder.add(std::move(written)));
            }
            const NodeId maker = m_flow.producer(value);
            const bool isView = maker != kNone && m_flow.rules(maker).effect == OperatorRules::Effect::Aliases;
            value = isView ? m_flow.input(maker) : kNone;
        }
    }

    /// Fills in `termOfNode`. The terms from `firstNew` on were added for this node.
    void noteTerm(NodeId node, const Operand& result, TermId firstNew) {
        const NodeId maker = m_result.terms[result.term].node;
        const bool isNew = result.term >= firstNew;
        if (isNew || maker == node) m_result.termOfNode[node] = result.term;
        if (!isNew || maker == node) return;
        // The node was folded into the layer of `maker`, and the new term replaces that layer's.
        TermId& layer = m_result.termOfNode[maker];
        if (layer != kNone) m_successors.emplace(layer, result.term);
        layer = result.term;
    }

    void addPattern(const Matcher::Claim& pattern) {
        const NodeId last = pattern.nodes.front();
        m_builder.setNode(pattern.step.node);
        const std::optional<Operand> result = shapes::ifKnown([&] {
            return fitted(NodeReader(m_flow, m_values, m_builder, m_result, last).readPattern(pattern.step),
                          m_flow.output(last));
        });
        if (!result || result->isConstant()) return;
        m_values.define(m_flow.output(last), *result);
        for (const NodeId node : pattern.nodes) m_result.termOfNode[node] = result->term;
    }

    /// Gives the result the value's shape, if that is known.
    [[nodiscard]] Operand fitted(Operand result, ValueId value) const {
        std::optional<Extents> shape = m_values.shapeOf(value);
        return shape ? reshaped(std::move(result), std::move(*shape)) : std::move(result);
    }

    /// Whether the node does more than its operation and the fusions that are known.
    [[nodiscard]] bool doesMore(NodeId node, std::size_t fusions) {
        if (fusedMembersOf(m_model.nodes[node]).size() > 1 + fusions) return true;
        return m_flow.rules(node).fused && (fusions == 0 || !lifting::isReal(m_flow.fact(m_flow.output(node)).dtype));
    }

    /// The operands for the node's first outputs; none if its operator is no neutral operation. Throws `Undecided`.
    std::vector<Operand> resultsOf(NodeId node) {
        using namespace ops;
        WatchedFacts facts(m_flow.facts());
        const Call call(facts, m_model.nodes[node]);
        const std::optional<Operation> operation = operationOf(call);
        if (!operation) return {};
        const std::size_t firstNew = m_result.terms.size();
        m_values.startNode(node);
        NodeReader reader(m_flow, m_values, m_builder, m_result, node);
        std::vector<Operand> results = reader.read(*operation);
        const std::span<const ValueId> outputs = m_flow.outputs(node);
        require(!results.empty() && results.size() <= outputs.size());

        const std::vector<Fusion> fusions = fusionsOf(call);
        Doubt doubt{doesMore(node, fusions.size()) ? Cause::Unspecified : Cause::None};
        const auto* convolution = std::get_if<Convolution>(&*operation);
        for (const Fusion& fusion : fusions) {
            const auto fused = ifKnown([&] {
                return reader.readFusion(fusion, fitted(results[0], outputs[0]),
                                         convolution == nullptr || convolution->channelsLast);
            });
            if (!fused) doubt = {Cause::Unspecified};
            results[0] = fused.value_or(results[0]);
        }
        const auto isPassedOver = [&](ValueId value) {
            return !m_values.wasRead(value) && !m_values.isKnownSize(value) && !m_values.anyOperand(value).isConstant();
        };
        if (!isOneOf<Reshape, Expand, Resize>(*operation) && std::ranges::any_of(m_flow.dataInputs(node), isPassedOver))
            doubt = {Cause::Unspecified};
        for (std::size_t index = 0; index < results.size(); ++index) {
            results[index] = fitted(std::move(results[index]), outputs[index]);
            if (const auto& known = m_model.values[outputs[index]].facts; known && known->scaling)
                reader.noteQuantized(results[index], m_flow.fact(outputs[index]).dtype,
                                     scalarConstant({known->scaling->scale}),
                                     scalarConstant({static_cast<double>(known->scaling->zeroPoint)}));
        }
        // The attributes of these operations need not be read: the result's shape and type say all that they do.
        if (!doubt && !isOneOf<Identity, Reshape, Expand, Repeat, Cast, Fill, Range, Dropout>(*operation)) {
            if (const Str name = facts.passedOver(call.node(), m_flow.rules(node).harmless); !name.empty())
                doubt = {Cause::Attribute, name};
        }
        if (!doubt) return results;
        // The terms are kept, marked with the doubt, because they still help to find the node's partner.
        require(!results[0].isConstant() && results[0].term >= firstNew);
        doubt.node = node;
        for (Term& term : std::span(m_result.terms).subspan(firstNew)) {
            if (term.kind != Term::Kind::Input && term.doubt.cause < doubt.cause) term.doubt = doubt;
        }
        return results;
    }

    /// For a result that no terms express: its numbers if inference found them, and else an `Opaque` term.
    Operand opaqueResult(NodeId node, std::size_t index, bool isUnfollowed) {
        const std::span<const ValueId> outputs = m_flow.outputs(node);
        if (index < outputs.size() && !isUnfollowed) {
            if (std::optional<Operand> numbers = Values::knownNumbers(m_flow.fact(outputs[index])))
                return std::move(*numbers);
        }
        const std::optional<Extents> shape = index < outputs.size() ? m_values.shapeOf(outputs[index]) : std::nullopt;
        const bool lacksSizes = !shape && m_flow.rules(node).operation != nullptr;
        Term term{.arguments = {argumentOf("result", {static_cast<std::int64_t>(index)})},
                  .shape = shape.value_or(Extents()),
                  .doubt = {isUnfollowed ? Cause::Effect
                            : lacksSizes ? Cause::Sizes
                                         : Cause::Operator}};
        for (const Port& port : m_model.nodes[node].inputs) {
            for (const ValueId value : port.values)
                term.operands.push_back(named(m_values.anyOperand(value), port.name));
        }
        for (const GraphId graph : m_model.nodes[node].subgraphs) {
            for (const ValueId value : m_model.graphs[graph].outputs)
                term.operands.push_back(m_values.anyOperand(value));
        }
        return m_builder.add(std::move(term));
    }

    /// Marks what the needed terms read as needed too, and points each node at the needed term that it ended up in.
    void markNeeded() {
        std::vector<Term>& terms = m_result.terms;
        std::vector<TermId> last(terms.size(), kNone);
        for (auto id = static_cast<TermId>(terms.size()); id-- > 0;) {
            const auto successor = m_successors.find(id);
            last[id] = terms[id].needed ? id : successor != m_successors.end() ? last[successor->second] : kNone;
            for (const Operand& operand : terms[id].operands) {
                if (terms[id].needed && !operand.isConstant()) terms[operand.term].needed = true;
            }
        }
        for (TermId& term : m_result.termOfNode) term = term == kNone ? kNone : last[term];
    }

    const Model& m_model;
    Dataflow m_flow;
    Progress& m_progress;
    Computation m_result;
    Builder m_builder;
    Values m_values;
    Lifting m_lifting;
    std::vector<bool> m_isRead; ///< by value
    std::vector<Matcher::Claim> m_patterns;
    std::unordered_map<NodeId, const Matcher::Claim*> m_patternEndingAt;
    std::unordered_map<NodeId, NodeId> m_guards;     ///< from the node that `afterGuard` found to its softmax
    std::unordered_map<TermId, TermId> m_successors; ///< from a layer to the same with more folded into it
};

} // namespace

Computation computationOf(const Model& model, GraphId graph, const shapes::Facts& inputs, Progress& progress) {
    return Translation(model, graph, inputs, progress).run();
}

} // namespace netlens::terms
