#include "core/analysis/runs/divergence.h"

#include "core/analysis/runs/graph_names.h"
#include "core/analysis/runs/tolerance.h"
#include "core/analysis/tensor/numbers.h"
#include "core/analysis/tensor/views.h"
#include "core/base/error.h"
#include "core/base/threads.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace netlens {
namespace {

using compare::kA;
using compare::kB;

/// A difference below this share of the tolerance is rounding in numbers that have cancelled out, such as a mean of 0.
constexpr double kNegligibleShare = 1e-3;
/// Below this magnitude of a node's inputs, the difference that is negligible shrinks with them.
constexpr double kSmallMagnitude = 0.01;
constexpr std::size_t kMostRunThreads = 16;

/// What was recorded for two values that correspond.
class RecordedPair {
public:
    RecordedPair(const Divergence& runs, compare::Pair values) : m_runs(runs), m_values(values) {}

    [[nodiscard]] const Value& value(std::size_t side) const { return m_runs.models[side]->values[m_values[side]]; }

    /// Quantized codes whose scale is not known can be compared only with other codes. A Boolean mask can be compared
    /// only with integers, because a mask of floats may be an additive one, of 0 and minus infinity.
    [[nodiscard]] bool isComparable() const {
        const bool hasTruths =
            tensor(kA).dtype.encoding == Encoding::Bool || tensor(kB).dtype.encoding == Encoding::Bool;
        return hasTruths ? holdsIntegers(kA) && holdsIntegers(kB) : isCoded(kA) == isCoded(kB) || hasAllScales();
    }
    /// Whether both are indices, sizes or truth values.
    [[nodiscard]] bool isExact() const {
        return holdsIntegers(kA) && holdsIntegers(kB) && !isCoded(kA) && !isCoded(kB);
    }

    [[nodiscard]] Tensor numbers(std::size_t side) const {
        Progress unwatched;
        const Recording& recording = *m_runs.recordings[side];
        Tensor found = realContentOf(*recording.arrays, recording.tensors[m_values[side]], unwatched).elements();
        if (!isCoded(side) || !hasAllScales()) return found;
        const ValueFacts::Scaling scaling = value(side).facts->scaling.value_or(ValueFacts::Scaling());
        found.quantization = Quantization{scaling.scale, scaling.zeroPoint};
        return dequantized(*recording.arrays, found);
    }

private:
    [[nodiscard]] const Tensor& tensor(std::size_t side) const {
        return m_runs.recordings[side]->arrays->tensors[m_runs.recordings[side]->tensors[m_values[side]]];
    }
    [[nodiscard]] bool holdsIntegers(std::size_t side) const {
        return isInteger(tensor(side).dtype) && !tensor(side).quantization;
    }
    /// Whether they are small integers, as the codes of quantized numbers are.
    [[nodiscard]] bool isCoded(std::size_t side) const {
        return holdsIntegers(side) && tensor(side).dtype.encoding != Encoding::Bool && tensor(side).dtype.bits <= 16;
    }
    [[nodiscard]] bool hasAllScales() const {
        return std::ranges::all_of(compare::kSides, [&](std::size_t side) {
            return !isCoded(side) || (value(side).facts != nullptr && value(side).facts->scaling);
        });
    }

    const Divergence& m_runs;
    compare::Pair m_values;
};

class RunComparer {
public:
    RunComparer(Divergence& result, Progress& progress)
        : m_result(result), m_progress(progress), m_order(executionOrder(model(kA), recording(kA).graph)) {}

    void listPairs(const compare::Matching* pairing) {
        std::vector<ValueId> partners(model(kA).values.size(), kNone);
        for (ValueId value = 0; value < partners.size(); ++value) {
            const ValueId partner = pairing != nullptr ? pairing->partner(kA, value) : value;
            if (partner != kNone && isComputed(kA, value) && isComputed(kB, partner))
                partners[model(kA).resolve(value)] = model(kB).resolve(partner);
        }
        const std::array tolerances{
            tolerancesOf(model(kA), recording(kA), m_order),
            tolerancesOf(model(kB), recording(kB), executionOrder(model(kB), recording(kB).graph))};
        const auto add = [&](const std::vector<ValueId>& values) {
            for (const ValueId value : values) {
                const compare::Pair pair{value, partners[value]};
                partners[value] = kNone; // so that it is listed once
                if (pair[kB] == kNone || !RecordedPair(m_result, pair).isComparable()) continue;
                const bool isExact = RecordedPair(m_result, pair).isExact();
                const double tolerance = std::max(tolerances[kA][pair[kA]], tolerances[kB][pair[kB]]);
                m_result.values.push_back({.values = pair, .tolerance = isExact ? 0 : tolerance});
            }
        };
        add(model(kA).graphs[recording(kA).graph].inputs);
        for (const NodeId node : m_order) add(valuesOf(model(kA).nodes[node].outputs));
    }

    void measure() {
        std::vector<ValueError>& values = m_result.values;
        std::atomic<std::size_t> next = 0;
        runOnThreads(std::min(kMostRunThreads, values.size()), [&] {
            for (std::size_t index = next++; index < values.size(); index = next++) {
                m_progress.report(index, values.size());
                measure(values[index]);
            }
        });
    }

