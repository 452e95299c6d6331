#include "formats/pytorch/checkpoint/members.h"

#include "core/base/words.h"

#include <algorithm>

namespace netlens::pytorch {
namespace {

using pickle::Kind;

/// An object's attributes. A torch.fx module has them as its first argument, and a class with `__slots__` as the second
/// item of its state.
pickle::Value attributesOfObject(pickle::Value object) {
    const pickle::Value state = object.state();
    if (state.isNone() && object.className().starts_with("torch.fx.")) return object.arguments()[0];
    const bool hasSlots = state.items().size() == 2 && state[0].isNone() && state[1].kind() == Kind::Dict;
    return hasSlots ? state[1] : state;
}

void appendMembers(pickle::Value holder, std::optional<Tensor::Role> role, std::vector<Member>& members) {
    std::size_t index = 0;
    for (const pickle::Value item : holder.items()) members.push_back({{}, index++, item, role});
    for (const auto& [key, value] : holder.entries()) members.push_back({key, std::nullopt, value, role});
}

/// Loose tensors beside a state_dict (a history, a random state) are not the model's parameters.
void markLooseTensorsAsBuffers(std::vector<Member>& members) {
    const auto isStateDict = [](const Member& member) {
        const std::span<const pickle::Entry> attributes = member.value.state().entries();
        return attributes.size() == 1 && attributes.front().key.text() == "_metadata";
    };
    if (std::ranges::none_of(members, isStateDict)) return;
    for (Member& member : members) {
        if (member.value.kind() != Kind::Dict) member.role = Tensor::Role::Buffer;
    }
}

/// Whether it is an optimizer or a random number generator, whose tensors are not the model's parameters.
bool holdsOnlyState(pickle::Value value, pickle::Value attributes) {
    return !value.find("param_groups").isNone() || !attributes.find("param_groups").isNone() ||
           !value.find("bit_generator").isNone() || value[0].text() == "MT19937" ||
           matchesAnyWord("numpy.random.* torch._C.Generator", value.className());
}

/// Quantized layers save their state as a tuple. Empty for any other value.
std::vector<Member> membersOfQuantized(pickle::Value value) {
    constexpr std::string_view kConvolution =
        "in_channels out_channels kernel_size stride padding dilation transposed "
        "output_padding groups padding_mode weight bias scale zero_point training";
    pickle::Value state = value.state();
    std::string_view names;
    if (value.className().find(".quantized.") != std::string_view::npos &&
        value.className().find(".Conv") != std::string_view::npos) {
        names = kConvolution;
    } else if (value.className() == "torch.ScriptObject" && state[1].text().ends_with(".LinearPackedParamsBase")) {
        names = "weight bias";
        state = state[0];
    }
    if (std::ranges::count(names, ' ') + 1 != std::ssize(state.items()) || names.empty()) return {};
    std::vector<Member> members;
    for (const pickle::Value item : state.items())
        members.push_back({.value = item, .role = Tensor::Role::Parameter, .name = takeUntil(names, ' ')});
    return members;
}

} // namespace

bool isModule(pickle::Value value) {
    if (value.kind() != Kind::Object) return false;
    const bool isScripted = value.className().starts_with("__torch__.");
    return !attributesOfObject(value).find(isScripted ? "training" : "_modules").isNone();
}

std::vector<Member> membersOf(pickle::Value value, std::optional<Tensor::Role> role) {
    std::vector<Member> members = membersOfQuantized(value);
    if (!members.empty()) return members;
    const pickle::Value attributes = attributesOfObject(value);
    if (holdsOnlyState(value, attributes)) role = Tensor::Role::Buffer;
    // A quantized layer keeps its packed weights in a plain attribute.
    if (value.className() == "torch.ScriptObject") role = std::nullopt;
    appendMembers(value, role, members);
    if (attributes.find("_modules").kind() == Kind::Dict) {
        appendMembers(attributes.find("_parameters"), Tensor::Role::Parameter, members);
        appendMembers(attributes.find("_buffers"), Tensor::Role::Buffer, members);
        const std::size_t firstSubmodule = members.size();
        appendMembers(attributes.find("_modules"), std::nullopt, members);
        for (Member& member : std::span(members).subspan(firstSubmodule)) member.isSubmodule = true;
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
        markLooseTensorsAsBuffers(members);
    }
    return members;
}

} // namespace netlens::pytorch
