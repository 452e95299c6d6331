#include "core/analysis/deployment/quantization.h"

#include "core/analysis/deployment/operators.h"
#include "core/analysis/deployment/weight_types.h"
#include "core/analysis/memory/lifetimes.h"
#include "core/base/disjoint_sets.h"
#include "core/base/saturate.h"

namespace netlens {
namespace {

/// How many activations and reshapes may lie between an operator and the quantization of its result.
constexpr int kMostStepsToQuantization = 3;

class TypeSurvey {
public:
    TypeSurvey(const Model& model, GraphId graph)
        : m_model(model), m_nodes(operatorsIn(model, graph)), m_weights(model) {}

    QuantizationSummary run(Progress& progress) && {
        std::vector<NodeId> computing;
        std::map<std::pair<Conversion, bool>, ConversionGroup> conversions;
        for (const NodeId id : m_nodes) {
            progress.checkCancelled();
            const bool ofWeights = m_weights.note(m_model.nodes[id]);
            if (const std::optional<Conversion> conversion = conversionOf(m_model, m_model.nodes[id])) {
                const ConversionGroup blank{*conversion, ofWeights};
                conversions.try_emplace({*conversion, ofWeights}, blank).first->second.nodes.push_back(id);
            } else if (!ofWeights && computes(m_model.nodes[id])) {
                computing.push_back(id);
            }
        }
        // Once a graph is compiled, or has integer kernels, a float operator between two conversions runs in float.
        m_simulates = std::ranges::none_of(computing, [&](NodeId id) {
            const Node& node = m_model.nodes[id];
            return !node.backend.empty() || (categoryOf(node) == Category::Layer && isQuantized(dtypeOf(node)));
        });
        for (const NodeId id : computing) addOperator(id);
        return {byNodeCount(std::move(m_types)), weightTypesOf(m_model, m_nodes), byNodeCount(std::move(conversions)),
                m_hasQuantizedActivations ? floatIslands() : std::vector<std::vector<NodeId>>()};
    }

private:
    [[nodiscard]] Category categoryOf(const Node& node) const { return m_model.operatorOf(node).info.category; }
    [[nodiscard]] const DType& dtypeOf(ValueId value) const { return m_model.typeOf(value).dtype; }

    [[nodiscard]] bool computes(const Node& node) const {
        const Category category = categoryOf(node);
        return firstOutputOf(node) != kNone && node.subgraphs.empty() && category != Category::Bookkeeping &&
               category != Category::Quantization;
    }

    [[nodiscard]] std::vector<ValueId> dataInputsOf(const Node& node) const {
        std::vector<ValueId> inputs;
        for (const Port& port : node.inputs) {
            for (const ValueId value : port.values) {
                if (m_weights.tensorOf(value) == kNone) inputs.push_back(m_model.resolve(value));
            }
        }
        return inputs;
    }

    [[nodiscard]] ValueId firstDataInputOf(const Node& node) const {
        for (const Port& port : node.inputs) {
            for (const ValueId value : port.values) {
                if (m_weights.tensorOf(value) == kNone) return m_model.resolve(value);
            }
        }
        return kNone;
    }

    /// The type that the node computes in. Mostly that is its result's, but it is its input's for a quantized operator
    /// that gives floats or wide integers, and for a float operator that gives no floats, such as a comparison.
    [[nodiscard]] DType dtypeOf(const Node& node) const {
        // What a closed delegate reads and gives does not say what it computes in.
        if (categoryOf(node) == Category::Delegate) return {};
        const DType& result = dtypeOf(firstOutputOf(node));
        const ValueId input = firstDataInputOf(node);
        if (input == kNone) return result;
        const DType& first = dtypeOf(input);
        // Narrow integers that go into a float operator other than a layer are indices, and no quantized numbers.
        const bool selects = isFloatingPoint(result) && categoryOf(node) != Category::Layer;
        if (isQuantized(first) && !selects) return first;
        return isFloatingPoint(first) && !isFloatingPoint(result) ? first : result;
    }

    [[nodiscard]] Str quantizedWeightsOf(const Node& node) const {
        const Tensor* largest = nullptr;
        for (const Port& port : node.inputs) {
            for (const ValueId value : port.values) {
                const TensorId id = m_weights.tensorOf(value);
                if (id != kNone && (largest == nullptr || m_model.tensors[id].elementCount() > largest->elementCount()))
                    largest = &m_model.tensors[id];
            }
        }
        return largest != nullptr && (isQuantized(largest->dtype) || largest->encodedSize) ? largest->dtype.name
                                                                                           : Str();
    }

    /// Whether the node may lie between a simulated operator and the quantization of its result.
    [[nodiscard]] bool passesRoundingOn(const Node& node) const {
        return categoryOf(node) == Category::Activation || categoryOf(node) == Category::Shape;
    }

