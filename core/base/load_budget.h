#pragma once

#include <cstdint>

namespace netlens {

/// Keeps the cost of opening a file in proportion to its size, however its parts are compressed, nested or shared.
/// While one lives, what its thread spends is charged to it; with none, spending is free. So the code that inflates,
/// copies or hashes pays in one place for every reader, and reading weights later costs nothing.
class LoadBudget {
public:
    explicit LoadBudget(std::uint64_t fileSize);
    ~LoadBudget();
    LoadBudget(const LoadBudget&) = delete;
    LoadBudget& operator=(const LoadBudget&) = delete;

    /// A further file of the model raises the budget.
    static void addFile(std::uint64_t size);

    // These throw `Error` once the budget is overdrawn.

    /// For bytes that the file does not hold as they are: inflated structure, and new text.
    static void spendMemory(std::uint64_t bytes);
    /// For bytes that are passed over and not kept.
    static void spendWork(std::uint64_t bytes);
    /// For the end of a load, since a reader may have turned the `Error` into a warning.
    void check() const;

private:
    LoadBudget* m_outer;
    std::uint64_t m_fileSize;
    std::uint64_t m_memory = 0;
    std::uint64_t m_work = 0;
};

} // namespace netlens
