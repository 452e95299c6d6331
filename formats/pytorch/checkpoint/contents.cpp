#include "formats/pytorch/checkpoint/contents.h"

#include "core/base/load_budget.h"
#include "formats/common/pickle/describer.h"

#include <algorithm>

namespace netlens::pytorch {
namespace {

using pickle::Kind;

constexpr int kDeepestContent = 100;
constexpr std::size_t kLongestPath = 1024;
constexpr std::size_t kMostAttributes = 2000;

/// Something that Python reaches from a container or object in one step.
struct Member {
    pickle::Value key;
    std::optional<std::size_t> index; ///< for an item, instead of the key
    pickle::Value value;
    std::optional<Tensor::Role> role; ///< if its place tells
    bool placed = false;
};

/// An object's attributes. torch.fx and Python's slots wrap them once more.
pickle::Value attributesOfObject(pickle::Value object) {
    const pickle::Value state = object.state();
    if (state.isNone() && object.className().starts_with("torch.fx.")) return object.arguments()[0];
    const bool hasSlots = state.items().size() == 2 && state[0].isNone() && state[1].kind() == Kind::Dict;
    return hasSlots ? state[1] : state;
}

bool isModule(pickle::Value value) {
    if (value.kind() != Kind::Object) return false;
    const bool isScripted = value.className().starts_with("__torch__.");
    return !attributesOfObject(value).find(isScripted ? "training" : "_modules").isNone();
}

void appendMembers(pickle::Value holder, std::optional<Tensor::Role> role, std::vector<Member>& members) {
    std::size_t index = 0;
    for (const pickle::Value item : holder.items()) members.push_back({{}, index++, item, role});
    for (const auto& [key, value] : holder.entries()) members.push_back({key, std::nullopt, value, role});
}

/// Loose tensors beside a state_dict (a history, a random state) are not the model's parameters.
void markBystanders(std::vector<Member>& members) {
    const auto isStateDict = [](const Member& member) {
        const std::span<const pickle::Entry> attributes = member.value.state().entries();
        return attributes.size() == 1 && attributes.front().key.text() == "_metadata";
    };
    if (std::ranges::none_of(members, isStateDict)) return;
    for (Member& member : members) {
        if (member.value.kind() != Kind::Dict) member.role = Tensor::Role::Buffer;
    }
}

std::vector<Member> membersOf(pickle::Value value, std::optional<Tensor::Role> role) {
    std::vector<Member> members;
    const pickle::Value attributes = attributesOfObject(value);
    if (!value.find("param_groups").isNone() || !attributes.find("param_groups").isNone())
        role = Tensor::Role::Buffer; // an optimizer's state
    // A quantized layer keeps its packed weights in a plain attribute.
    if (value.className() == "torch.ScriptObject") role = std::nullopt;
    appendMembers(value, role, members);
    if (attributes.find("_modules").kind() == Kind::Dict) {
        appendMembers(attributes.find("_parameters"), Tensor::Role::Parameter, members);
        appendMembers(attributes.find("_buffers"), Tensor::Role::Buffer, members);
        appendMembers(attributes.find("_modules"), std::nullopt, members);
        appendMembers(attributes, Tensor::Role::Buffer, members);
        std::erase_if(members, [](const Member& member) {
            const std::string_view key = member.key.text();
            return key == "_parameters" || key == "_buffers" || key == "_modules";
        });
    } else if (value.kind() == Kind::Object) {
        appendMembers(attributes, role, members);
        appendMembers(value.arguments(), role, members);
    } else {
        // A state_dict's only attribute holds its modules' version numbers.
        for (const auto& [key, attribute] : attributes.entries()) {
            if (key.text() != "_metadata") members.push_back({key, std::nullopt, attribute, role});
        }
        markBystanders(members);
    }
    return members;
}

bool isEmptyOrNone(pickle::Value value) {
    const bool isCollection = value.kind() == Kind::Dict || value.kind() == Kind::Set || value.kind() == Kind::List;
    return value.isNone() || (isCollection && value.items().empty() && value.entries().empty());
}

std::string joinedPath(const std::string& path, std::string_view name) {
    return path.empty() ? std::string(name) : fmt::format("{}.{}", path, name);
}

class ContentWalk {
public:
    ContentWalk(pickle::TensorReader& tensors, modules::ModuleTree& tree, const Progress& progress, std::uint64_t steps)
        : m_tensors(tensors), m_builder(tensors.builder()), m_tree(tree), m_progress(progress), m_stepsLeft(steps) {}

    void addRoot(pickle::Value root, const std::string& path) {
        const std::string name = path.empty() && m_tensors.isTensor(root) ? "tensor" : path;
        if (!place({.value = root}, name, 0))
            m_tree.addAttribute(joinedPath(path, "value"), m_describer.describe(root, path));
    }

private:
    /// Returns whether the member became a tensor or a branch; if not, it is left to be an attribute.
    bool place(const Member& member, const std::string& path, int depth) {
        m_progress.checkCancelled();
        const pickle::Value value = member.value;
        if (m_tensors.isTensor(value)) return placeTensor(member, path, depth);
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
        return true;
    }

    bool placeTensor(const Member& member, const std::string& path, int depth) {
        // A list of tensors that have names already, as a recurrent layer keeps one, only refers to them.
        if (member.index && m_tensors.find(member.value) != kNone) return false;
        const TensorId id = m_tensors.add(member.value, path, Tensor::Role::Buffer);
        if (id == kNone) return false;
        m_builder.tensor(id).role = member.role.value_or(modules::likelyRole(m_builder.tensor(id)));
        m_tree.addTensor(id);
        // What is stored counts, not the subclass around it.
        if (place({.value = pickle::TensorReader::wrappedState(member.value), .role = member.role}, path, depth + 1)) {
            m_builder.tensor(id).role = Tensor::Role::Example;
        }
        return true;
    }

    void noteBranch(pickle::Value value, const std::string& path) {
        m_branchPaths[value.identity()] = m_builder.intern(path);
        modules::Module& module = m_tree.at(path);
        if (value.kind() == Kind::Object) module.className = m_builder.intern(value.className());
    }

    void addAttributes(const std::vector<Member>& members, const std::string& path, bool isObject) {
        modules::Module& module = m_tree.at(path);
        for (const Member& member : members) {
            if (member.placed) continue;
            if (module.attributes.size() + module.internals.size() >= kMostAttributes) {
                module.attributes.push_back({"…", Str("…")});
                return;
            }
            const std::string name = nameOf(member);
            const bool isInternal = isObject && (name.starts_with('_') || name == "training");
            if (isInternal && isEmptyOrNone(member.value)) continue;
            (isInternal ? module.internals : module.attributes)
                .push_back({m_builder.intern(name), describe(member.value, joinedPath(path, name))});
        }
    }

    /// A branch that is met again is shown as its path.
    Datum describe(pickle::Value value, const std::string& path) {
        const auto found = m_branchPaths.find(value.identity());
        const std::optional<Str> branch = found != m_branchPaths.end() ? found->second : std::nullopt;
        if (!branch) return m_describer.describe(value, path);
        return m_builder.intern(fmt::format("→ {}", branch->empty() ? "." : std::string_view(*branch)));
    }

    std::string nameOf(const Member& member) {
        return member.index ? std::to_string(*member.index) : m_describer.keyText(member.key);
    }

    pickle::TensorReader& m_tensors;
    ModelBuilder& m_builder;
    modules::ModuleTree& m_tree;
    const Progress& m_progress;
    pickle::Describer m_describer{m_tensors};
    std::uint64_t m_stepsLeft;
    /// All that was met, with a path if it is a branch.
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
