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

/// Tells which of a node's attributes its rules read.
class WatchedFacts : public shapes::FactSource {
public:
    explicit WatchedFacts(shapes::FactSource& facts) : FactSource(facts.model()), m_facts(facts) {}

    [[nodiscard]] shapes::Fact factOf(ValueId value) override { return m_facts.factOf(value); }
    [[nodiscard]] shapes::Fact factOfTensor(TensorId tensor) override { return m_facts.factOfTensor(tensor); }
    [[nodiscard]] ValueId originOf(ValueId value) const override { return m_facts.originOf(value); }
    void noteRead(const Datum& attribute) override { m_read.push_back(&attribute); }

    /// The name of one that was not read and may matter; empty if there is none.
    [[nodiscard]] Str passedOver(const Node& node, std::string_view harmless) const {
        for (const Attribute& attribute : node.attributes) {
            if (std::ranges::count(m_read, &attribute.value) > 0 || matchesAnyWord(harmless, attribute.name)) continue;
            const std::string start = std::string(attribute.name) + '=';
            const bool hasOneValue =
                harmless.starts_with(start) || harmless.find(' ' + start) != std::string_view::npos;
            const bool isHarmless = hasOneValue
                                        ? matchesAnyWord(harmless, start + describeDatum(model(), attribute.value))
                                        : saysNothing(attribute.value);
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
            Operand result = shapes::ifKnown([&] {
                                 return m_values.operand(entry.value);
                             }).value_or(m_values.anyOperand(entry.value));
            if (!result.isConstant()) m_result.terms[result.term].needed = true;
            m_result.values[entry.value] = std::move(result);
        }
        markNeeded();
        return std::move(m_result);
    }

private:
    /// Attention and linear layers need none, since each spelling of them gives the same terms.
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

    /// A write changes its first operand, and in ways that are not followed all that this is a view of.
    void noteWrite(NodeId node, const Operand& result) {
        ValueId value = m_flow.input(node);
        for (int depth = 0; value != kNone && depth < limits::kNesting; ++depth) {
            const Operand before = m_values.anyOperand(value);
            const bool isResult = depth == 0 && m_flow.output(node) != kNone && result.shape() == before.shape();
            m_values.overwrite(
                value,
                isResult
                    ? result
                    : m_builder.add({.operands = {before, result}, .shape = before.shape(), .doubt = {Cause::Effect}}));
            const NodeId maker = m_flow.producer(value);
            const bool isView = maker != kNone && m_flow.rules(maker).effect == OperatorRules::Effect::Aliases;
            value = isView ? m_flow.input(maker) : kNone;
        }
    }

    void noteTerm(NodeId node, const Operand& result, TermId firstNew) {
        const NodeId maker = m_result.terms[result.term].node;
        if (result.term >= firstNew || maker == node) m_result.termOfNode[node] = result.term;
        // What was folded into a layer takes its place.
        if (result.term >= firstNew && maker != node && m_result.termOfNode[maker] != kNone)
            m_successors.emplace(m_result.termOfNode[maker], result.term);
        if (result.term >= firstNew && maker != node) m_result.termOfNode[maker] = result.term;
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

    [[nodiscard]] Operand fitted(Operand result, ValueId value) const {
        std::optional<Extents> shape = m_values.shapeOf(value);
        return shape ? reshaped(std::move(result), std::move(*shape)) : std::move(result);
    }

    /// Whether the node does more than its operation and the fusions that are known.
    [[nodiscard]] bool doesMore(NodeId node, std::size_t fusions) {
        if (fusedMembersOf(m_model.nodes[node]).size() > 1 + fusions) return true;
        return m_flow.rules(node).fused && (fusions == 0 || !lifting::isReal(m_flow.fact(m_flow.output(node)).dtype));
    }

    /// Of the node's first outputs. Throws `Undecided`.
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
        Doubt doubt{doesMore(node, fusions.size()) ? Cause::Untold : Cause::None};
        const auto* convolution = std::get_if<Convolution>(&*operation);
        for (const Fusion& fusion : fusions) {
            const auto fused = ifKnown([&] {
                return reader.readFusion(fusion, fitted(results[0], outputs[0]),
                                         convolution == nullptr || convolution->channelsLast);
            });
            if (!fused) doubt = {Cause::Untold};
            results[0] = fused.value_or(results[0]);
        }
        const auto isPassedOver = [&](ValueId value) {
            return !m_values.wasRead(value) && !m_values.isKnownSize(value) && !m_values.anyOperand(value).isConstant();
        };
        if (!isOneOf<Reshape, Expand, Resize>(*operation) && std::ranges::any_of(m_flow.dataInputs(node), isPassedOver))
            doubt = {Cause::Untold};
        for (std::size_t index = 0; index < results.size(); ++index) {
            results[index] = fitted(std::move(results[index]), outputs[index]);
            if (const auto& known = m_model.values[outputs[index]].facts; known && known->scaling)
                reader.noteQuantized(results[index], m_flow.fact(outputs[index]).dtype,
                                     scalarConstant({known->scaling->scale}),
                                     scalarConstant({static_cast<double>(known->scaling->zeroPoint)}));
        }
        // Of these, the shape and the type of the result say all.
        if (!doubt && !isOneOf<Identity, Reshape, Expand, Repeat, Cast, Fill, Range, Dropout>(*operation)) {
            if (const Str name = facts.passedOver(call.node(), m_flow.rules(node).harmless); !name.empty())
                doubt = {Cause::Attribute, name};
        }
        if (!doubt) return results;
        // The terms still show what the node is paired with.
        require(!results[0].isConstant() && results[0].term >= firstNew);
        doubt.node = node;
        for (Term& term : std::span(m_result.terms).subspan(firstNew)) {
            if (term.kind != Term::Kind::Input && term.doubt.cause < doubt.cause) term.doubt = doubt;
        }
        return results;
    }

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
    std::unordered_map<NodeId, NodeId> m_guards; ///< gives the softmax
    std::unordered_map<TermId, TermId> m_successors;
};

} // namespace

bool saysNothing(const Datum& datum) {
    const shapes::Fact fact = shapes::factOfDatum(datum);
    if (const auto* list = datum.as<DatumList>()) return list->empty();
    return fact.isNone() || (fact.kind == shapes::Fact::Kind::Text && fact.text.empty()) ||
           (fact.isNumber() && fact.asReal() == 0);
}

Computation computationOf(const Model& model, GraphId graph, const shapes::Facts& inputs, Progress& progress) {
    return Translation(model, graph, inputs, progress).run();
}

} // namespace netlens::terms
