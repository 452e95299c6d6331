#include "formats/common/modules/module_tree.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/base/words.h"
#include "formats/common/modules/roles.h"
#include "formats/common/modules/tree_writer.h"

#include <algorithm>
#include <array>
#include <map>

namespace netlens::modules {
namespace {

/// A path is split at no more than this many dots, and only within this many characters.
constexpr int kMostLevels = limits::kNesting / 2;
constexpr std::size_t kLongestSplit = 1024;

std::string_view lastNameOf(const Module* module) {
    return splitPath(module->path).second;
}

/// Some writers sort names as text, which puts 10 before 2.
void sortNumbered(std::vector<Module*>& modules) {
    const auto isNumbered = [](const Module* module) {
        return lastNameOf(module).find_first_not_of("0123456789") == std::string_view::npos;
    };
    if (!std::ranges::all_of(modules, isNumbered)) return;
    std::ranges::stable_sort(modules, {},
                             [](const Module* module) { return std::pair(module->path.size(), lastNameOf(module)); });
}

/// A sort key: negative for the usual names of first layers, positive for those of last layers, and else 0.
int usualPlace(const Module* module) {
    constexpr auto kPlaces = std::to_array<std::pair<std::string_view, int>>({
        {"*embed* wte wpe shared stem conv_in", -2},
        {"encoder down_blocks", -1},
        {"ln_f final_* conv_norm_out", 1},
        {"*head heads classifier pooler conv_out", 2},
    });
    for (const auto& [names, place] : kPlaces) {
        if (matchesAnyWord(names, lastNameOf(module))) return place;
    }
    return 0;
}

} // namespace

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

std::string joinedPath(std::string_view path, std::string_view name) {
    return path.empty() ? std::string(name) : fmt::format("{}.{}", path, name);
}

ModuleTree::ModuleTree(ModelBuilder& builder)
    : m_builder(builder), m_branches(1), m_branchesByPath{{"", &m_branches.front()}} {}

ModuleTree::Branch& ModuleTree::branchAt(std::string_view path) {
    if (const auto known = m_branchesByPath.find(path); known != m_branchesByPath.end()) return *known->second;
    Module& parent = at(splitPath(path).first);
    Branch& added = m_branches.emplace_back(Branch{{.path = m_builder.intern(path)}});
    parent.children.push_back(&added.module);
    m_branchesByPath[added.module.path] = &added;
    return added;
}

void ModuleTree::addTensor(TensorId tensor, bool roleIsKnown) {
    const Str path = m_builder.tensor(tensor).name;
    const auto [owner, name] = splitPath(path);
    Branch& branch = branchAt(owner);
    branch.module.weights.push_back({m_builder.intern(name), {m_builder.addWeight(path, tensor)}});
    if (!roleIsKnown) branch.withoutRole.push_back(tensor);
}

void ModuleTree::addAttribute(std::string_view path, Datum value) {
    const auto [owner, name] = splitPath(path);
    at(owner).attributes.push_back({m_builder.intern(name), std::move(value)});
}

void ModuleTree::sortByUsualNames() {
    for (Branch& branch : m_branches) {
        std::multimap<int, Module*> sorted;
        for (Module* child : branch.module.children) sorted.emplace(usualPlace(child), child);
        std::ranges::transform(sorted, branch.module.children.begin(), [](const auto& entry) { return entry.second; });
    }
}

void ModuleTree::finish() && {
    TreeWriter writer(m_builder);
    std::move(*this).finish(writer);
}

void ModuleTree::finish(TreeWriter& writer) && {
    bool estimatedRoles = false;
    for (Branch& branch : m_branches) {
        estimateRoles(branch.withoutRole, m_builder);
        estimatedRoles |= !branch.withoutRole.empty();
        if (branch.module.className.empty()) sortNumbered(branch.module.children);
    }
    m_builder.setNotice(Text::tr("This file holds weights but no graph, so nothing is connected."));
    writer.add(m_branches.front().module, kNone);
    if (!estimatedRoles) return;
    const std::string method =
        Text::tr("The file does not tell parameters from buffers, so their names and types decide.");
    m_builder.addSection(Text::tr("Parameter count"), {{Label::of("Estimated"), m_builder.intern(method)}});
}

} // namespace netlens::modules
