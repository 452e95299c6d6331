#include "core/report/deployment_report.h"

#include <array>

namespace netlens {
namespace {

class DeploymentWriter {
public:
    DeploymentWriter(JsonWriter& json, const Model& model) : m_json(json), m_model(model) {}

    void write(const Deployment& deployment) {
        rows("backends", deployment.backends.backends);
        rows("fallbacks", deployment.backends.fallbacks);
        rows("operator_types", deployment.types.operators);
        rows("weight_types", deployment.types.weights);
        rows("float_islands", deployment.types.floatIslands);
        rows("conversions", deployment.types.conversions);
        rows("fusions", deployment.fusions);
        const MemoryUse& memory = deployment.memory;
        m_json.key("peaks").array([&] {
            for (std::uint32_t arena = 0; arena < memory.arenas.size(); ++arena) {
                if (memory.arenas[arena].peakBytes > 0) m_json.object([&] { peakMembers(memory, arena); });
            }
        });
    }

private:
    template <typename Row>
    void rows(std::string_view key, const std::vector<Row>& all) {
        const auto row = [&](const Row& each) { members(each); };
        m_json.key(key).arrayOfObjects(all, row, kLinePerItem);
    }

    template <typename Texts>
    void texts(std::string_view key, const Texts& all) {
        m_json.key(key).arrayOf(all, [&](std::string_view text) { m_json.string(text); });
    }

    void members(const std::vector<NodeId>& nodes) {
        m_json.key("nodes").arrayOf(nodes, [&](NodeId node) { m_json.string(m_model.nodes[node].name); });
    }

    void members(const BackendShare& share) {
        m_json.key("backend").string(share.backend);
        members(share.nodes);
    }

    void members(const Fallback& fallback) {
        constexpr std::array kFindings{"no_such_operator", "differs", "like_delegated", "none_delegated", "unreadable"};
        m_json.key("op").string(fallback.op);
        m_json.key("finding").string(kFindings[static_cast<std::size_t>(fallback.finding)]);
        m_json.key("differences").arrayOfObjects(fallback.differences, [&](const Fallback::Difference& difference) {
            m_json.key("trait").string(difference.trait);
            m_json.key("value").string(difference.value);
            texts("delegated", difference.delegated);
        });
        members(fallback.nodes);
    }

    void members(const ComputeType& type) {
        m_json.optionalString("dtype", type.dtype);
        m_json.optionalString("weight_dtype", type.weightDType);
        if (type.simulated) m_json.key("simulated").boolean(true);
        m_json.key("activation_bytes").number(type.activationBytes);
        if (type.hasUnsizedResults) m_json.key("activation_bytes_bound").string("lower");
        members(type.nodes);
    }

    void members(const WeightType& type) {
        constexpr std::array kSchemes{"", "per_tensor", "per_channel", "per_group", "parameters"};
        m_json.optionalString("dtype", type.dtype);
        m_json.optionalString("scheme", kSchemes[static_cast<std::size_t>(type.scheme)]);
        if (type.groupSize > 0) m_json.key("group_size").number(type.groupSize);
        m_json.key("tensors").number(type.tensors.size());
        m_json.key("bytes").number(type.bytes);
        members(type.nodes);
    }

    void members(const ConversionGroup& group) {
        m_json.optionalString("from_dtype", group.conversion.fromDType);
        m_json.optionalString("to_dtype", group.conversion.toDType);
        m_json.optionalString("from_layout", group.conversion.fromLayout);
        m_json.optionalString("to_layout", group.conversion.toLayout);
        if (group.ofWeights) m_json.key("of_weights").boolean(true);
        members(group.nodes);
    }

    void members(const FusionGroup& group) {
        texts("ops", group.operators);
        members(group.nodes);
    }

    void peakMembers(const MemoryUse& memory, std::uint32_t arena) {
        const ArenaUse& use = memory.arenas[arena];
        if (!memory.estimated) m_json.key("arena").number(arena);
        m_json.key("bytes").number(use.peakBytes);
        m_json.key("estimated").boolean(memory.estimated);
        if (memory.unsized > 0) m_json.key("unsized_values").number(memory.unsized);
        if (const NodeId node = memory.plan.steps[use.peakStep]; node != kNone)
            m_json.key("node").string(m_model.nodes[node].name);
        m_json.key("alive").array([&] {
            for (const PeakShare& share : aliveAtPeak(m_model, memory.plan, use)) {
                for (const std::uint32_t index : share.blocks)
                    m_json.object([&] { members(memory.plan.blocks[index]); });
            }
        });
    }

    void members(const MemoryPlan::Block& block) {
        if (block.value != kNone) m_json.key("value").string(m_model.values[block.value].name);
        m_json.key("size").number(block.size);
    }

    JsonWriter& m_json;
    const Model& m_model;
};

} // namespace

void writeDeployment(JsonWriter& json, const Model& model, GraphId graph) {
    Progress progress;
    const Deployment deployment = deploymentOf(model, graph, progress);
    json.object([&] { DeploymentWriter(json, model).write(deployment); }, kLinePerItem);
}

} // namespace netlens
