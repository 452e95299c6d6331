// The part of constant.h that reads elements.

#include "core/analysis/tensor/element_reader.h"
#include "core/analysis/tensor/tiling.h"
#include "core/analysis/tensor/views.h"
#include "core/analysis/terms/constant.h"
#include "core/analysis/terms/scalar_functions.h"

#include <algorithm>
#include <cstring>

namespace netlens::terms {
namespace {

/// How far rounding to a type can move a number: by this share of it, or by this much near zero.
struct Precision {
    double share = 0;
    double least = 0;
};

/// Some converters cut a number to 16 bits, and do not round it.
Precision precisionOf(const DType& dtype) {
    if (isInteger(dtype)) return {};
    if (dtype.bits >= 32) return {kRounding};
    switch (dtype.encoding) {
    case Encoding::Float: return {0x1p-10, 0x1p-24};
    case Encoding::BFloat16: return {0x1p-7};
    case Encoding::Float8E4M3Fn:
    case Encoding::Float8E4M3Fnuz: return {0x1p-4, 0x1p-10};
    case Encoding::Float4E2M1: return {0x1p-2, 0x1p-2};
    default: return {0x1p-3, 0x1p-17};
    }
}

/// The operands of an expression, as its view shows them. Nothing if strides cannot describe that.
std::optional<std::vector<Constant>> viewedOperands(const Constant& constant) {
    std::vector<Constant> operands;
    for (const Constant& operand : constant.elements->operands) {
        std::optional<View> view = compose(operand.view, constant.view);
        if (!view) return std::nullopt;
        operands.push_back({operand.elements, std::move(*view)});
    }
    return operands;
}

/// Numbers of this many elements stay in the processor's cache.
constexpr std::int64_t kBlock = 1024;

/// A run of a constant's elements. It reads the stored ones at once, and works out numbers when they are asked for.
class Range {
public:
    /// With a `tile`, `first` and `count` refer to that view of the constant.
    Range(const Constant& constant, const View* tile, std::int64_t first, std::int64_t count)
        : m_constant(constant), m_first(first) {
        if (constant.elements->origin.unreadable) throw shapes::Undecided();
        for (const Constant& operand : viewedOperands(constant).value_or(std::vector<Constant>()))
            m_operands.emplace_back(operand, tile, first, count);
        if (!m_operands.empty()) return;
        if (tile != nullptr) {
            std::optional<View> view = compose(constant.view, *tile);
            if (!view) throw shapes::Undecided();
            m_constant.view = std::move(*view);
        }
        if (constant.elements->kind != Elements::Kind::Stored) return;
        const ElementReader reader(tensorOf(m_constant));
        m_bytes.resize(count * reader.width());
        reader.read(first, m_bytes);
    }

    /// Empty unless the constant is a stored tensor.
    [[nodiscard]] const std::vector<char>& bytes() const { return m_bytes; }

    /// `at` counts from the start of the run. The result is valid until the next call.
    std::span<const Approximate> numbers(std::int64_t at, std::int64_t count) {
        m_numbers.resize(count);
        if (m_constant.elements->kind == Elements::Kind::Stored) {
            decode(at);
        } else if (!m_operands.empty()) {
            compute(at);
        } else {
            const Numbers& all = table();
            std::ranges::transform(m_constant.view.positions(m_first + at, count), m_numbers.begin(),
                                   [&](std::int64_t position) { return all[position]; });
        }
        return m_numbers;
    }

private:
    void decode(std::int64_t at) {
        const DType& dtype = m_constant.elements->tensor.dtype;
        const Precision precision = precisionOf(dtype);
        m_decoded.resize(m_numbers.size());
        decodeNumbers(dtype, m_bytes.data() + at * elementWidth(dtype), m_decoded);
        std::ranges::transform(m_decoded, m_numbers.begin(), [precision](double x) {
            return Approximate{x, std::isfinite(x) ? std::max(std::abs(x) * precision.share, precision.least) : 0};
        });
    }

