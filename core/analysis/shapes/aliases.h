#pragma once

#include "core/base/disjoint_sets.h"
#include "core/operations/rules.h"

namespace netlens::shapes {

/// Tracks what operators change in place, so that a fact is not trusted after its value, or anything that may be the
/// same object, has changed. Times are any increasing numbers.
class Aliases {
public:
    explicit Aliases(const Model& model);

    /// Records that an operator had this effect on `value`, and so on all that may alias it.
    void noteChange(ValueId value, OperatorRules::Effect effect, std::uint64_t time);
    /// `fact`, which held of `value` at `time`, without the parts that later changes have made uncertain.
    [[nodiscard]] Fact stillValidPart(Fact fact, ValueId value, std::uint64_t time);

private:
    struct ChangeTimes {
        std::uint64_t elements = 0;
        std::uint64_t shape = 0;
        std::uint64_t list = 0;
    };

    void uniteAround(const Model& model, const Node& node);

    DisjointSets m_sets;                ///< of the values that may be, or hold, the same object
    std::vector<ChangeTimes> m_changes; ///< by leader
};

} // namespace netlens::shapes
