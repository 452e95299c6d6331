#include "formats/pytorch/export/values.h"

#include "core/base/parse_number.h"
#include "core/base/text.h"
#include "core/io/json_datum.h"
#include "formats/pytorch/export/schema.h"
#include "formats/pytorch/export/symbolic.h"

#include <algorithm>

namespace netlens::pytorch {

ValueTable::Slot& ValueTable::slot(std::string_view name) {
    if (Slot* known = m_slots.find(name)) return *known;
    const ValueId value = m_inOrder.emplace_back(m_builder.addValue(name));
    return m_slots.tryEmplace(m_builder.value(value).name, Slot{value}).first;
}

ValueId ValueTable::define(std::string_view name) {
    Slot& named = slot(name);
    if (named.defined) named.value = m_builder.addValue(fmt::format("{}.{}", name, named.value));
    named.defined = true;
    return named.value;
}

/// The value of that name, like `use`. `tensor_values` is nearly in the order of first mention, so trying the next few
/// values first saves a look-up in a hash table that is too large for the cache.
ValueId ValueTable::valueOfNextType(std::string_view name) {
    constexpr std::size_t kGuesses = 4;
    for (std::size_t at = m_nextTyped; at < std::min(m_nextTyped + kGuesses, m_inOrder.size()); ++at) {
        if (m_builder.value(m_inOrder[at]).name != name) continue;
        m_nextTyped = at + 1;
        return m_inOrder[at];
    }
    const ValueId value = use(name);
    m_nextTyped = std::ranges::upper_bound(m_inOrder, value) - m_inOrder.begin();
    return value;
}

Str ValueTable::expression(Json symbolic) {
    const Str text = m_builder.intern(symbolic["expr_str"].string());
    const auto [entry, added] = m_expressions.try_emplace(text.data());
    if (added) entry->second = m_builder.intern(printedExpression(text));
    return entry->second;
}

Dim ValueTable::dimOf(Json size) {
    const auto [kind, content] = unionMemberOf(size);
    if (kind == "as_int") return {std::max<std::int64_t>(content.integer().value_or(-1), -1)};
    const Str symbol = expression(content);
    const std::int64_t number = parseNumber<std::int64_t>(symbol).value_or(-1);
    return number >= 0 ? Dim{number} : Dim{-1, symbol};
}

void ValueTable::readTensorType(ValueId value, Json meta) {
    const Json sizes = meta["sizes"];
    const Str layout = exportedLayout(meta["layout"]);
    Type type{exportedDType(meta["dtype"]), Shape(), layout == "strided" ? Str() : layout};
    Shape& shape = *type.shape;
    shape.reserve(sizes.size());
    for (const Json size : sizes.items()) shape.push_back(dimOf(size));

    if (!std::ranges::all_of(shape, &Dim::isStatic)) {
        Shape example;
        for (const Json size : sizes.items()) {
            const Json hint = unionMemberOf(size).value["hint"];
            const std::optional<std::int64_t> number =
                hint.isNull() ? std::nullopt : unionMemberOf(hint).value.integer();
            const Dim stated = shape[example.size()];
            example.push_back(number && *number >= 0 ? Dim{*number} : stated);
        }
        m_exampleTypes[value] = m_builder.addType({type.dtype, std::move(example), type.layout});
    }
    m_builder.value(value).type = m_builder.addType(std::move(type));
}

void ValueTable::readTensorTypes(Json metas) {
    for (const auto [name, stored] : metas.members()) {
        const Json meta = stored["dtype"].isNull() ? stored["meta"] : stored; // PyTorch 2.1 wraps it
        const ValueId value = valueOfNextType(name);
        readTensorType(value, meta);
        if (const Json device = meta["device"]; !device.isNull() && device["type"].string() != "cpu") {
            m_builder.value(value).properties.push_back({Label::of("Device"), m_builder.intern(deviceText(device))});
        }
    }
}

void ValueTable::readSymbols(Json symbols, Str typeName) {
    if (symbols.members().empty()) return;
    const TypeId type = m_builder.addType({.other = typeName});
    for (const auto [name, symbol] : symbols.members()) {
        const auto [kind, content] = unionMemberOf(symbol);
        Value& value = m_builder.value(use(name));
        value.type = type;
        value.properties.push_back(
            {Label::of("Expression"), kind == "as_expr" ? expression(content) : datumOf(content, m_builder)});
    }
}

void ValueTable::readObjectTypes(Json objects) {
    for (const auto [name, object] : objects.members()) {
        const TypeId type = m_builder.addType({.other = m_builder.intern(object["class_fqn"].string())});
        m_builder.value(use(name)).type = type;
    }
}

TypeId ValueTable::exampleType(ValueId value) const {
    const auto found = m_exampleTypes.find(value);
    return found != m_exampleTypes.end() ? found->second : m_builder.value(value).type;
}

} // namespace netlens::pytorch
