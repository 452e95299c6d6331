#pragma once

#include "core/analysis/search/query.h"
#include "core/layout/hierarchy/hierarchy.h"

namespace netlens::search {

/// A box or a group; or a weight, with the first box that uses it.
struct Hit {
    ElementId element = kNone;
    ValueId weight = kNone;

    bool operator==(const Hit&) const = default;
};

/// All that can be found in one hierarchy, with the texts to find it by. A text that many share is kept once.
struct Index {
    struct Text {
        std::uint32_t start = 0; ///< in `characters`
        std::uint16_t size = 0;
        Field field = Field::Name;
    };

    std::vector<Hit> entries; ///< in the order of execution
    IndexLists textsOfEntry;
    std::vector<Text> texts;
    std::string characters;

    [[nodiscard]] std::string_view spelling(const Text& text) const {
        return {characters.data() + text.start, text.size};
    }
};

[[nodiscard]] Index buildIndex(const Hierarchy& hierarchy, Progress& progress);

/// The best first: what is named by a term comes before what only lies in a module of that name, or has it in an
/// attribute. Equally good hits are in the order of execution. Throws what the query's patterns throw, or `Cancelled`.
[[nodiscard]] std::vector<Hit> find(const Index& index, const Query& query, const Progress& progress);

} // namespace netlens::search
