#include "formats/common/modules/module_tree.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "formats/common/modules/roles.h"

namespace netlens::modules {
namespace {

/// Dots after this many, or this far into a path, separate nothing.
constexpr int kMostLevels = limits::kNesting / 2;
constexpr std::size_t kLongestSplit = 1024;

/// The parent's path and the last name.
std::pair<std::string_view, std::string_view> splitPath(std::string_view path) {
    const std::string_view start = path.substr(0, kLongestSplit);
    std::size_t last = 0;
    for (int level = 0; level < kMostLevels; ++level) {
        const std::size_t dot = start.find('.', last + 1);
        if (dot == std::string_view::npos) break;
        last = dot;
    }
    return {path.substr(0, last), path.substr(last == 0 ? 0 : last + 1)};
}

} // namespace

ModuleTree::ModuleTree(ModelBuilder& builder, OperatorCatalog classes)
    : m_builder(builder), m_classes(classes), m_branches(1), m_branchesByPath{{"", 0}} {}

std::size_t ModuleTree::branchAt(std::string_view path) {
    if (const auto known = m_branchesByPath.find(path); known != m_branchesByPath.end()) return known->second;
    const std::size_t parent = branchAt(splitPath(path).first);
    const std::size_t added = m_branches.size();
    m_branches[parent].children.push_back(added);
    m_branches.push_back({.path = m_builder.intern(path)});
    return m_branchesByPath[m_branches.back().path] = added;
}

void ModuleTree::addTensor(TensorId tensor, bool roleIsKnown) {
    const Str path = m_builder.tensor(tensor).name;
    const auto [owner, name] = splitPath(path);
    Branch& branch = m_branches[branchAt(owner)];
    branch.weights.push_back({m_builder.intern(name), {m_builder.addWeight(path, tensor)}});
    if (!roleIsKnown) branch.withoutRole.push_back(tensor);
}

void ModuleTree::addAttribute(std::string_view path, Datum value) {
    const auto [owner, name] = splitPath(path);
    at(owner).attributes.push_back({m_builder.intern(name), std::move(value)});
}

void ModuleTree::emit(Branch& branch, GraphId graph, ScopeId outer) {
    estimateRoles(branch.withoutRole, m_builder);
    m_estimatedRoles |= !branch.withoutRole.empty();
    Module& module = branch.module;
    const Str name = m_builder.intern(splitPath(branch.path).second);
    const Str shortClass = m_builder.intern(module.className.substr(module.className.rfind('.') + 1));
    Attributes properties;
    if (!module.className.empty()) properties.push_back({Label::of("Class"), module.className});

    // The top needs a frame only to show its class.
    const bool isFrame = !branch.children.empty() && (!branch.path.empty() || !shortClass.empty());
    const bool isNode = branch.children.empty() || !branch.weights.empty() || !module.attributes.empty();
    if (!isNode) properties.insert(properties.end(), module.internals.begin(), module.internals.end());
    const ScopeId scope = isFrame ? m_builder.addScope({name, branch.path, shortClass, outer, properties}) : outer;
    if (isNode) {
        m_builder.addNode(graph,
                          {.name = branch.path,
                           .op = m_builder.addOperator(m_classes, shortClass.empty() ? Str("Module") : shortClass),
                           .scope = scope,
                           .kind = Node::Kind::Module,
                           .inputs = std::move(branch.weights),
                           .attributes = std::move(module.attributes),
                           .properties = std::move(properties),
                           .internals = std::move(module.internals)});
    }
    for (const std::size_t child : branch.children) emit(m_branches[child], graph, scope);
}

void ModuleTree::finish() && {
    m_builder.setNotice(Text::tr("This file holds weights but no graph, so nothing is connected."));
    emit(m_branches.front(), m_builder.addGraph("modules"), kNone);
    if (!m_estimatedRoles) return;
    const std::string method =
        Text::tr("The file does not tell parameters from buffers, so their names and types decide.");
    m_builder.addSection(Text::tr("Parameter count"), {{Label::of("Estimated"), m_builder.intern(method)}});
}

} // namespace netlens::modules
