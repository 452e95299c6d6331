#pragma once

#include "core/analysis/shapes/aliases.h"
#include "core/analysis/shapes/symbols.h"
#include "core/base/progress.h"

namespace netlens::shapes {

/// Reads the elements of a constant that size arithmetic may use: a single number, a few integers, or a short vector.
/// Null for any other tensor, and if it cannot be read.
[[nodiscard]] std::shared_ptr<const Facts> elementsOf(const Tensor& tensor);

/// A fact for each input of the graph: the type of the example that it was traced with, if the input has no stored
/// shape, and else unknown.
[[nodiscard]] Facts exampleFacts(const Model& model, const Graph& graph);

/// Runs graphs on facts instead of data.
class Interpreter : public FactSource {
public:
    enum class Outcome : std::uint8_t {
        NotRun,
        Returns,
        NotCovered,
        Misfit, ///< these two are certain to fail
        NeverReturns,
    };

    Interpreter(const Model& model, Progress& progress);

    /// Returns the first node of the graph that is certain to fail, or `kNone`. Throws as `SymbolSizes` does.
    NodeId runRoot(GraphId graph, const Facts& inputs);
    /// The fact as it held when the value was made.
    [[nodiscard]] const Fact& definitionOf(ValueId value) const { return m_facts[value]; }
    /// How the node's last run ended.
    [[nodiscard]] Outcome outcomeOf(NodeId node) const { return m_outcomes[node]; }
    /// How often a subgraph ran, if that was known and the same each time that its owner ran.
    [[nodiscard]] Int runsOf(GraphId graph) const { return m_runs[graph].always.value_or(Int()); }

    [[nodiscard]] Fact factOf(ValueId value) override;
    [[nodiscard]] Fact factOfTensor(TensorId tensor) override;
    [[nodiscard]] std::optional<Facts> run(GraphId graph, const Facts& inputs) override;
    [[nodiscard]] bool hasTimeToSpare() const override;
    [[nodiscard]] ValueId originOf(ValueId value) const override;
    void noteRuns(GraphId graph, const Int& count) override { m_runs[graph].latest = count; }

private:
    struct Runs {
        Int latest;                ///< in the present run of the owner
        std::optional<Int> always; ///< in all of them; nothing before the first
    };

    [[nodiscard]] const Fact& storedFact(ValueId value);
    [[nodiscard]] Fact completed(const Fact& stored, Fact inferred) const;
    void define(ValueId value, Fact fact, GraphId graph);
    void defineOutputs(const Node& node, Fact result);
    void runSubgraphsWithoutRule(const Node& node);
    [[nodiscard]] Fact factAcrossBorder(ValueId value);
    void recordRuns(const Node& node);
    Outcome runNode(const Node& node);
    void spendStep();

    Progress& m_progress;
    Aliases m_aliases;
    std::vector<std::vector<NodeId>> m_orders; ///< by graph: producers before consumers
    Facts m_facts;
    std::vector<std::uint64_t> m_definedAt; ///< by value: `m_clock` when it got its fact, or 0 if it has none yet
    std::uint64_t m_clock = 1;              ///< the time for `m_aliases`
    std::uint64_t m_steps = 0;
    std::uint64_t m_anonymousSizes = 0;
    SymbolSizes m_symbols;
    std::unordered_map<TypeId, Fact> m_storedFacts; ///< with `m_symbols` substituted
    std::vector<Outcome> m_outcomes;
    std::vector<Runs> m_runs; ///< by graph
    bool m_inMixedPrecision = false;
    NodeId m_firstFailure = kNone;
};

} // namespace netlens::shapes