    void compute(std::int64_t first) {
        const Elements& elements = *m_constant.elements;
        std::array<std::span<const Approximate>, 3> inputs;
        for (std::size_t operand = 0; operand < inputs.size(); ++operand)
            inputs[operand] =
                operand < m_operands.size() ? m_operands[operand].numbers(first, std::ssize(m_numbers)) : inputs[0];
        const auto& [x, y, z] = inputs;
        for (std::size_t at = 0; at < m_numbers.size(); ++at) {
            // A floating-point code has a bound of its own. An integer code stands for all within half a step.
            m_numbers[at] = elements.kind == Elements::Kind::Dequantized
                                ? Approximate{x[at].value - y[at].value, x[at].bound == 0 ? 0.5 : x[at].bound} * z[at]
                                : evaluate(elements.function, {x[at], y[at], z[at]}, elements.integral);
        }
    }

    [[nodiscard]] const Numbers& table() const {
        const Elements& elements = *m_constant.elements;
        if (elements.kind == Elements::Kind::Table) return elements.table;
        std::call_once(elements.tabulated, [&] {
            const View all = View::whole({elements.operands[0].view.count()});
            elements.table = shapes::ifKnown([&] { return readAll({m_constant.elements, all}); }).value_or(Numbers());
        });
        if (elements.table.empty()) throw shapes::Undecided();
        return elements.table;
    }

