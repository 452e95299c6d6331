#pragma once

#include "ui/document/id_map.h"
#include "ui/document/selection.h"

namespace netlens::ui {

/// The selections and graphs that the user has visited, for Back and Forward.
class History {
public:
    struct Entry {
        GraphId graph = kNone;
        std::optional<ElementRef> element;
        ValueId value = kNone;

        [[nodiscard]] Selection selectionIn(const Hierarchy& hierarchy) const;
        bool operator==(const Entry&) const = default;
    };

    /// Adds an entry after the current one, and drops those that lay ahead. An empty selection is recorded only if it
    /// is in another graph than the current entry.
    void record(const Hierarchy& hierarchy, Selection selection);
    /// For a new model. Entries in graphs that it lacks are dropped.
    void remap(const IdMap& ids);

    /// `step` is -1 for back and 1 for forward.
    [[nodiscard]] bool canGo(int step) const {
        return m_current + step >= 0 && m_current + step < std::ssize(m_entries);
    }
    void go(int step) { m_current += step; }
    /// Something must have been recorded.
    [[nodiscard]] const Entry& current() const { return m_entries[m_current]; }

private:
    std::vector<Entry> m_entries;
    std::ptrdiff_t m_current = -1;
};

} // namespace netlens::ui
