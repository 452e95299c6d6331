#include "core/analysis/compare/lifted/match_terms.h"

#include "core/base/hash.h"

#include <algorithm>
#include <map>
#include <queue>

// Each pair proposes its readers and its operands, and the best proposal is taken next.
namespace netlens::compare {
namespace {

using terms::Numbers;
using terms::Operand;
using terms::Term;
using terms::TermId;

/// How many consecutive numbers of a weight are read for its sample.
constexpr std::int64_t kSampled = 16;
/// How many readers away a term's context reaches.
constexpr int kContextDepth = 4;
/// Two samples are near if their squared distance is below this share of the first's squared norm.
constexpr double kMostNearDistance = 0.05;
/// A term with more operands than this is proposed only when its first or its last operand is paired.
constexpr std::size_t kManyOperands = 16;
// These bound the work where each candidate of one side would be tried against each of the other.
constexpr std::size_t kMostReaderPairs = 1024;
constexpr std::size_t kMostAnchorPairs = std::size_t{1} << 22U;

/// How well a proposal is founded, from least to most.
enum class Rank : std::uint8_t {
    Contradicted, ///< an operand is paired with something else
    Open,         ///< an operand is not paired yet
    OpenAndAlike, ///< likewise, and their arguments and weights are alike
    Changed,      ///< they read the same, with other arguments or weights
    Anchor,       ///< they alone have such weights
    Alike,
};

enum class Likeness : std::uint8_t { Unlike, Near, Equal };

Likeness likenessOf(const Numbers& a, const Numbers& b) {
    if (a.size() != b.size()) return a.empty() || b.empty() ? Likeness::Near : Likeness::Unlike;
    if (std::ranges::equal(a, b, terms::agree)) return Likeness::Equal;
    double gaps = 0;
    double norm = 0;
    for (std::size_t at = 0; at < a.size(); ++at) {
        gaps += (a[at].value - b[at].value) * (a[at].value - b[at].value);
        norm += a[at].value * a[at].value;
    }
    return gaps < kMostNearDistance * norm ? Likeness::Near : Likeness::Unlike;
}

/// A few numbers from the start of the term's weight, and for a layer from its middle too. None if it has no weight
/// that can be read.
Numbers sampleOfWeight(const Term& term) {
    const bool hasWeight = (term.takesScaling() || term.kind == Term::Kind::Lookup) && term.operands[1].isConstant();
    if (!hasWeight || term.operands[1].elements->origin.unreadable) return {};
    const auto readSample = [&] {
        const terms::Constant weight = term.operands[1].constant();
        const std::int64_t count = weight.view.count();
        Numbers numbers = read(weight, 0, std::min(count, kSampled));
        if (term.isLinearOrConvolution())
            std::ranges::copy(read(weight, count / 2, std::min(count / 2, kSampled)), std::back_inserter(numbers));
        return numbers;
    };
    return shapes::ifKnown(readSample).value_or(Numbers());
}

/// What the matcher asks of one side's terms.
class TermIndex {
public:
    TermIndex(const Model& model, const terms::Computation& computation)
        : m_terms(computation.terms), m_readers(m_terms.size()), m_samples(m_terms.size()) {
        for (TermId id = 0; id < m_terms.size(); ++id) {
            const Term& term = m_terms[id];
            Key label =
                hashCombine(static_cast<int>(term.kind) * 2 + (term.needed ? 1 : 0), static_cast<int>(term.function));
            if (term.kind == Term::Kind::Opaque && term.node != kNone)
                label = hashCombine(label, hashBytes(model.operatorOf(model.nodes[term.node]).name));
            m_labels.push_back(label);
            for (const Operand& operand : term.operands) {
                if (operand.isConstant()) continue;
                std::vector<TermId>& readers = m_readers[operand.term];
                if (readers.empty() || readers.back() != id) readers.push_back(id);
            }
        }
        m_contexts = m_labels;
        for (int depth = 0; depth < kContextDepth; ++depth) widenContexts();
    }

    /// Only terms with equal labels can be paired.
    [[nodiscard]] Key label(TermId id) const { return m_labels[id]; }
    /// A hash of what the term's result is used for.
    [[nodiscard]] Key context(TermId id) const { return m_contexts[id]; }
    [[nodiscard]] const std::vector<TermId>& readers(TermId id) const { return m_readers[id]; }

    /// `sampleOfWeight`, which is read only once.
    const Numbers& sample(TermId id) {
        std::optional<Numbers>& numbers = m_samples[id];
        if (!numbers) numbers = sampleOfWeight(m_terms[id]);
        return *numbers;
    }

private:
    void widenContexts() {
        std::vector<Key> wider = m_labels;
        for (TermId id = 0; id < m_terms.size(); ++id) {
            const Term& term = m_terms[id];
            for (std::size_t place = 0; term.needed && place < term.operands.size(); ++place) {
                if (!term.operands[place].isConstant())
                    wider[term.operands[place].term] += hashCombine(m_contexts[id], term.commutes() ? 0 : place);
            }
        }
        m_contexts = std::move(wider);
    }

