#include "core/analysis/compare/lifted/reorderings.h"

#include <algorithm>
#include <cstdint>

namespace netlens::compare {
namespace {

using terms::Term;
using terms::TermId;

/// By term: at most how many of its elements are used. An element-wise reader uses only as many as are used of it.
std::vector<std::int64_t> countUsedElements(const TermGraphs& graphs, std::size_t side) {
    const std::vector<Term>& terms = graphs.computations[side].terms;
    std::vector<std::int64_t> used(terms.size());
    const auto use = [&](const terms::Operand& operand, std::int64_t count) {
        if (!operand.isConstant())
            used[operand.term] = std::min(used[operand.term] + count, terms::countOf(terms[operand.term].shape));
    };
    for (const Pair values : graphs.outputs) {
        if (const terms::Operand* result = graphs.operand(side, values[side])) use(*result, result->view.count());
    }
    for (auto id = static_cast<TermId>(terms.size()); id-- > 0;) {
        for (const terms::Operand& operand : terms[id].operands) {
            if (terms[id].needed)
                use(operand, terms[id].kind == Term::Kind::Elementwise ? used[id] : operand.view.count());
        }
    }
    return used;
}

bool mayCommute(const Term& function, const Term& other) {
    const bool takesLargest = (other.kind == Term::Kind::Pooling || other.kind == Term::Kind::Reduction) &&
                              other.function == ops::Function::Maximum;
    return function.kind == Term::Kind::Elementwise &&
           (takesLargest || other.kind == Term::Kind::Resize || other.kind == Term::Kind::Padding);
}

TermId onlyOperandOf(const Term& term) {
    return term.operands.size() == 1 ? term.operands[0].term : kNone;
}

} // namespace

std::vector<bool> findReorderedTerms(const TermGraphs& graphs, const Matching& matching) {
    const std::array used{countUsedElements(graphs, kA), countUsedElements(graphs, kB)};
    std::vector<bool> found(matching.size(kA));
    for (const Pair terms : matching.pairs()) {
        const Term& a = graphs.term(kA, terms[kA]);
        const Term& b = graphs.term(kB, terms[kB]);
        if (a.kind == Term::Kind::Elementwise && a.shape != b.shape && used[kA][terms[kA]] == used[kB][terms[kB]])
            found[terms[kA]] = true;
        const TermId before = onlyOperandOf(a);
        if (before == kNone || !matching.has(kA, before) ||
            onlyOperandOf(graphs.term(kB, matching.partner(kA, before))) != terms[kB])
            continue;
        if (mayCommute(a, graphs.term(kA, before)) || mayCommute(graphs.term(kA, before), a))
            found[terms[kA]] = found[before] = true;
    }
    return found;
}

} // namespace netlens::compare
