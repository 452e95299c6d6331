#include "core/base/load_budget.h"

#include "core/base/error.h"
#include "core/base/saturate.h"

#include <algorithm>
#include <utility>

namespace netlens {
namespace {

constexpr std::uint64_t kFreeMemory = std::uint64_t{64} << 20U;
/// The JSON of a large exported program, the most repetitive structure there is, shrinks some thirtyfold.
constexpr std::uint64_t kMemoryForEachByte = 128;
constexpr std::uint64_t kFreeWork = std::uint64_t{2} << 30U;
/// Enough to step a few times over weights that are all zero, which deflate shrinks a thousandfold.
constexpr std::uint64_t kWorkForEachByte = 4096;

/// Building an object takes longer than passing over its bytes, and keeps them.
constexpr std::uint64_t kWorkForEachObjectByte = 8;

thread_local LoadBudget* currentBudget = nullptr;

} // namespace

LoadBudget::LoadBudget(std::uint64_t fileSize) : m_outer(std::exchange(currentBudget, this)), m_fileSize(fileSize) {}

LoadBudget::~LoadBudget() {
    currentBudget = m_outer;
}

void LoadBudget::addFile(std::uint64_t size) {
    if (currentBudget != nullptr) currentBudget->m_fileSize += size;
}

void LoadBudget::noteRead(std::uint64_t bytes) {
    if (currentBudget != nullptr) currentBudget->m_read += bytes;
}

void LoadBudget::spendMemory(std::uint64_t bytes) {
    if (currentBudget == nullptr) return;
    currentBudget->m_memory += bytes;
    currentBudget->check();
}

void LoadBudget::spendWork(std::uint64_t bytes) {
    if (currentBudget == nullptr) return;
    currentBudget->m_work = saturatingAdd(currentBudget->m_work, bytes);
    currentBudget->check();
}

void LoadBudget::spendOnObjects(std::uint64_t bytes) {
    spendWork(saturatingMultiply(bytes, kWorkForEachObjectByte));
}

void LoadBudget::check() const {
    const std::uint64_t allowedMemory =
        saturatingAdd(kFreeMemory, saturatingMultiply(kMemoryForEachByte, creditedBytes()));
    if (m_memory > allowedMemory)
        throw Error(Text::tr("The file expands to more than {}, which is the limit for one of its size.",
                             formatBytes(allowedMemory)));
    if (m_work > allowedWork())
        throw Error(Text::tr("The file repeats its own parts more often than the limit for one of its size allows."));
}

std::uint64_t LoadBudget::workSpent() {
    return currentBudget != nullptr ? currentBudget->m_work : 0;
}

bool LoadBudget::isRunningLow() {
    return currentBudget != nullptr && currentBudget->m_work > currentBudget->allowedWork() / 4 * 3;
}

std::uint64_t LoadBudget::creditedBytes() const {
    return std::min(m_read, m_fileSize);
}

std::uint64_t LoadBudget::allowedWork() const {
    return saturatingAdd(kFreeWork, saturatingMultiply(kWorkForEachByte, creditedBytes()));
}

} // namespace netlens
