#pragma once

#include "core/analysis/compare/comparison.h"
#include "core/analysis/compare/digest.h"

namespace netlens::compare {

/// Finds how attributes differ. It compares their whole content, even where only a part of it can be shown.
class AttributeComparer {
public:
    /// Adds to `changes`, and counts in `comparison` what is not known in full. `nodes` are those that own the
    /// attributes, if any.
    AttributeComparer(Comparison& comparison, const Digests& digests, std::vector<Change>& changes,
                      std::array<const Node*, 2> nodes = {});

    /// By name. `prefix` starts the name of each change.
    void compare(const Attributes& a, const Attributes& b, const std::string& prefix = {});
    /// Either may be null, which equals `None`.
    void compare(std::array<const Datum*, 2> data, const std::string& name, Change::Aspect aspect);

private:
    void compareRecords(const std::string& prefix, std::array<const Attributes*, 2> records);
    void compareData(const std::string& name, std::array<const Datum*, 2> data);
    void compareParts(const std::string& name, const Datum& a, const Datum& b);
    [[nodiscard]] bool areEqual(const Datum& a, const Datum& b);

    Comparison& m_comparison;
    const Digests& m_digests;
    std::array<AttributeHasher, 2> m_hashers;
    std::vector<Change>& m_changes;
};

/// Adds a change if the two texts, from the files, differ. Of long texts it shows the part where they first do.
void noteChange(std::vector<Change>& changes, Change::Aspect aspect, std::string_view name, std::string_view a,
                std::string_view b);

/// Adds a change of two things that are known to differ. If their texts read alike, it leaves the texts out.
void addChange(std::vector<Change>& changes, Change change);
[[nodiscard]] Change changeOfShape(std::string name, const std::vector<std::int64_t>& a,
                                   const std::vector<std::int64_t>& b);

} // namespace netlens::compare
