#pragma once

#include "core/analysis/runs/run_format.h"
#include "etdump_generated.h"
#include "formats/common/flatbuffer/flatbuffer.h"

namespace netlens::etdump {

/// The verified flatbuffer of an ETDump.
class Dump {
public:
    /// Throws `Error`.
    explicit Dump(const Bytes& file);

    /// The blocks of events: one for loading, and one for each execution.
    [[nodiscard]] auto runs() const { return flat::Items(m_root->runs()); }

private:
    flat::Buffer m_buffer;
    const fb::Root* m_root;
};

/// Whether a delegate wrote the event about a step of its own.
template <typename Event>
[[nodiscard]] bool isInsideDelegate(const Event& event) {
    return event.delegate_number() != -1 || event.delegate_name() != nullptr;
}

/// The node of a method's instruction, or `kNone`.
[[nodiscard]] NodeId nodeOfInstruction(const Model& model, GraphId method, std::int32_t instruction);
[[nodiscard]] bool isDelegateCall(const Model& model, NodeId node);

[[nodiscard]] std::shared_ptr<const Profile> readTimes(const Dump& dump);
/// The tensors of the first execution that logged any. Their elements are in the debug buffer beside the dump.
[[nodiscard]] Recording readLoggedValues(const Dump& dump, LoadContext& context, const Model& model);

} // namespace netlens::etdump
