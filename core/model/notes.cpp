#include "core/model/notes.h"

#include "core/model/builder.h"

namespace netlens {
namespace {

/// Keeps the paths of deeply nested outputs from growing with the square of the depth.
constexpr std::size_t kLongestOutputPath = 200;

std::string_view typeInName(std::string_view name) {
    name.remove_prefix(name.rfind('/') + 1);
    const std::size_t number = name.find_last_not_of("0123456789");
    return number != std::string_view::npos && name[number] == '_' ? name.substr(0, number) : name;
}

} // namespace

std::vector<FusedMember> fusedMembersOf(const Node& node) {
    std::vector<FusedMember> members;
    const Datum* stored = findAttribute(node.properties, kFusedFrom.key);
    if (stored == nullptr) return members;
    if (const auto* typed = stored->as<Attributes>()) {
        for (const Attribute& member : *typed) {
            if (const auto* type = member.value.as<Str>()) members.push_back({member.name, *type});
        }
    } else if (const auto* names = stored->as<DatumList>()) {
        for (const Datum& member : *names) {
            if (const auto* name = member.as<Str>()) members.push_back({*name, typeInName(*name)});
        }
    }
    return members;
}

Str outputNameOf(const Model& model, ValueId value) {
    const Str* name = attributeAs<Str>(model.values[value].properties, kOutputName.key);
    return name != nullptr ? *name : model.values[value].name;
}

std::string pathToKey(std::string_view container, std::string_view key) {
    if (container.size() > kLongestOutputPath) return std::string(container);
    return fmt::format("{}{}{}", container, container.empty() ? "" : ".", key.substr(0, kLongestOutputPath));
}

std::string pathToItem(std::string_view container, std::size_t index) {
    if (container.size() > kLongestOutputPath) return std::string(container);
    return fmt::format("{}[{}]", container.empty() ? "output" : container, index);
}

void nameOutput(ValueId value, std::string_view path, ModelBuilder& builder) {
    if (value == kNone || path.empty()) return;
    Attributes& properties = builder.value(value).properties;
    if (findAttribute(properties, kOutputName.key) == nullptr)
        properties.emplace_back(kOutputName, builder.intern(path));
}

const DatumList* operationsOfBackend(const Model& model, std::string_view backend) {
    for (const Section& section : model.sections) {
        for (const Attribute& property : section.properties) {
            const auto* backends = property.value.as<Attributes>();
            if (!property.isLabel || property.name != kBackendOperations.key || backends == nullptr) continue;
            if (const Datum* operations = findAttribute(*backends, backend)) return operations->as<DatumList>();
        }
    }
    return nullptr;
}

} // namespace netlens
