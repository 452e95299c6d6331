#pragma once

#include "core/model/model.h"

#include <algorithm>

// How a model's graphs and scopes lie in one another.
namespace netlens {

/// Whether the node is only a frame around one subgraph, whose results are its own.
[[nodiscard]] inline bool isWiredThrough(const Model& model, const Node& node) {
    const auto bound = [&](ValueId id) { return model.values[id].boundTo != kNone; };
    return node.kind == Node::Kind::Wrapper && node.subgraphs.size() == 1 &&
           std::ranges::all_of(node.outputs, [&](const Port& port) { return std::ranges::all_of(port.values, bound); });
}

/// Finds common ancestors among a model's scopes. The model must outlive it.
class ScopeTree {
public:
    explicit ScopeTree(const Model& model) : m_model(model), m_depths(model.scopes.size()) {
        for (ScopeId id = 0; id < model.scopes.size(); ++id) {
            for (ScopeId each = id; each != kNone; each = model.scopes[each].parent) ++m_depths[id];
        }
    }

    /// The innermost scope around both, or `kNone`.
    [[nodiscard]] ScopeId common(ScopeId a, ScopeId b) const {
        while (a != b && a != kNone && b != kNone) {
            ScopeId& deeper = m_depths[a] >= m_depths[b] ? a : b;
            deeper = m_model.scopes[deeper].parent;
        }
        return a == b ? a : kNone;
    }

private:
    const Model& m_model;
    std::vector<std::uint16_t> m_depths;
};

} // namespace netlens
