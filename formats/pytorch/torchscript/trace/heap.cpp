#include "formats/pytorch/torchscript/trace/heap.h"

#include "core/base/limits.h"
#include "core/base/load_budget.h"

namespace netlens::torchscript {

StepBudget::Level::Level(StepBudget& budget) : m_budget(budget) {
    // A call or a branch takes a few levels.
    constexpr int kDeepest = 4 * limits::kNesting;
    budget.spend(1);
    limits::checkNesting(budget.m_depth + 1, kDeepest);
    ++budget.m_depth;
}

void StepBudget::spend(std::uint64_t steps) {
    constexpr std::uint64_t kMostSteps = 50'000'000;
    m_progress.checkCancelled();
    // A package may hold any number of modules, each with a budget of its own.
    LoadBudget::spendWork(32 * steps);
    m_spent += steps;
    if (m_spent > kMostSteps)
        throw Error(Text::tr("Following the model's code takes more than {} steps, which is the limit.", kMostSteps));
}

Heap::Transaction::Transaction(Heap& heap)
    : m_heap(heap), m_outerFloor(std::exchange(heap.m_floor, heap.m_cells.size())),
      m_journalStart(heap.m_journal.size()) {}

Changes Heap::Transaction::rollBack() {
    Changes changes;
    for (auto& journal = m_heap.m_journal; journal.size() > m_journalStart; journal.pop_back()) {
        auto& [cell, old] = journal.back();
        changes.try_emplace(cell, std::exchange(m_heap.m_cells[cell].content, std::move(old)));
    }
    m_heap.m_floor = m_outerFloor;
    return changes;
}

CellId Heap::addCells(std::size_t count) {
    m_budget.spend(2 * count);
    const auto first = static_cast<CellId>(m_cells.size());
    for (CellId cell = first; cell < first + count; ++cell) m_cells.push_back({.birth = cell});
    return first;
}

Term Heap::get(CellId cell, const Changes& changes) const {
    const Term* changed = lookUp(changes, cell);
    return changed != nullptr ? *changed : get(cell);
}

void Heap::set(CellId cell, Term term) {
    m_budget.spend(1);
    Cell& target = m_cells[cell];
    if (target.content == term) return;
    if (target.birth < m_floor) m_journal.emplace_back(cell, std::move(target.content));
    target.content = std::move(term);
}

void Heap::apply(const Changes& changes) {
    for (const auto& [cell, term] : changes) set(cell, term);
}

Term Heap::makeMutable(Term content) {
    const CellId cell = addCells(1);
    set(cell, std::move(content));
    return Mutable{cell};
}

Term Heap::makeContainer(Sequence::Kind kind, Terms items) {
    m_budget.spend(items.size());
    Term sequence = makeSequence(kind, std::move(items));
    return kind == Sequence::Kind::Tuple ? sequence : makeMutable(std::move(sequence));
}

Term Heap::contentOf(const Term& term, const Changes& changes) const {
    return term.is<Mutable>() ? get(term.as<Mutable>()->cell, changes) : term;
}

Terms Heap::itemsOf(const Term& term) {
    const Term content = contentOf(term);
    if (content.sequence() == nullptr) return {};
    m_budget.spend(content.sequence()->items.size());
    return content.sequence()->items;
}

Object& Heap::addObject(std::string_view className, const Class* type) {
    m_budget.spend(10);
    const bool isModule = type != nullptr && type->kind == Class::Kind::Module;
    return m_objects.emplace_back(
        Object{.className = className, .type = type, .birth = addCells(1), .isModule = isModule});
}

CellId Heap::fieldOf(Object& object, std::string_view name) {
    const auto [entry, added] = object.cellsByName.try_emplace(name);
    if (added) {
        entry->second = addCells(1);
        m_cells.back().birth = object.birth;
        object.fields.push_back({name, entry->second});
    }
    return entry->second;
}

Term Heap::getField(const Object& object, std::string_view name) const {
    const CellId* cell = lookUp(object.cellsByName, name);
    return cell != nullptr ? get(*cell) : Term();
}

} // namespace netlens::torchscript
