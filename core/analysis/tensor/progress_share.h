#pragma once

#include "core/base/progress.h"

namespace netlens {

/// One step's share of a task's progress. A `Progress` converts to the whole of itself.
class ProgressShare {
public:
    ProgressShare(Progress& progress) : m_progress(progress) {}

    /// The part of this share between two fractions of it.
    [[nodiscard]] ProgressShare part(double from, double to) const {
        ProgressShare share = *this;
        share.m_start += from * m_length;
        share.m_length *= to - from;
        return share;
    }

    /// Throws `Cancelled`, as `Progress::report` does.
    void report(std::uint64_t done, std::uint64_t total) const {
        constexpr std::uint64_t kSteps = 10000;
        const double fraction = total == 0 ? 0 : static_cast<double>(done) / static_cast<double>(total);
        m_progress.report(static_cast<std::uint64_t>((m_start + fraction * m_length) * kSteps), kSteps);
    }

private:
    Progress& m_progress;
    double m_start = 0;
    double m_length = 1;
};

} // namespace netlens