    /// Fills in `ValueError::inherited` and `scale`. Both pass unchanged through nodes whose results were not compared.
    void inheritErrors() {
        struct Inherited {
            double error = 0;
            double scale = 0; ///< 0 if no real numbers that it is computed from were compared
        };
        const Model& first = model(kA);
        std::vector<ValueError*> compared(first.values.size());
        std::vector<Inherited> carried(first.values.size());
        const auto passOn = [&](const ValueError& own, double inheritedScale) {
            // Zeros, indices and what has cancelled to rounding errors do not tell how large the numbers are.
            const bool hasScale = own.error.magnitude > 0 && own.tolerance > 0 && own.error.relative <= own.tolerance;
            carried[own.values[kA]] = {
                own.error.relative, hasScale ? std::min(own.error.magnitude / kSmallMagnitude, 1.0) : inheritedScale};
        };
        for (ValueError& each : m_result.values) {
            compared[each.values[kA]] = &each;
            passOn(each, 0);
        }
        for (const NodeId node : m_order) {
            Inherited inherited;
            for (const ValueId input : valuesOf(first.nodes[node].inputs)) {
                const Inherited& read = carried[first.resolve(input)];
                inherited = {std::max(inherited.error, read.error), std::max(inherited.scale, read.scale)};
            }
            for (const ValueId value : valuesOf(first.nodes[node].outputs)) {
                carried[value] = inherited;
                if (compared[value] == nullptr) continue;
                compared[value]->inherited = inherited.error;
                if (inherited.scale > 0) compared[value]->scale = inherited.scale;
                passOn(*compared[value], inherited.scale);
            }
        }
    }

private:
    [[nodiscard]] const Model& model(std::size_t side) const { return *m_result.models[side]; }
    [[nodiscard]] const Recording& recording(std::size_t side) const { return *m_result.recordings[side]; }

    /// Whether the value was recorded, and is no weight or constant.
    [[nodiscard]] bool isComputed(std::size_t side, ValueId value) const {
        return recording(side).tensorOf(model(side), value) != kNone &&
               model(side).values[model(side).resolve(value)].tensor == kNone;
    }

    void measure(ValueError& found) const {
        const RecordedPair pair(m_result, found.values);
        const Tensor a = pair.numbers(kA);
        const Tensor b = pair.numbers(kB);
        // A conversion may hold the same elements in another shape; another version of the same value may not.
        const bool isSameValue = model(kA).format == model(kB).format && pair.value(kA).name == pair.value(kB).name;
        found.otherShapes = isSameValue ? a.shape != b.shape : a.elementCount() != b.elementCount();
        found.error = found.otherShapes ? ArrayError{HUGE_VAL, HUGE_VAL} : measureError(a, b, m_progress);
    }

    Divergence& m_result;
    Progress& m_progress;
    std::vector<NodeId> m_order;
};

} // namespace

bool ValueError::diverges(std::optional<double> chosen) const {
    const double allowed = chosen.value_or(tolerance);
    return error.relative > allowed && error.largest > allowed * kNegligibleShare * scale;
}

std::optional<std::size_t> Divergence::first(std::optional<double> tolerance) const {
    const auto found = std::ranges::find_if(values, [&](const ValueError& each) { return each.diverges(tolerance); });
    return found != values.end() ? std::optional<std::size_t>(found - values.begin()) : std::nullopt;
}

std::vector<std::size_t> Divergence::largestGrowth(std::size_t most) const {
    std::vector<std::size_t> indices(values.size());
    std::iota(indices.begin(), indices.end(), 0);
    std::erase_if(indices, [&](std::size_t index) { return values[index].growth() == 0; });
    std::ranges::stable_sort(indices, std::greater(), [&](std::size_t index) { return values[index].growth(); });
    indices.resize(std::min(indices.size(), most));
    return indices;
}

Str Divergence::nameOf(std::size_t index, std::size_t side) const {
    const Value& value = models[side]->values[values[index].values[side]];
    const Str node = value.producer != kNone ? models[side]->nodes[value.producer].name : Str();
    return node.empty() ? value.name : node;
}

Tensor Divergence::numbersOf(std::size_t index, std::size_t side) const {
    return RecordedPair(*this, values[index].values).numbers(side);
}

bool Divergence::isInput(std::size_t index) const {
    return models[kA]->values[values[index].values[kA]].producer == kNone;
}

Divergence compareRuns(std::array<std::shared_ptr<const Model>, 2> models,
                       std::array<std::shared_ptr<const Recording>, 2> recordings, const compare::Matching* pairing,
                       Progress& progress) {
    Divergence result{std::move(models), std::move(recordings)};
    RunComparer comparer(result, progress);
    comparer.listPairs(pairing);
    // Inputs alone would let any two runs agree.
    if (result.values.empty() || result.isInput(result.values.size() - 1))
        throw Error(Text::tr("No result of a node is recorded in both runs, so they cannot be compared."));
    comparer.measure();
    comparer.inheritErrors();
    return result;
}

} // namespace netlens