    const std::vector<Term>& m_terms;
    std::vector<Key> m_labels;
    std::vector<Key> m_contexts;
    std::vector<std::vector<TermId>> m_readers;
    std::vector<std::optional<Numbers>> m_samples;
};

class TermMatcher {
public:
    explicit TermMatcher(const TermGraphs& graphs)
        : m_graphs(graphs), m_matching(graphs.computations[kA].terms.size(), graphs.computations[kB].terms.size()),
          m_indices{TermIndex(*graphs.models[kA], graphs.computations[kA]),
                    TermIndex(*graphs.models[kB], graphs.computations[kB])} {}

    Matching run(const Progress& progress) && {
        for (const Pair values : m_graphs.inputs) {
            if (const std::optional<Pair> terms = termsOf(values)) join(*terms);
        }
        for (const Pair values : m_graphs.outputs) {
            if (const std::optional<Pair> terms = termsOf(values)) propose(*terms);
        }
        // Anchors are costly to find, so they are looked for only among the terms that the surest proposals leave.
        joinProposals(Rank::Alike, progress);
        proposeAnchors();
        joinProposals(Rank::Contradicted, progress);
        return std::move(m_matching);
    }

private:
    struct Proposal {
        Rank rank = Rank::Contradicted;
        int details = 0; ///< breaks ties of rank; more is better
        Pair terms{};

        bool operator<(const Proposal& other) const {
            return std::tie(rank, details, other.terms) < std::tie(other.rank, other.details, terms);
        }
    };

    /// Takes the best proposal, for as long as that has at least this rank.
    void joinProposals(Rank least, const Progress& progress) {
        progress.checkCancelled();
        while (!m_queue.empty() && m_queue.top().rank >= least) {
            const Pair terms = m_queue.top().terms;
            m_queue.pop();
            join(terms);
            progress.checkCancelled();
        }
    }

    [[nodiscard]] std::optional<Pair> termsOf(Pair values) const {
        const Operand* a = m_graphs.operand(kA, values[kA]);
        const Operand* b = m_graphs.operand(kB, values[kB]);
        if (a == nullptr || b == nullptr || a->isConstant() || b->isConstant()) return std::nullopt;
        return Pair{a->term, b->term};
    }

    void proposeReaders(Pair terms) {
        const std::vector<TermId>& readersA = m_indices[kA].readers(terms[kA]);
        const std::vector<TermId>& readersB = m_indices[kB].readers(terms[kB]);
        if (readersA.size() * readersB.size() > kMostReaderPairs) {
            for (std::size_t at = 0; at < std::min(readersA.size(), readersB.size()); ++at)
                propose({readersA[at], readersB[at]}, terms);
            return;
        }
        for (const TermId a : readersA) {
            for (const TermId b : readersB) propose({a, b}, terms);
        }
    }

    void join(Pair terms) {
        if (!m_matching.join(terms)) return;
        proposeReaders(terms);
        // One side may have an activation that the other has fused, or lacks.
        for (const std::size_t side : kSides) {
            const std::vector<TermId>& readers = m_indices[side].readers(terms[side]);
            if (readers.size() != 1 || m_graphs.term(side, readers[0]).operands.size() != 1) continue;
            Pair past = terms;
            past[side] = readers[0];
            proposeReaders(past);
        }
        const Term& a = m_graphs.term(kA, terms[kA]);
        const Term& b = m_graphs.term(kB, terms[kB]);
        for (std::size_t place = 0; a.needed && place < std::min(a.operands.size(), b.operands.size()); ++place) {
            for (const std::size_t other : {place, a.commutes() && b.commutes() ? 1 - place : place}) {
                if (!a.operands[place].isConstant() && !b.operands[other].isConstant())
                    propose({a.operands[place].term, b.operands[other].term});
            }
        }
    }

