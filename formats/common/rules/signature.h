#pragma once

#include "core/model/builder.h"

namespace netlens::rules {

/// Fills a graph's signature: its inputs and outputs as the user's, and `state` as buffers after the inputs. Those are
/// the values that it keeps from one run to the next, and have no producer and no data.
inline void setSignature(GraphId id, const std::vector<ValueId>& state, ModelBuilder& builder) {
    Graph& graph = builder.graph(id);
    const auto add = [&](std::vector<SignatureEntry>& entries, Str kind, const std::vector<ValueId>& values) {
        for (const ValueId value : values)
            entries.push_back({.kind = kind, .name = builder.value(value).name, .value = value});
    };
    add(graph.signature.inputs, "user_input", graph.inputs);
    add(graph.signature.inputs, "buffer", state);
    add(graph.signature.outputs, "user_output", graph.outputs);
}

} // namespace netlens::rules
