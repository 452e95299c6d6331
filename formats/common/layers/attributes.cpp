#include "formats/common/layers/attributes.h"

namespace netlens::layers {

std::int64_t integerOf(const Attributes& attributes, std::string_view name, std::int64_t fallback) {
    const auto* number = attributeAs<std::int64_t>(attributes, name);
    return number != nullptr ? *number : fallback;
}

bool isSet(const Attributes& attributes, std::string_view name) {
    const auto* real = attributeAs<float>(attributes, name);
    return real != nullptr ? *real != 0 : integerOf(attributes, name) != 0;
}

Str textOf(const Attributes& attributes, std::string_view name) {
    const auto* text = attributeAs<Str>(attributes, name);
    return text != nullptr ? *text : Str();
}

std::span<const Datum> itemsOf(const Datum& datum) {
    const auto* list = datum.as<DatumList>();
    return list != nullptr ? std::span(*list) : std::span(&datum, 1);
}

std::span<const Datum> itemsOf(const Attributes& attributes, std::string_view name) {
    const Datum* found = findAttribute(attributes, name);
    return found != nullptr ? itemsOf(*found) : std::span<const Datum>();
}

std::vector<std::int64_t> integersIn(const Datum& datum) {
    std::vector<std::int64_t> numbers;
    for (const Datum& item : itemsOf(datum)) {
        const auto* number = item.as<std::int64_t>();
        numbers.push_back(number != nullptr ? *number : 0);
    }
    return numbers;
}

std::vector<std::int64_t> integersIn(const Attributes& attributes, std::string_view name) {
    const Datum* found = findAttribute(attributes, name);
    return found != nullptr ? integersIn(*found) : std::vector<std::int64_t>();
}

const Datum* datumAt(const Datum* record, std::initializer_list<std::string_view> path) {
    for (const std::string_view name : path) {
        const auto* fields = record != nullptr ? record->as<Attributes>() : nullptr;
        record = fields != nullptr ? findAttribute(*fields, name) : nullptr;
    }
    return record;
}

} // namespace netlens::layers