    /// `joined` is set if the terms are proposed as readers of that pair.
    void propose(Pair terms, std::optional<Pair> joined = std::nullopt) {
        if (!m_matching.isFree(terms) || m_indices[kA].label(terms[kA]) != m_indices[kB].label(terms[kB])) return;
        const Term& a = m_graphs.term(kA, terms[kA]);
        const Term& b = m_graphs.term(kB, terms[kB]);
        const auto isEnd = [&](const Operand& operand) { return joined && operand.term == (*joined)[kA]; };
        if (joined && a.operands.size() > kManyOperands && !isEnd(a.operands.front()) && !isEnd(a.operands.back()))
            return;
        const std::vector<const Operand*> others = operandsLike(a, b, m_matching);
        Rank rank = a.operands.size() == others.size() && !others.empty() ? Rank::Changed : Rank::Open;
        bool readAlike = true;
        for (std::size_t place = 0; place < std::min(a.operands.size(), others.size()); ++place) {
            const Operand& own = a.operands[place];
            const Operand& other = *others[place];
            readAlike =
                readAlike && (own.isConstant() || (own.view.sameOrder(other.view) && areScaledAlike(own, other)));
            if (own.isConstant() || other.isConstant() || m_matching.joins({own.term, other.term})) continue;
            const bool isOpen = !m_matching.has(kA, own.term) || !m_matching.has(kB, other.term);
            rank = std::min(rank, isOpen ? Rank::Open : Rank::Contradicted);
        }
        if (!a.needed && rank < Rank::Changed) return;
        const Likeness likeness = likenessOf(m_indices[kA].sample(terms[kA]), m_indices[kB].sample(terms[kB]));
        const bool sameArguments = a.doubt || b.doubt || std::ranges::equal(a.arguments, b.arguments, areEqual);
        if (likeness != Likeness::Unlike && sameArguments && rank != Rank::Contradicted)
            rank = rank == Rank::Changed ? Rank::Alike : Rank::OpenAndAlike;
        const bool sameContext = m_indices[kA].context(terms[kA]) == m_indices[kB].context(terms[kB]);
        // Terms that read different parts of one result must not take each other's partners.
        if (rank == Rank::Alike && !readAlike) rank = Rank::Changed;
        m_queue.push({rank, static_cast<int>(likeness) * 4 + (readAlike ? 2 : 0) + (sameContext ? 1 : 0), terms});
    }

    /// Proposes each unpaired layer with the only layer of the other side that has a similar weight, if there is one.
    void proposeAnchors() {
        std::map<std::pair<Key, std::int64_t>, std::array<std::vector<TermId>, 2>> layers;
        for (const std::size_t side : kSides) {
            for (TermId id = 0; id < m_matching.size(side); ++id) {
                const Term& term = m_graphs.term(side, id);
                if (term.isLinearOrConvolution() && term.needed && !m_matching.has(side, id) &&
                    std::ssize(m_indices[side].sample(id)) >= kSampled / 2)
                    layers[{m_indices[side].label(id), term.operands[1].view.count()}][side].push_back(id);
            }
        }
        for (const auto& [key, ids] : layers) {
            if (ids[kA].size() * ids[kB].size() > kMostAnchorPairs) continue;
            for (const TermId a : ids[kA]) {
                const auto isAlike = [&](TermId b) {
                    return likenessOf(m_indices[kA].sample(a), m_indices[kB].sample(b)) != Likeness::Unlike;
                };
                const auto found = std::ranges::find_if(ids[kB], isAlike);
                if (found != ids[kB].end() && std::none_of(found + 1, ids[kB].end(), isAlike))
                    m_queue.push({Rank::Anchor, 0, {a, *found}});
            }
        }
    }

    const TermGraphs& m_graphs;
    Matching m_matching;
    std::array<TermIndex, 2> m_indices;
    std::priority_queue<Proposal> m_queue;
};

} // namespace

Matching matchTerms(const TermGraphs& graphs, const Progress& progress) {
    return TermMatcher(graphs).run(progress);
}

std::vector<const Operand*> operandsLike(const Term& first, const Term& second, const Matching& matching) {
    std::vector<const Operand*> operands;
    for (const Operand& operand : second.operands) operands.push_back(&operand);
    if (!first.commutes() || !second.commutes()) return operands;
    const auto fit = [&](const Operand& a, const Operand* b) {
        if (a.isConstant() || b->isConstant()) return a.isConstant() == b->isConstant() ? 4 : 0;
        const Pair terms{a.term, b->term};
        const int ofTerms = matching.joins(terms) ? 4 : matching.isFree(terms) ? 2 : 0;
        return ofTerms + (a.view.sameOrder(b->view) && areScaledAlike(a, *b) ? 1 : 0);
    };
    const auto total = [&](std::size_t with) {
        return fit(first.operands[0], operands[with]) + fit(first.operands[1], operands[1 - with]);
    };
    if (total(1) > total(0)) std::swap(operands[0], operands[1]);
    return operands;
}

bool areEqual(const terms::Argument& a, const terms::Argument& b) {
    return a.name == b.name && a.word == b.word && std::ranges::equal(a.numbers, b.numbers, terms::agree);
}

bool areScaledAlike(const Operand& a, const Operand& b) {
    return agree(a.factor, b.factor) && agree(a.offset, b.offset);
}

} // namespace netlens::compare
