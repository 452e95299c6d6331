#include "formats/om/memory.h"

#include "core/analysis/memory/lifetimes.h"
#include "core/model/conversion.h"

namespace netlens::om {

void Placements::add(const pb::Op& op, NodeId node, std::span<const ValueId> outputs, const Model& model) {
    const auto place = [&](ValueId value, std::int64_t offset, std::uint64_t size) {
        if (offset >= 0) m_ofNode[node].push_back({value, static_cast<std::uint64_t>(offset), size});
    };
    for (int index = 0; index < std::min<std::int64_t>(op.output_i_size(), std::ssize(outputs)); ++index) {
        const std::int64_t stated = op.output_desc(index).size();
        place(outputs[index], op.output_i(index),
              stated > 0 ? stated : bytesOf(model.typeOf(outputs[index])).value_or(0));
    }
    for (int index = 0; index < std::min(op.workspace_size(), op.workspace_bytes_size()); ++index)
        place(kNone, op.workspace(index), std::max<std::int64_t>(op.workspace_bytes(index), 0));
}

MemoryPlan Placements::plan(GraphId graph, std::uint64_t arenaSize, ModelBuilder& builder) const {
    if (m_ofNode.empty()) return {};
    Lifetimes lifetimes(builder.model());
    const auto allocate = [&](NodeId node) {
        const auto found = m_ofNode.find(node);
        if (found == m_ofNode.end()) return;
        const ValueId input = node != kNone ? firstInputOf(builder.node(node)) : kNone;
        for (const auto& [value, offset, size] : found->second) {
            if (offset > arenaSize || size > arenaSize - offset) continue;
            // A reshape, or a change in place, has its input's address.
            const MemoryPlan::Block* read = lifetimes.blockOf(input);
            if (value != kNone && read != nullptr && read->offset == offset && read->size >= size) {
                lifetimes.share(value, input);
            } else {
                lifetimes.allocate(value, offset, size);
            }
        }
    };
    allocate(kNone);
    for (const NodeId node : builder.graph(graph).nodes) {
        lifetimes.addStep(node);
        allocate(node);
    }
    return std::move(lifetimes).finish(builder.graph(graph), {builder.intern(Text::tr("Working memory")), arenaSize});
}

} // namespace netlens::om
