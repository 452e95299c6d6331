#pragma once

#include "core/base/text.h"
#include "core/model/builder.h"
#include "onnx.pb.h"

namespace netlens::onnx {

/// Reads where a node came from: its group, stack trace and other metadata.
class NodeNotes {
public:
    explicit NodeNotes(ModelBuilder& builder) : m_builder(builder) {}

    /// `stored` must outlive this.
    void annotate(Node& node, const pb::Node& stored);

private:
    ScopeId moduleScope(std::string_view modules);

    ModelBuilder& m_builder;
    std::unordered_map<std::string_view, ScopeId> m_modules;
};

} // namespace netlens::onnx
