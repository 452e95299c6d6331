#include "core/analysis/compare/lifted/compare_lifted.h"

#include "core/analysis/compare/lifted/assumptions.h"
#include "core/analysis/compare/lifted/lend_names.h"
#include "core/analysis/compare/lifted/signatures.h"
#include "core/operations/names.h"

#include <algorithm>
#include <future>

namespace netlens::compare {
namespace {

/// The names of the operators that the model uses, each with whether something is fused into it.
std::set<std::pair<std::string_view, bool>> operatorsOf(const Model& model) {
    shapes::FactSource facts(model);
    std::vector<std::array<bool, 2>> isUsed(model.operators.size());
    for (const Node& node : model.nodes) isUsed[node.op][ops::fusionsOf({facts, node}).empty() ? 0 : 1] = true;
    std::set<std::pair<std::string_view, bool>> names;
    for (OperatorId id = 0; id < isUsed.size(); ++id) {
        for (const bool fused : {false, true}) {
            if (isUsed[id][fused ? 1 : 0]) names.emplace(model.operators[id].name, fused);
        }
    }
    return names;
}

void compareGraphs(Pair ids, TermReport& report, SourceNodes& sources, Progress& progress) {
    const auto& [a, b] = report.comparison().models;
    TermGraphs graphs{{a.get(), b.get()}, ids};
    pairSignatures(graphs);
    const std::array<shapes::Facts, 2> inputs = chooseInputs(graphs, report.findings().chosenInputs);
    const auto translate = [&](std::size_t side) {
        return terms::computationOf(*graphs.models[side], ids[side], inputs[side], progress);
    };
    std::future<terms::Computation> second = std::async(std::launch::async, translate, kB);
    graphs.computations[kA] = translate(kA);
    graphs.computations[kB] = second.get();

    const Matching matching = matchTerms(graphs, progress);
    findSignatureDifferences(graphs, report);
    const TermDifferences differences = findTermDifferences(graphs, matching, report, progress);
    pairStored(graphs, matching, differences, report, sources);
    checkAssumptions(graphs, matching, report);
    noteRewrites(graphs, matching, report);
    report.endGraph();
}

} // namespace

std::size_t countUnsharedOperators(const Model& a, const Model& b) {
    std::vector<std::pair<std::string_view, bool>> own;
    std::ranges::set_symmetric_difference(operatorsOf(a), operatorsOf(b), std::back_inserter(own));
    return own.size();
}

Comparison compareLifted(Comparison comparison, Progress& progress) {
    const std::size_t source = sourceSide(*comparison.models[kA], *comparison.models[kB]);
    TermReport report(comparison, source);
    SourceNodes sources(comparison.models[1 - source]->nodes.size(), kNone);
    for (const Pair graphs : comparison.graphs.pairs()) compareGraphs(graphs, report, sources, progress);
    for (const std::size_t side : kSides) {
        for (const GraphId root : comparison.models[side]->roots) {
            if (comparison.graphs.has(side, root)) continue;
            const Pair ids = pairFrom(side, root);
            comparison.differences.push_back({.subject = Difference::Subject::Graph,
                                              .kind = side == kA ? Difference::Kind::Removed : Difference::Kind::Added,
                                              .name = std::string(comparison.models[side]->graphs[root].name),
                                              .items = {{ids}},
                                              .graphs = ids});
        }
    }
    report.finish();
    comparison.models[1 - source] = withNamesOf(*comparison.models[source], comparison.models[1 - source], sources);
    return comparison;
}

} // namespace netlens::compare
