#include "core/analysis/compare/lifted/compare_lifted.h"

#include "core/analysis/compare/lifted/assumptions.h"
#include "core/analysis/compare/lifted/lend_names.h"
#include "core/analysis/compare/lifted/signatures.h"
#include "core/operations/names.h"

#include <algorithm>
#include <future>

namespace netlens::compare {
namespace {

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
    pairStored(graphs, matching, findTermDifferences(graphs, matching, report, progress), report, sources);
    checkAssumptions(graphs, matching, report);
    noteRewrites(graphs, matching, report);
    report.endGraph();
}

} // namespace

std::size_t countOwnOperators(const Model& a, const Model& b) {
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
            const Pair ids = side == kA ? Pair{root, kNone} : Pair{kNone, root};
            comparison.differences.push_back({Difference::Subject::Graph,
                                              side == kA ? Difference::Kind::Removed : Difference::Kind::Added,
                                              std::string(comparison.models[side]->graphs[root].name),
                                              {{ids}},
                                              ids});
        }
    }
    report.finish();
    comparison.models[1 - source] = withNamesOf(*comparison.models[source], comparison.models[1 - source], sources);
    return comparison;
}

} // namespace netlens::compare
