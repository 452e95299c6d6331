#pragma once

#include "core/analysis/compare/comparison.h"

#include <algorithm>
#include <cmath>

namespace netlens::compare {

/// Measures two lists of numbers against each other, a block at a time.
class Distance {
public:
    void add(std::span<const double> a, std::span<const double> b) {
        // Sums of a block first, so that small terms are not lost in a large total.
        Distance block;
        for (std::size_t i = 0; i < a.size(); ++i) {
            const double gap = std::abs(b[i] - a[i]);
            if (!std::isfinite(gap)) {
                if (a[i] == b[i] || (std::isnan(a[i]) && std::isnan(b[i]))) continue;
                ++block.m_differing;
                block.m_largest = HUGE_VAL;
                m_nans[kA] += std::isnan(a[i]) ? 1 : 0;
                m_nans[kB] += std::isnan(b[i]) ? 1 : 0;
                continue;
            }
            block.m_differing += gap != 0 ? 1 : 0;
            block.m_largest = std::max(block.m_largest, gap);
            block.m_aa += a[i] * a[i];
            block.m_bb += b[i] * b[i];
            block.m_ab += a[i] * b[i];
            block.m_gaps += gap * gap;
        }
        m_differing += block.m_differing;
        m_largest = std::max(m_largest, block.m_largest);
        m_aa += block.m_aa;
        m_bb += block.m_bb;
        m_ab += block.m_ab;
        m_gaps += block.m_gaps;
    }

    [[nodiscard]] WeightFigures figures() const {
        return {m_differing, m_largest, m_gaps == 0 ? 0 : std::sqrt(m_gaps / m_aa),
                std::clamp(m_ab / (std::sqrt(m_aa) * std::sqrt(m_bb)), -1.0, 1.0), m_nans};
    }

    /// ‖B‖ / ‖A‖
    [[nodiscard]] double ratio() const { return std::sqrt(m_bb / m_aa); }

private:
    std::uint64_t m_differing = 0;
    std::array<std::uint64_t, 2> m_nans{};
    double m_largest = 0;
    double m_aa = 0;
    double m_bb = 0;
    double m_ab = 0;
    double m_gaps = 0;
};

} // namespace netlens::compare
