#pragma once

#include <cstdint>

namespace netlens {

/// Keeps the cost of opening a file in proportion to its structure, however its parts are compressed, nested or shared.
/// The static functions charge the budget that exists on the calling thread, and do nothing if there is none. So the
/// shared code that inflates, copies or hashes charges for every reader, and reading weights after a load is free.
///
/// The budget grows with each byte that is read, up to the size of the model's files. Weights are not read, and so do
/// not raise it.
class LoadBudget {
public:
    explicit LoadBudget(std::uint64_t fileSize);
    ~LoadBudget();
    LoadBudget(const LoadBudget&) = delete;
    LoadBudget& operator=(const LoadBudget&) = delete;

    /// Adds the size of a further file of the model.
    static void addFile(std::uint64_t size);
    /// Raises the budget for bytes that were read from the model's files.
    static void noteRead(std::uint64_t bytes);

    // These throw `Error` once the budget is overdrawn.

    /// For bytes that the file does not hold as they are: inflated structure, and new text.
    static void spendMemory(std::uint64_t bytes);
    /// For bytes that are passed over and not kept.
    static void spendWork(std::uint64_t bytes);
    /// For the bytes of objects that are built from parts which the file may use any number of times.
    static void spendOnObjects(std::uint64_t bytes);
    /// Call it at the end of a load, since a reader may have turned an earlier `Error` into a warning.
    void check() const;

    /// The total that `spendWork` and `spendOnObjects` have charged so far.
    [[nodiscard]] static std::uint64_t workSpent();
    /// Whether a reader should leave out what is optional, so that it can still finish.
    [[nodiscard]] static bool isRunningLow();

private:
    [[nodiscard]] std::uint64_t creditedBytes() const;
    [[nodiscard]] std::uint64_t allowedWork() const;

    LoadBudget* m_outer;
    std::uint64_t m_fileSize;
    std::uint64_t m_read = 0;
    std::uint64_t m_memory = 0;
    std::uint64_t m_work = 0;
};

} // namespace netlens