    [[nodiscard]] bool isQuantizedNext(ValueId value, int steps) const {
        const IdList& readers = m_model.values[value].consumers;
        return !readers.empty() && std::ranges::all_of(readers, [&](NodeId id) {
            const Node& reader = m_model.nodes[id];
            const ValueId result = firstOutputOf(reader);
            if (result == kNone) return false;
            if (categoryOf(reader) == Category::Quantization) return true;
            return steps > 0 && readers.size() == 1 && passesRoundingOn(reader) && isQuantizedNext(result, steps - 1);
        });
    }

    /// The quantized type that `reader` gets a float value in: the one it was dequantized from, or that of the
    /// simulated operator before, if no quantization is expected between the two. Else empty.
    [[nodiscard]] Str roundingOf(ValueId value, const Node& reader) const {
        const NodeId producer = m_model.values[value].producer;
        if (producer == kNone) return {};
        const Node& node = m_model.nodes[producer];
        if (categoryOf(node) == Category::Quantization && firstInputOf(node) != kNone) {
            const DType& stored = dtypeOf(firstInputOf(node));
            return isQuantized(stored) ? stored.name : Str();
        }
        const auto found = m_simulated.find(producer);
        const bool carries = passesRoundingOn(reader) || categoryOf(node) == Category::Shape;
        return found != m_simulated.end() && carries ? found->second : Str();
    }

    /// Empty unless all the floats that the node reads were dequantized, and its result is quantized again.
    [[nodiscard]] Str simulatedTypeOf(const Node& node) const {
        Str dtype;
        for (const ValueId input : dataInputsOf(node)) {
            if (!isFloatingPoint(dtypeOf(input))) continue;
            dtype = roundingOf(input, node);
            if (dtype.empty()) return {};
        }
        const bool staysRounded = categoryOf(node) == Category::Shape;
        return !dtype.empty() && (staysRounded || isQuantizedNext(firstOutputOf(node), kMostStepsToQuantization))
                   ? dtype
                   : Str();
    }

    void addOperator(NodeId id) {
        const Node& node = m_model.nodes[id];
        const DType stored = dtypeOf(node);
        const Str simulated = m_simulates && isFloatingPoint(stored) ? simulatedTypeOf(node) : Str();
        ComputeType type{simulated.empty() ? stored.name : simulated, quantizedWeightsOf(node), !simulated.empty()};
        if (type.weightDType == type.dtype) type.weightDType = {};
        ComputeType& row = m_types.try_emplace({type.dtype, type.weightDType, type.simulated}, type).first->second;
        row.nodes.push_back(id);
        for (const Port& port : node.outputs) {
            for (const ValueId result : port.values) {
                const std::optional<std::uint64_t> bytes = bytesOf(m_model.typeOf(result));
                row.activationBytes = saturatingAdd(row.activationBytes, bytes.value_or(0));
                row.hasUnsizedResults |= !bytes;
            }
        }
        if (type.simulated) {
            m_simulated.emplace(id, simulated);
        } else if (isFloatingPoint(stored)) {
            m_inFloat.push_back(id);
        }
        // With dynamic quantization, every layer gives floats.
        const bool givesIntegers = isQuantized(stored) && !isFloatingPoint(dtypeOf(firstOutputOf(node)));
        m_hasQuantizedActivations |= categoryOf(node) == Category::Layer && (type.simulated || givesIntegers);
    }

    /// The connected sets of `m_inFloat`, without those that only reshape or transpose.
    [[nodiscard]] std::vector<std::vector<NodeId>> floatIslands() const {
        std::vector<bool> inFloat(m_model.nodes.size());
        for (const NodeId id : m_inFloat) inFloat[id] = true;
        DisjointSets sets(m_model.nodes.size());
        for (const NodeId id : m_inFloat) {
            for (const ValueId input : dataInputsOf(m_model.nodes[id])) {
                const NodeId producer = m_model.values[input].producer;
                if (producer != kNone && inFloat[producer]) sets.unite(id, producer);
            }
        }
        std::vector<std::vector<NodeId>> islands;
        std::unordered_map<NodeId, std::size_t> indices;
        for (const NodeId id : m_inFloat) {
            const auto [index, isNew] = indices.try_emplace(sets.leaderOf(id), islands.size());
            if (isNew) islands.emplace_back();
            islands[index->second].push_back(id);
        }
        std::erase_if(islands, [&](const std::vector<NodeId>& island) {
            return std::ranges::all_of(island,
                                       [&](NodeId id) { return categoryOf(m_model.nodes[id]) == Category::Shape; });
        });
        return islands;
    }

    const Model& m_model;
    std::vector<NodeId> m_nodes;
    DerivedWeights m_weights;
    bool m_simulates = false; ///< whether float operators between quantizations stand for quantized ones
    bool m_hasQuantizedActivations = false;
    std::unordered_map<NodeId, Str> m_simulated;
    std::vector<NodeId> m_inFloat;
    std::map<std::tuple<Str, Str, bool>, ComputeType> m_types;
};

} // namespace

QuantizationSummary summarizeQuantization(const Model& model, GraphId graph, Progress& progress) {
    return TypeSurvey(model, graph).run(progress);
}

} // namespace netlens
