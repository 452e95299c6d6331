#include "ui/document/history.h"

namespace netlens::ui {

Selection History::Entry::selectionIn(const Hierarchy& hierarchy) const {
    return {element ? element->findIn(hierarchy) : kNone, value};
}

void History::record(const Hierarchy& hierarchy, Selection selection) {
    const Entry entry{hierarchy.graph, ElementRef::of(hierarchy, selection.element), selection.value};
    if (m_current >= 0 && entry.graph == current().graph && (selection.empty() || entry == current())) return;
    ++m_current;
    m_entries.resize(m_current);
    m_entries.push_back(entry);
}

void History::remap(const IdMap& ids) {
    std::vector<Entry> kept;
    std::ptrdiff_t keptCurrent = -1;
    for (std::ptrdiff_t index = 0; ids.related() && index < std::ssize(m_entries); ++index) {
        const Entry& entry = m_entries[index];
        if (entry.graph != kNone && ids.graph(entry.graph) == kNone) continue;
        kept.push_back({ids.graph(entry.graph), ids.elementRef(entry.element), ids.value(entry.value)});
        if (index <= m_current) ++keptCurrent;
    }
    m_entries = std::move(kept);
    m_current = keptCurrent;
}

} // namespace netlens::ui
