#include "core/analysis/compare/changes.h"
#include "core/base/hash.h"

#include <map>

namespace netlens::compare {
namespace {

/// The inputs of two graphs, or their outputs.
class EntryLists {
public:
    EntryLists(const Comparison& comparison, Pair graphs, Difference::Subject subject)
        : m_comparison(comparison), m_graphs(graphs), m_subject(subject), m_matching(list(kA).size(), list(kB).size()) {
        match();
    }

    void addDifferences(ChangeFinder& finder, std::vector<Difference>& found) const {
        for (std::uint32_t index = 0; index < list(kA).size(); ++index) {
            const std::uint32_t partner = m_matching.partner(kA, index);
            if (partner == kNone) {
                if (weight(kA, index) == kNone) found.push_back(describe(Difference::Kind::Removed, {index, kNone}));
            } else if (auto changes = finder.ofEntries(list(kA)[index], list(kB)[partner]); !changes.empty()) {
                found.push_back(describe(Difference::Kind::Changed, {index, partner}));
                found.back().items.front().changes = std::move(changes);
            }
        }
        for (std::uint32_t index = 0; index < list(kB).size(); ++index) {
            if (!m_matching.has(kB, index) && weight(kB, index) == kNone)
                found.push_back(describe(Difference::Kind::Added, {kNone, index}));
        }
    }

private:
    [[nodiscard]] const std::vector<SignatureEntry>& list(std::size_t side) const {
        const Signature& signature = m_comparison.models[side]->graphs[m_graphs[side]].signature;
        return m_subject == Difference::Subject::Input ? signature.inputs : signature.outputs;
    }

    /// The tensor of an input that is a weight. Its coming and going is reported with the weights.
    [[nodiscard]] TensorId weight(std::size_t side, std::uint32_t index) const {
        const SignatureEntry& entry = list(side)[index];
        if (m_subject == Difference::Subject::Output || entry.value == kNone || entry.kind == "user_input")
            return kNone;
        return tensorOf(*m_comparison.models[side], entry.value);
    }

    /// Pairs entries that are no weights, and are of the same kind, by `keyOf(side, entry)`.
    template <typename KeyOf>
    void joinOthersBy(KeyOf keyOf) {
        joinByKey(m_matching, keysOf(m_matching, [&](std::size_t side, std::uint32_t index) -> Key {
                      const SignatureEntry& entry = list(side)[index];
                      const Key key = weight(side, index) == kNone ? keyOf(side, entry) : 0;
                      return key == 0 ? 0 : hashCombine(hashBytes(entry.kind), key);
                  }));
    }

    void match() {
        joinByKey(m_matching, keysOf(m_matching, [&](std::size_t side, std::uint32_t index) {
                      return keyOfPair(m_comparison.tensors, side, weight(side, index));
                  }));
        std::map<std::string_view, std::array<std::size_t, 2>> counts;
        for (const std::size_t side : kSides) {
            for (const SignatureEntry& entry : list(side)) ++counts[entry.kind][side];
        }
        // By position, where a kind has kept its number of entries.
        joinOthersBy([&](std::size_t, const SignatureEntry& entry) -> Key {
            return counts[entry.kind][kA] == counts[entry.kind][kB] ? 1 : 0;
        });
        joinOthersBy([&](std::size_t side, const SignatureEntry& entry) {
            return keyOfPair(m_comparison.values, side, entry.value);
        });
        joinOthersBy([](std::size_t, const SignatureEntry& entry) {
            return hashBytes(entry.target.empty() ? entry.name : entry.target);
        });
    }

    [[nodiscard]] Difference describe(Difference::Kind kind, Pair entries) const {
        Difference difference{.subject = m_subject, .kind = kind, .items = {{}}, .graphs = m_graphs};
        for (const std::size_t side : kSides) {
            if (entries[side] == kNone) continue;
            const SignatureEntry& entry = list(side)[entries[side]];
            difference.items.front().ids[side] = entry.value;
            difference.name = !entry.target.empty() ? entry.target : !entry.name.empty() ? entry.name : entry.kind;
        }
        return difference;
    }

    const Comparison& m_comparison;
    Pair m_graphs;
    Difference::Subject m_subject;
    Matching m_matching;
};

} // namespace

std::vector<Difference> signatureDifferences(const Comparison& comparison, Pair graphs, ChangeFinder& finder) {
    std::vector<Difference> found;
    for (const auto subject : {Difference::Subject::Input, Difference::Subject::Output})
        EntryLists(comparison, graphs, subject).addDifferences(finder, found);
    return found;
}

} // namespace netlens::compare
