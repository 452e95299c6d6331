#include "formats/common/modules/tree_writer.h"

#include <algorithm>

namespace netlens::modules {
namespace {

Attributes classProperty(const Module& module) {
    return module.className.empty() ? Attributes() : Attributes{{kClassLabel, module.className}};
}

} // namespace

TreeWriter::TreeWriter(ModelBuilder& builder, OperatorCatalog classes)
    : m_builder(builder), m_classes(classes), m_graph(builder.addGraph("modules")) {
    builder.graph(m_graph).isModuleTree = true;
}

void TreeWriter::add(const Module& module, ScopeId outer) {
    if (!lacksAnything(module)) return;
    if (!m_framed.contains(&module) && !hasBox(module) && addFlow(module, outer)) return;
    // The top needs a frame only to show its class.
    const bool isFrame = !module.children.empty() && (!module.path.empty() || !module.className.empty());
    addContent(module, isFrame ? addFrame(module, module.path, outer) : outer);
}

void TreeWriter::addContent(const Module& module, ScopeId frame) {
    if (lacksBox(module)) addBox(module, module.path, frame);
    for (const Module* child : module.children) add(*child, frame);
}

ScopeId TreeWriter::addFrame(const Module& module, Str path, ScopeId outer) {
    if (path == module.path) m_framed.insert(&module);
    Attributes properties = classProperty(module);
    std::ranges::copy_if(module.attributes, std::back_inserter(properties), &Attribute::isImplied);
    properties.insert(properties.end(), module.internals.begin(), module.internals.end());
    return m_builder.addScope({m_builder.intern(splitPath(path).second), path, shortClassOf(module), outer,
                               std::move(properties), hasUnknownForward(module)});
}

NodeId TreeWriter::addBox(const Module& module, Str name, ScopeId scope) {
    if (name == module.path) m_boxed.insert(&module);
    return m_builder.addNode(m_graph, {.name = name,
                                       .op = m_builder.addOperator(m_classes, shortClassOf(module)),
                                       .scope = scope,
                                       .kind = Node::Kind::Module,
                                       .inputs = module.weights,
                                       .attributes = module.attributes,
                                       .properties = classProperty(module),
                                       .internals = module.internals});
}

bool TreeWriter::lacksBox(const Module& module) const {
    if (hasBox(module)) return false;
    const auto isShown = [&](const Port& weight) { return m_shownWeights.contains(weight.values.front()); };
    if (!std::ranges::all_of(module.attributes, &Attribute::isImplied) || !std::ranges::all_of(module.weights, isShown))
        return true;
    if (!module.children.empty() || m_framed.contains(&module)) return false;
    return module.weights.empty() || !shortClassOf(module).empty();
}

bool TreeWriter::lacksAnything(const Module& module) const {
    return lacksBox(module) ||
           std::ranges::any_of(module.children, [&](const Module* child) { return lacksAnything(*child); });
}

/// Empty for the base class, which says nothing.
Str TreeWriter::shortClassOf(const Module& module) const {
    const std::string_view name = module.className.substr(module.className.rfind('.') + 1);
    return name == "Module" ? Str() : m_builder.intern(name);
}

} // namespace netlens::modules
