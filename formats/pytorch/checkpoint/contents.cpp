#include "formats/pytorch/checkpoint/contents.h"

#include "core/base/load_budget.h"
#include "core/base/words.h"
#include "formats/pytorch/checkpoint/flow/forward.h"
#include "formats/pytorch/checkpoint/members.h"
#include "formats/pytorch/pickle/describer.h"

#include <algorithm>

namespace netlens::pytorch {
namespace {

using modules::joinedPath;
using pickle::Kind;

constexpr int kDeepestContent = 100;
constexpr std::size_t kLongestPath = 1024;
constexpr std::size_t kMostAttributes = 2000;

bool isEmptyOrNone(pickle::Value value) {
    const bool isCollection = value.kind() == Kind::Dict || value.kind() == Kind::Set || value.kind() == Kind::List;
    return value.isNone() || (isCollection && value.items().empty() && value.entries().empty());
}

/// A GraphModule is pickled as a call of the function that rebuilds it.
std::string_view classOf(pickle::Value object) {
    const std::string_view name = object.className();
    return name.starts_with("torch.fx.") && matchesAnyWord("*graph_module *graphmodule", name) ? kGraphModuleClass
                                                                                               : name;
}

class ContentWalk {
public:
    ContentWalk(pickle::TensorReader& tensors, modules::ModuleTree& tree, const Progress& progress, std::uint64_t steps)
        : m_tensors(tensors), m_builder(tensors.builder()), m_tree(tree), m_progress(progress), m_stepsLeft(steps) {}

    void addRoot(pickle::Value root, const std::string& path) {
        const std::string name = path.empty() && m_tensors.isTensor(root) ? "tensor" : path;
        if (!place({.value = root}, name, 0))
            m_tree.addAttribute(joinedPath(path, "value"), m_describer.describe(root, path));
        m_describer.addUnparsed(root);
    }

private:
    /// Returns whether the member became a tensor or a branch; if not, it is left to be an attribute.
    bool place(const Member& member, const std::string& path, int depth) {
        m_progress.checkCancelled();
        const pickle::Value value = member.value;
        if (m_tensors.isTensor(value)) return placeTensor(member, path);
        if (value.identity() == nullptr || !m_branchPaths.try_emplace(value.identity()).second) return false;
        if (depth == kDeepestContent || path.size() > kLongestPath || m_stepsLeft == 0) {
            m_builder.warn(Text::tr("Some of the content is nested too deeply or repeated too often to be shown."));
            return false;
        }

        std::vector<Member> members = membersOf(value, member.role);
        m_stepsLeft -= std::min<std::uint64_t>(members.size(), m_stepsLeft);
        LoadBudget::spendMemory(members.size() * sizeof(pickle::Value));
        bool isBranch = isModule(value) || (depth == 0 && value.kind() == Kind::Dict);
        if (isBranch) noteBranch(value, path);
        for (Member& each : members) {
            each.placed = each.value.identity() != nullptr && place(each, joinedPath(path, nameOf(each)), depth + 1);
            isBranch |= each.placed;
        }
        if (!isBranch) return false;
        noteBranch(value, path);
        addAttributes(members, path, value.kind() == Kind::Object);
        addSubmodules(members, path);
        return true;
    }

    bool placeTensor(const Member& member, const std::string& path) {
        // A list item that was already added under a name, as in a recurrent layer's `_flat_weights`, is only a
        // reference.
        if (member.index && m_tensors.find(member.value) != kNone) return false;
        const TensorId id = m_describer.addWeight(member.value, path, member.role.value_or(Tensor::Role::Parameter));
        if (id == kNone) return false;
        m_tree.addTensor(id, member.role || pickle::TensorReader::isParameter(member.value));
        return true;
    }

    void noteBranch(pickle::Value value, const std::string& path) {
        m_branchPaths[value.identity()] = m_builder.intern(path);
        modules::Module& module = m_tree.at(path);
        if (value.kind() == Kind::Object) module.className = m_builder.intern(classOf(value));
    }

    void addAttributes(const std::vector<Member>& members, const std::string& path, bool isObject) {
        modules::Module& module = m_tree.at(path);
        for (const Member& member : members) {
            if (member.placed) continue;
            if (module.attributes.size() + module.internals.size() >= kMostAttributes) {
                std::vector<pickle::Value> rest;
                for (const Member& each : std::span(members).subspan(&member - members.data())) {
                    if (!each.placed) rest.insert(rest.end(), {each.key, each.value});
                }
                module.attributes.push_back({"…", m_describer.omit(rest)});
                return;
            }
            const std::string name = nameOf(member);
            const bool isInternal = isObject && (name.starts_with('_') || name == "training");
            if (isInternal && isEmptyOrNone(member.value)) continue;
            (isInternal ? module.internals : module.attributes)
                .push_back({m_builder.intern(name), describe(member.value, joinedPath(path, name))});
        }
    }

    void addSubmodules(const std::vector<Member>& members, const std::string& path) {
        for (const Member& member : members) {
            if (!member.isSubmodule) continue;
            const std::optional<Str> branch = branchOf(member.value);
            m_tree.at(path).submodules.emplace_back(m_builder.intern(nameOf(member)),
                                                    branch ? &m_tree.at(*branch) : nullptr);
        }
    }

    [[nodiscard]] std::optional<Str> branchOf(pickle::Value value) const {
        const auto found = m_branchPaths.find(value.identity());
        return found != m_branchPaths.end() ? found->second : std::nullopt;
    }

    /// A branch that is met again is shown as its path.
    Datum describe(pickle::Value value, const std::string& path) {
        const std::optional<Str> branch = branchOf(value);
        if (!branch) return m_describer.describe(value, path);
        return m_builder.intern(fmt::format("→ {}", branch->empty() ? "." : std::string_view(*branch)));
    }

    std::string nameOf(const Member& member) {
        if (!member.name.empty()) return std::string(member.name);
        return member.index ? std::to_string(*member.index) : m_describer.keyText(member.key);
    }

    pickle::TensorReader& m_tensors;
    ModelBuilder& m_builder;
    modules::ModuleTree& m_tree;
    const Progress& m_progress;
    pickle::Describer m_describer{m_tensors};
    std::uint64_t m_stepsLeft;
    /// Every container and object that was met, with its path if it became a branch.
    std::unordered_map<const void*, std::optional<Str>> m_branchPaths;
};

} // namespace

void addContents(const pickle::Pickle& pickle, pickle::Storages storages, const std::string& path,
                 modules::ModuleTree& tree, const Progress& progress, ModelBuilder& builder) {
    pickle::TensorReader tensors(std::move(storages), builder, progress);
    // A member takes at least a byte of the pickle, unless many objects share their attributes.
    ContentWalk(tensors, tree, progress, 100'000 + pickle.size()).addRoot(pickle.root(), path);
}

} // namespace netlens::pytorch
