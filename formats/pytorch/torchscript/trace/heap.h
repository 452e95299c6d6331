#pragma once

#include "core/base/progress.h"
#include "formats/pytorch/torchscript/syntax/tree.h"

#include <deque>

namespace netlens::torchscript {

/// Bounds the work on one file, since calls and shared data can multiply. Past a limit it throws `Error`.
class StepBudget {
public:
    /// One level of recursion, for as long as it lives.
    class Level {
    public:
        explicit Level(StepBudget& budget);
        ~Level() { --m_budget.m_depth; }
        Level(const Level&) = delete;
        Level& operator=(const Level&) = delete;

    private:
        StepBudget& m_budget;
    };

    explicit StepBudget(Progress& progress) : m_progress(progress) {}
    /// Evaluating one expression is one step. Callers give a rough count of steps for work that takes longer or keeps
    /// memory.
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
    CellId birth = kNone; ///< a cell that was made with it, whose index tells its age
    bool isModule = false;
    /// Whether it is an object of a C++ class that holds packed weights. Its fields are shown in its place: weight,
    /// bias, stride, ...
    bool packed = false;
    Term state; ///< what it was restored from, where that was not a dict of its fields

    bool stored = false; ///< whether the file's module tree or constants hold it; only then has it a path and an owner
    std::string_view path;
    Object* owner = nullptr;
};

/// What some cells hold at the end of a `Heap::Transaction`.
using Changes = std::map<CellId, Term>;

/// Everything that can be assigned to: variables, attributes, and the content of lists and dicts. Keeping them alike
/// lets a branch or loop find all that it changes in one way.
class Heap {
public:
    /// Records the assignments to cells that existed before it, so that they can be taken back. Transactions nest.
    class Transaction {
    public:
        explicit Transaction(Heap& heap);
        /// Restores the cells that were assigned, and returns what they had been changed to. Call it once.
        Changes rollBack();

    private:
        Heap& m_heap;
        std::size_t m_outerFloor;
        std::size_t m_journalStart;
    };

    explicit Heap(Progress& progress) : m_budget(progress) {}
    [[nodiscard]] StepBudget& budget() { return m_budget; }

    /// The first of `count` unset cells in a row.
    CellId addCells(std::size_t count);
    [[nodiscard]] Term get(CellId cell) const { return m_cells[cell].content; }
    /// The cell's content as it was at the end of the transaction that gave `changes`.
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

    StepBudget m_budget;
    std::deque<Cell> m_cells;
    std::deque<Object> m_objects;
    std::vector<std::pair<CellId, Term>> m_journal; ///< old contents
    std::size_t m_floor = 0;                        ///< cells born before this are older than the innermost transaction
};

} // namespace netlens::torchscript
