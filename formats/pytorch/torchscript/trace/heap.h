#pragma once

#include "core/base/progress.h"
#include "formats/pytorch/torchscript/syntax/tree.h"

#include <deque>

namespace netlens::torchscript {

/// Bounds the work on one file, since calls and shared data can multiply. Past a limit it throws `Error`.
class Budget {
public:
    /// One level of recursion, for as long as it lives.
    class Level {
    public:
        explicit Level(Budget& budget);
        ~Level() { --m_budget.m_depth; }
        Level(const Level&) = delete;
        Level& operator=(const Level&) = delete;

    private:
        Budget& m_budget;
    };

    explicit Budget(Progress& progress) : m_progress(progress) {}
    void spend(std::uint64_t steps);

private:
    Progress& m_progress;
    std::uint64_t m_spent = 0;
    int m_depth = 0;
};

/// A module, or an instance of another class.
struct Object {
    struct Field {
        std::string_view name;
        CellId cell = kNone;
    };

    std::string_view className;  ///< qualified
    const Class* type = nullptr; ///< null if the file has no code for it
    std::vector<Field> fields;   ///< in the order of first use, which is that of bytecode's slots
    std::map<std::string_view, CellId> cellsByName;
    CellId birth = kNone;
    bool isModule = false;
    /// Weights in a C++ class's own layout. Its fields are shown in its place: weight, bias, stride, ...
    bool packed = false;
    Term state; ///< what it was restored from, where that was not a dict of its fields

    bool stored = false; ///< whether the file's module tree or constants hold it; if so, where:
    std::string_view path;
    Object* owner = nullptr;
};

/// What some cells hold at the end of a `Heap::Trial`.
using Changes = std::map<CellId, Term>;

/// Everything that can be assigned to: variables, attributes, and the content of lists and dicts. Keeping them alike
/// lets a branch or loop find all that it changes in one way.
class Heap {
public:
    /// Notes assignments to what existed before it, to take them back. Trials nest.
    class Trial {
    public:
        explicit Trial(Heap& heap);
        /// Call once. Returns what the cells held before it took them back.
        Changes undo();

    private:
        Heap& m_heap;
        std::size_t m_outerFloor;
        std::size_t m_journalStart;
    };

    explicit Heap(Progress& progress) : m_budget(progress) {}
    [[nodiscard]] Budget& budget() { return m_budget; }

    /// The first of `count` unset cells in a row.
    CellId addCells(std::size_t count);
    [[nodiscard]] Term get(CellId cell) const { return m_cells[cell].content; }
    /// As it was at the end of the trial that gave `changes`.
    [[nodiscard]] Term get(CellId cell, const Changes& changes) const;
    void set(CellId cell, Term term);
    void apply(const Changes& changes);

    [[nodiscard]] Term makeMutable(Term content);
    /// A tuple, or a new list or dict.
    [[nodiscard]] Term makeContainer(Sequence::Kind kind, Terms items);
    /// What a `Mutable` holds; any other term as it is.
    [[nodiscard]] Term contentOf(const Term& term, const Changes& changes = {}) const;
    /// The items of a known list or tuple, or a dict's keys and values in turn; none for any other term.
    [[nodiscard]] Terms itemsOf(const Term& term);

    Object& addObject(std::string_view className, const Class* type);
    /// Adds the field, unset, if it is new.
    CellId fieldOf(Object& object, std::string_view name);
    void setField(Object& object, std::string_view name, Term term) { set(fieldOf(object, name), std::move(term)); }
    [[nodiscard]] Term getField(const Object& object, std::string_view name) const;

private:
    struct Cell {
        Term content;
        CellId birth = 0; ///< its own index, but for a field, which is as old as its object
    };

    Budget m_budget;
    std::deque<Cell> m_cells;
    std::deque<Object> m_objects;
    std::vector<std::pair<CellId, Term>> m_journal; ///< old contents
    std::size_t m_floor = 0;                        ///< cells born before this are older than the innermost trial
};

} // namespace netlens::torchscript
