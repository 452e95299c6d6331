#pragma once

#include "core/analysis/shapes/aliases.h"
#include "core/base/progress.h"

namespace netlens::shapes {

/// Runs graphs on facts instead of data.
class Interpreter : public FactSource {
public:
    Interpreter(const Model& model, Progress& progress);

    /// Returns the first node of the graph that is certain to fail, or `kNone`. Throws `Error` if an input contradicts
    /// its stored type.
    NodeId runRoot(GraphId graph, const Facts& inputs);
    /// The fact as it held when the value was made.
    [[nodiscard]] const Fact& definitionOf(ValueId value) const { return m_facts[value]; }

    [[nodiscard]] Fact factOf(ValueId value) override;
    [[nodiscard]] std::optional<Facts> run(GraphId graph, const Facts& inputs) override;
    [[nodiscard]] bool hasTimeToSpare() const override;

private:
    enum class Outcome : std::uint8_t { Returns, Misfit, NeverReturns };

    void bindSymbols(ValueId input, const Fact& given);
    [[nodiscard]] Fact storedFact(ValueId value) const;
    void define(ValueId value, Fact fact);
    void defineOutputs(const Node& node, const Fact& result);
    void runSubgraphsPlainly(const Node& node);
    Outcome runNode(const Node& node);
    void spendStep();

    Progress& m_progress;
    Aliases m_aliases;
    std::vector<std::vector<NodeId>> m_orders; ///< by graph: producers before consumers
    Facts m_facts;
    std::vector<std::uint64_t> m_definedAt; ///< 0 until then
    std::uint64_t m_clock = 1;
    std::uint64_t m_steps = 0;
    std::unordered_map<std::string_view, Int> m_symbols; ///< what the given inputs make of the file's named sizes
    std::string m_literalLabel = Text::tr("Value"); ///< the property in which readers show a literal that is a value
    bool m_inMixedPrecision = false;
    NodeId m_firstFailure = kNone;
};

} // namespace netlens::shapes
