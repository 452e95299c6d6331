#pragma once

#include "core/base/error.h"

#include <atomic>
#include <cstdint>

namespace netlens {

/// Shared between a long task, which reports, and its owner on another thread, which polls and may cancel.
class Progress {
public:
    /// Throws `Cancelled` once `cancel` was called, so a loop that reports can always be stopped.
    void report(std::uint64_t done, std::uint64_t total) {
        checkCancelled();
        m_fraction.store(total == 0 ? 0 : static_cast<float>(done) / static_cast<float>(total),
                         std::memory_order_relaxed);
    }
    void checkCancelled() const {
        if (cancelled()) throw Cancelled();
    }

    void cancel() { m_cancelled.store(true, std::memory_order_relaxed); }
    [[nodiscard]] bool cancelled() const { return m_cancelled.load(std::memory_order_relaxed); }
    [[nodiscard]] float fraction() const { return m_fraction.load(std::memory_order_relaxed); }

private:
    std::atomic<float> m_fraction = 0;
    std::atomic<bool> m_cancelled = false;
};

} // namespace netlens
