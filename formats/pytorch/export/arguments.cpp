#include "formats/pytorch/export/arguments.h"

#include "core/base/text.h"
#include "core/io/json_datum.h"
#include "formats/pytorch/export/schema.h"
#include "formats/pytorch/operators/names.h"

namespace netlens::pytorch {
namespace {

constexpr int kDeepestArgument = 32;

std::string_view kindOfItems(std::string_view kind) {
    if (kind == "as_nested_tensors") return "as_tensors";
    if (kind == "as_int_lists") return "as_ints";
    if (kind == "as_float_lists") return "as_floats";
    return kind.substr(0, kind.size() - 1);
}

/// A name, or the number if it has none.
Datum nameOr(Str name, Json number) {
    return name.empty() ? Datum(number.integer().value_or(0)) : Datum(name);
}

} // namespace

Datum ArgumentReader::read(JsonMember choice, Mention mention, std::vector<ValueId>& slots) {
    m_mention = mention;
    m_slots = &slots;
    return convert(choice.key, choice.value, 0);
}

Datum ArgumentReader::mentionValue(std::string_view name) {
    const ValueId value = m_mention == Mention::Use ? m_values.use(name) : m_values.define(name);
    m_slots->push_back(value);
    return m_builder.value(value).name;
}

Datum ArgumentReader::convert(std::string_view kind, Json content, int depth) {
    if (depth == kDeepestArgument) return Omitted();
    if (kind == "as_tensor" || kind == "as_name" || kind == "as_custom_obj" || kind == "as_token") {
        return mentionValue(content.kind() == Json::Kind::String ? content.string() : content["name"].string());
    }
    if (kind == "as_int" || kind == "as_bool" || kind == "as_none" || kind == "as_float") {
        m_slots->push_back(kNone);
        if (kind == "as_none") return {};
        const std::optional<double> real = kind == "as_float" ? content.real() : std::nullopt;
        return real ? *real : datumOf(content, m_builder);
    }
    if (kind.ends_with('s') && content.kind() == Json::Kind::Array) return convertList(kind, content, depth);
    if (kind.starts_with("as_sym_") || kind == "as_optional_tensor") {
        const JsonMember inner = unionMemberOf(content);
        return convert(inner.key, inner.value, depth + 1);
    }
    if (kind == "as_string_to_argument") {
        Attributes record;
        for (const auto [key, argument] : content.members()) {
            const JsonMember inner = unionMemberOf(argument);
            record.push_back({m_builder.intern(key), convert(inner.key, inner.value, depth + 1)});
        }
        return record;
    }
    if (std::optional<Datum> named = convertNamed(kind, content)) return std::move(*named);
    m_builder.remark(Text::tr("Arguments of the unknown kind {} are shown as they are stored.", kind));
    return datumOf(content, m_builder);
}

Datum ArgumentReader::convertList(std::string_view kind, Json list, int depth) {
    const std::string_view itemKind = kindOfItems(kind);
    DatumList items;
    items.reserve(list.size());
    for (const Json item : list.items()) items.push_back(convert(itemKind, item, depth + 1));
    return items;
}

/// The kinds that are shown as text.
std::optional<Datum> ArgumentReader::convertNamed(std::string_view kind, Json content) {
    if (kind == "as_scalar_type") return nameOr(exportedDType(content).name, content);
    if (kind == "as_layout") return nameOr(exportedLayout(content), content);
    if (kind == "as_memory_format") return nameOr(exportedMemoryFormat(content), content);
    if (kind == "as_device") return m_builder.intern(deviceText(content));
    if (kind == "as_string") return m_builder.intern(content.string());
    if (kind == "as_complex") {
        const double real = content["real"].real().value_or(0);
        return m_builder.intern(fmt::format("({}{:+}j)", real, content["imag"].real().value_or(0)));
    }
    if (kind != "as_operator") return std::nullopt;
    const auto [name, overload] = torch::splitDottedName(content.string());
    return m_builder.intern(overload.empty() ? name : fmt::format("{}.{}", name, overload));
}

} // namespace netlens::pytorch
