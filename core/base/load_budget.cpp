#include "core/base/load_budget.h"

#include "core/base/error.h"

#include <utility>

namespace netlens {
namespace {

constexpr std::uint64_t kFreeMemory = std::uint64_t{64} << 20U;
/// The JSON of a large exported program, the most repetitive structure there is, shrinks some thirtyfold.
constexpr std::uint64_t kMemoryForEachByte = 128;
constexpr std::uint64_t kFreeWork = std::uint64_t{2} << 30U;
/// Enough to step a few times over weights that are all zero, which deflate shrinks a thousandfold.
constexpr std::uint64_t kWorkForEachByte = 4096;

thread_local LoadBudget* currentBudget = nullptr;

} // namespace

LoadBudget::LoadBudget(std::uint64_t fileSize) : m_outer(std::exchange(currentBudget, this)), m_fileSize(fileSize) {}

LoadBudget::~LoadBudget() {
    currentBudget = m_outer;
}

void LoadBudget::addFile(std::uint64_t size) {
    if (currentBudget != nullptr) currentBudget->m_fileSize += size;
}

void LoadBudget::spendMemory(std::uint64_t bytes) {
    if (currentBudget == nullptr) return;
    currentBudget->m_memory += bytes;
    currentBudget->check();
}

void LoadBudget::spendWork(std::uint64_t bytes) {
    if (currentBudget == nullptr) return;
    currentBudget->m_work += bytes;
    currentBudget->check();
}

void LoadBudget::check() const {
    if (m_memory > kFreeMemory && (m_memory - kFreeMemory) / kMemoryForEachByte > m_fileSize) {
        throw Error(Text::tr("The file expands to more than {}, which is the limit for one of its size.",
                             formatBytes(kFreeMemory + kMemoryForEachByte * m_fileSize)));
    }
    if (m_work > kFreeWork && (m_work - kFreeWork) / kWorkForEachByte > m_fileSize)
        throw Error(Text::tr("The file is damaged: it repeats its own parts far more often than any model does."));
}

} // namespace netlens
