#pragma once

#include "core/analysis/compare/attributes.h"

#include <set>

namespace netlens::compare {

/// Says how paired nodes and paired entries of signatures differ. Values that nothing produces are paired as they are
/// met.
class ChangeFinder {
public:
    using Changes = std::vector<Change>;

    ChangeFinder(Comparison& comparison, const Digests& digests) : m_comparison(comparison), m_digests(digests) {}

    [[nodiscard]] Changes ofNodes(Pair nodes);
    [[nodiscard]] Changes ofEntries(const SignatureEntry& a, const SignatureEntry& b);
    /// The changes of the graphs' own attributes, and of the ranges of their symbolic sizes.
    [[nodiscard]] Changes ofGraphs(Pair graphs);

private:
    using ValueLists = std::array<std::span<const ValueId>, 2>;

    [[nodiscard]] const Model& model(std::size_t side) const { return m_digests[side].model(); }
    [[nodiscard]] bool haveOneFormat() const { return model(kA).format == model(kB).format; }
    void compareOperators(Pair nodes, Changes& changes) const;
    void compareResults(const Node& a, const Node& b, Changes& changes);
    void compareTypes(Pair values, std::string_view name, Changes& changes) const;
    void compareFacts(Pair values, Changes& changes);
    void compareSources(ValueLists values, Change::Aspect aspect, std::string_view name, Changes& changes);
    void compareControl(const Node& a, const Node& b, Changes& changes) const;
    void compareSubgraphs(const Node& a, const Node& b, Changes& changes);
    /// Whether two operands come from the same place. It pairs them if nothing produces them.
    [[nodiscard]] bool isSameSource(Pair values);
    /// Whether the value comes from a node without a partner. That node is reported, so its readers need not be.
    [[nodiscard]] bool isFromUnpairedNode(std::size_t side, ValueId value) const;

    Comparison& m_comparison;
    const Digests& m_digests;
    std::set<Pair> m_comparedSources;
};

/// "aten::add.Tensor", printable.
[[nodiscard]] std::string operatorText(const Model& model, NodeId node);

/// The differences between the inputs, and between the outputs, of two paired top-level graphs.
[[nodiscard]] std::vector<Difference> signatureDifferences(const Comparison& comparison, Pair graphs,
                                                           ChangeFinder& finder);

} // namespace netlens::compare
