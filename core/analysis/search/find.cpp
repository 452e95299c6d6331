#include "core/analysis/search/index.h"

#include <algorithm>

namespace netlens::search {
namespace {

/// How well a text matches a term; a hit's score is the sum over the terms. `Names` is a match within a name or an
/// operator, and `Mentions` one in any other field.
enum Fit : std::uint8_t { NoFit, Mentions, Names, IsExactly, Untried };

bool isDigitAt(std::string_view text, std::size_t at) {
    return at < text.size() && text[at] >= '0' && text[at] <= '9';
}

/// Numbers match whole, so that "layers.17" is not found in "layers.170".
bool holdsWord(std::string_view text, std::string_view word) {
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if (!(isDigitAt(text, at) && isDigitAt(text, at - 1)) && !(isDigitAt(text, end - 1) && isDigitAt(text, end)))
            return true;
    }
    return false;
}

bool occursIn(const Term& term, Field field, std::string_view text) {
    if (term.pattern) return term.pattern(text);
    // Types match from the start, so that "int8" is not found in "uint8".
    const bool isType = field == Field::DType || field == Field::Type;
    return isType ? text.starts_with(term.text) : holdsWord(text, term.text);
}

Fit fitOf(const Term& term, Field field, std::string_view text) {
    if (term.field ? *term.field != field : field >= Field::Fused) return NoFit;
    if (!occursIn(term, field, text)) return NoFit;
    if (field != Field::Name && field != Field::Operator) return Mentions;
    return text == term.text ? IsExactly : Names;
}

} // namespace

std::vector<Hit> find(const Index& index, const Query& query, const Progress& progress) {
    struct Candidate {
        std::uint32_t entry;
        std::uint32_t score;
    };
    std::vector<Candidate> candidates(query.empty() ? 0 : index.entries.size());
    for (std::uint32_t entry = 0; entry < candidates.size(); ++entry) candidates[entry] = {entry, 0};

    // Patterns cost the most, so they see only what the words have left.
    Query terms = query;
    std::stable_partition(terms.begin(), terms.end(), [](const Term& term) { return !term.pattern; });
    std::vector<Fit> fits;
    for (const Term& term : terms) {
        fits.assign(index.texts.size(), Untried);
        const Fit bestPossible = term.pattern ? Names : IsExactly;
        std::size_t kept = 0;
        for (const Candidate candidate : candidates) {
            progress.checkCancelled();
            Fit best = NoFit;
            for (const std::uint32_t id : index.textsOfEntry[candidate.entry]) {
                if (fits[id] == Untried) fits[id] = fitOf(term, index.texts[id].field, index.spelling(index.texts[id]));
                best = std::max(best, fits[id]);
                if (best == bestPossible) break;
            }
            if ((best == NoFit) == term.negated) candidates[kept++] = {candidate.entry, candidate.score + best};
        }
        candidates.resize(kept);
    }

    std::ranges::stable_sort(candidates, std::greater(), &Candidate::score);
    std::vector<Hit> hits;
    hits.reserve(candidates.size());
    for (const Candidate& candidate : candidates) hits.push_back(index.entries[candidate.entry]);
    return hits;
}

} // namespace netlens::search