    Constant m_constant;
    std::int64_t m_first;
    std::vector<char> m_bytes;
    std::vector<double> m_decoded;
    std::vector<Range> m_operands;
    Numbers m_numbers;
};

/// Gives `visit` the same part of both constants and its size, for as long as it returns true, and says whether it
/// always did. The parts are tiles if the weights that the constants read have axes in common.
bool visitParts(const std::array<Constant, 2>& constants, const Progress& progress,
                const std::function<bool(std::array<Range, 2>&, std::int64_t)>& visit) {
    constexpr std::int64_t kChunk = std::int64_t{1} << 21U;
    const auto visitPart = [&](const View* tile, std::int64_t first, std::int64_t count) {
        progress.checkCancelled();
        std::array ranges{Range(constants[0], tile, first, count), Range(constants[1], tile, first, count)};
        return visit(ranges, count);
    };
    const std::int64_t total = constants[0].view.count();
    if (total <= kChunk) return visitPart(nullptr, 0, total);

    std::vector<Constant> leaves = leavesOf(constants[0]);
    std::ranges::move(leavesOf(constants[1]), std::back_inserter(leaves));
    std::vector<View> views;
    views.reserve(leaves.size());
    for (const Constant& leaf : leaves) views.push_back(leaf.view);
    const CommonRuns common = commonRuns(views).value_or(CommonRuns());
    std::vector<Tensor> weights;
    for (std::size_t leaf = 0; leaf < common.strides.size(); ++leaf) {
        if (leaves[leaf].elements->kind != Elements::Kind::Stored) continue;
        Tensor& weight = weights.emplace_back(tensorOf(leaves[leaf]));
        weight.shape = common.sizes;
        weight.strides = common.strides[leaf];
    }
    if (weights.empty()) {
        for (std::int64_t first = 0; first < total; first += kChunk) {
            if (!visitPart(nullptr, first, std::min(kChunk, total - first))) return false;
        }
        return true;
    }
    const Tiling tiling(weights, Tiling::Order::Any);
    for (std::uint64_t index = 0; index < tiling.count(); ++index) {
        const View tile = viewOf(tiling.tileOf({.shape = common.sizes}, index));
        if (!visitPart(&tile, 0, tile.count())) return false;
    }
    return true;
}

} // namespace

std::vector<Constant> leavesOf(const Constant& constant) {
    const std::optional<std::vector<Constant>> operands = viewedOperands(constant);
    if (!operands || operands->empty()) return {constant};
    std::vector<Constant> leaves;
    for (const Constant& operand : *operands) std::ranges::move(leavesOf(operand), std::back_inserter(leaves));
    return leaves;
}

View distinctPositions(std::span<const Constant> constants) {
    std::vector<View> views;
    const auto repeats = [](const View::Run& run) { return run.stride == 0; };
    for (const Constant& constant : constants) {
        for (Constant& leaf : leavesOf(constant)) {
            if (std::ranges::none_of(leaf.view.runs, repeats)) return View::whole({constant.view.count()});
            views.push_back(std::move(leaf.view));
        }
    }
    // Each run that is kept gets its stride in the constants' own row-major order.
    std::int64_t stride = constants[0].view.count();
    const std::optional<CommonRuns> common = commonRuns(views);
    if (!common) return View::whole({stride});
    std::vector<View::Run> runs;
    std::int64_t count = 1;
    for (std::size_t run = 0; run < common->sizes.size(); ++run) {
        stride /= common->sizes[run];
        if (std::ranges::all_of(common->strides, [&](const Extents& strides) { return strides[run] == 0; })) continue;
        runs.push_back({common->sizes[run], stride});
        count *= common->sizes[run];
    }
    return View::strided({count}, runs);
}

Numbers read(const Constant& constant, std::int64_t first, std::int64_t count) {
    if (count == 0) return {};
    Range range(constant, nullptr, first, count);
    Numbers numbers;
    numbers.reserve(count);
    for (std::int64_t at = 0; at < count; at += kBlock)
        std::ranges::copy(range.numbers(at, std::min(kBlock, count - at)), std::back_inserter(numbers));
    return numbers;
}

Numbers readAll(const Constant& constant) {
    if (constant.view.count() > kLargestTable) throw shapes::Undecided();
    return read(constant, 0, constant.view.count());
}

std::optional<Approximate> scalarOf(const Constant& constant) {
    if (constant.elements->origin.unreadable || distinctPositions({&constant, 1}).count() != 1) return std::nullopt;
    return read(constant, 0, 1)[0];
}

void readTogether(const std::array<Constant, 2>& constants, const Progress& progress,
                  const std::function<void(std::span<const Approximate>, std::span<const Approximate>)>& visit) {
    visitParts(constants, progress, [&](std::array<Range, 2>& ranges, std::int64_t count) {
        for (std::int64_t at = 0; at < count; at += kBlock) {
            progress.checkCancelled();
            const std::int64_t some = std::min(kBlock, count - at);
            visit(ranges[0].numbers(at, some), ranges[1].numbers(at, some));
        }
        return true;
    });
}

bool haveEqualBytes(const std::array<Constant, 2>& constants, const Progress& progress) {
    return visitParts(constants, progress, [](std::array<Range, 2>& ranges, std::int64_t) {
        return ranges[0].bytes() == ranges[1].bytes();
    });
}

Tensor realTensorOf(const Constant& constant) {
    return computedTensor(
        dtypeNamed("float64"), constant.view.shape, [constant](std::uint64_t first, std::span<char> out) {
            char* next = out.data();
            for (const Approximate& number : read(constant, static_cast<std::int64_t>(first), std::ssize(out) / 8)) {
                std::memcpy(next, &number.value, sizeof number.value);
                next += sizeof number.value;
            }
        });
}

View viewOf(const Tensor& tensor) {
    std::vector<View::Run> runs;
    for (const std::int64_t stride : stridesOf(tensor)) runs.push_back({tensor.shape[runs.size()], stride});
    return View::strided(tensor.shape, runs, tensor.offset);
}

Tensor tensorOf(const Constant& constant) {
    Tensor tensor = constant.elements->tensor;
    tensor.offset = constant.view.offset;
    for (const View::Run& run : constant.view.runs) {
        tensor.shape.push_back(run.size);
        tensor.strides.push_back(run.stride);
    }
    return tensor;
}

} // namespace netlens::terms
