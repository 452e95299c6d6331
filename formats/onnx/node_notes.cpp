#include "formats/onnx/node_notes.h"

#include "core/base/limits.h"
#include "core/base/words.h"
#include "core/model/stack_trace.h"
#include "formats/common/protobuf/fields.h"

namespace netlens::onnx {

void NodeNotes::annotate(Node& node, const pb::Node& stored) {
    protobuf::addText(node.properties, Label::of("Description"), stored.doc_string(), m_builder);
    for (const pb::Pair& note : stored.metadata_props()) {
        const std::string_view key = note.key();
        if (key == "namespace" && note.value().find(": ") != std::string::npos) {
            // The last part is the node itself.
            const std::string_view path = note.value();
            const std::size_t slash = path.rfind('/');
            node.scope = slash == std::string_view::npos ? kNone : moduleScope(path.substr(0, slash));
        } else if (key == "namespace") {
            node.scope = m_builder.scopeAt(note.value(), '/');
        } else if (key == "pkg.torch.onnx.stack_trace") {
            protobuf::addText(node.properties, kStackTrace, note.value(), m_builder);
        } else if (key != "pkg.torch.onnx.class_hierarchy" && key != "pkg.torch.onnx.name_scopes") {
            // Those two only repeat the namespace.
            protobuf::addText(key.starts_with("pkg.") ? node.internals : node.properties, key, note.value(), m_builder);
        }
    }
    if (node.scope == kNone) node.scope = m_builder.scopeOfName(node.name);
}

/// PyTorch lists the modules around a node as ": app.Net/block: app.Block/block.fc: torch.nn.Linear".
ScopeId NodeNotes::moduleScope(std::string_view modules) {
    if (const auto known = m_modules.find(modules); known != m_modules.end()) return known->second;
    ScopeId parent = kNone;
    int depth = 0;
    for (std::string_view rest = modules; !rest.empty() && depth < limits::kNesting; ++depth) {
        const std::size_t start = modules.size() - rest.size();
        const std::string_view module = takeUntil(rest, '/');
        const std::string_view path = module.substr(0, module.find(": "));
        const auto [entry, added] = m_modules.try_emplace(modules.substr(0, start + module.size()), parent);
        if (added && !path.empty()) {
            const std::string outer = parent != kNone ? std::string(m_builder.scope(parent).path) + '.' : "";
            const std::string_view className = module.substr(std::min(path.size() + 2, module.size()));
            entry->second = m_builder.addScope(
                {m_builder.intern(path.substr(path.starts_with(outer) ? outer.size() : 0)), m_builder.intern(path),
                 m_builder.intern(className.substr(className.rfind('.') + 1)), parent});
        }
        parent = entry->second;
    }
    return parent;
}

} // namespace netlens::onnx
