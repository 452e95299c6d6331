#include "core/report/tensor_text.h"

#include "core/analysis/tensor/element_reader.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <utility>

namespace netlens {
namespace {

class ElementPrinter {
public:
    explicit ElementPrinter(const Tensor& tensor) : m_reader(tensor), m_shape(tensor.shape) {}

    std::string print() {
        if (m_reader.count() == 0) return "[]";
        visit(0, 0);
        std::string text;
        for (const auto& [before, element] : m_pieces) text += fmt::format("{}{:>{}}", before, element, m_width);
        return text + m_pending;
    }

private:
    static constexpr std::uint64_t kMostElements = 1000;
    static constexpr std::int64_t kEdge = 3;

    void visit(std::size_t axis, std::uint64_t outer) {
        if (axis == m_shape.size()) {
            m_pieces.emplace_back(std::exchange(m_pending, {}), m_reader.texts(outer, 1).front());
            m_width = std::max(m_width, m_pieces.back().second.size());
            return;
        }
        const std::int64_t size = m_shape[axis];
        const bool shortened = m_reader.count() > kMostElements && size > 2 * kEdge;
        m_pending += '[';
        for (std::int64_t i = 0; i < size; ++i) {
            if (i > 0) m_pending += separator(axis, shortened ? 1 : i);
            // Short dimensions are not cut, but many of them can still make more elements than anyone reads.
            if (m_pieces.size() >= 2 * kMostElements) {
                m_pending += "...";
                break;
            }
            if (shortened && i == kEdge) {
                m_pending += "..." + separator(axis, 1);
                i = size - kEdge;
            }
            visit(axis + 1, outer * size + i);
        }
        m_pending += ']';
    }

    [[nodiscard]] std::string separator(std::size_t axis, std::int64_t before) const {
        constexpr std::int64_t kElementsInLine = 8;
        const std::size_t inner = m_shape.size() - axis - 1;
        if (inner == 0 && before % kElementsInLine != 0) return ", ";
        return (inner > 1 ? ",\n\n" : ",\n") + std::string(axis + 1, ' ');
    }

    ElementReader m_reader;
    std::vector<std::int64_t> m_shape;
    std::vector<std::pair<std::string, std::string>> m_pieces; ///< punctuation, then an element
    std::string m_pending;
    std::size_t m_width = 1;
};

} // namespace

std::vector<Figure> describeStatistics(const DType& dtype, const Statistics& statistics) {
    const auto ifAnyFinite = [&](std::string text) { return statistics.finite() == 0 ? "–" : std::move(text); };
    std::vector<Figure> figures{{Text::tr("Minimum"), ifAnyFinite(formatNumber(dtype, statistics.min))},
                                {Text::tr("Maximum"), ifAnyFinite(formatNumber(dtype, statistics.max))},
                                {Text::tr("Mean"), ifAnyFinite(formatEstimate(statistics.mean()))},
                                {Text::tr("Std. deviation"), ifAnyFinite(formatEstimate(statistics.deviation()))},
                                {Text::tr("Elements"), std::to_string(statistics.count)}};
    const auto addCount = [&](std::string label, const Occurrences& kind) {
        if (kind.count == 0) return figures.push_back({std::move(label), "0"});
        const double percent = 100.0 * static_cast<double>(kind.count) / static_cast<double>(statistics.count);
        // Rounding must not make "nearly all" read as "all".
        const double shown = kind.count < statistics.count ? std::min(percent, 99.9) : percent;
        const long tenths = std::lround(shown * 10);
        const std::string share = shown < 0.1 ? "" : " (" + Text::tr("{0}.{1}", tenths / 10, tenths % 10) + "%)";
        figures.push_back({std::move(label), std::to_string(kind.count) + share, kind.first});
    };
    addCount(Text::tr("Zeros"), statistics.zeros);
    addCount("NaN", statistics.nan);
    addCount("Inf", statistics.inf);
    return figures;
}

std::string formatEstimate(double number) {
    return fmt::format("{:.6g}", number);
}

std::string describeIndex(std::span<const std::int64_t> shape, std::uint64_t position) {
    return fmt::format("[{}]", fmt::join(indexAt(shape, position), ", "));
}

std::string describeElements(const Tensor& tensor) {
    return ElementPrinter(tensor).print();
}

} // namespace netlens
