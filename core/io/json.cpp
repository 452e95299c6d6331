#include "core/io/json.h"

#include "core/base/byte_order_mark.h"
#include "core/base/error.h"
#include "core/base/parse_number.h"

#include <simdjson.h>

#include <bit>
#include <charconv>
#include <cmath>

namespace netlens {
namespace {

namespace dom = simdjson::dom;

static_assert(JsonDocument::kPadding >= simdjson::SIMDJSON_PADDING);

/// The content of `handle` if it is a `T`.
template <typename T>
std::optional<T> jsonAs(Json::Handle handle) {
    T content{};
    if (handle.document == nullptr || std::bit_cast<dom::element>(handle).get(content) != simdjson::SUCCESS) return {};
    return content;
}

template <typename T>
Json::Handle handleOf(const T& position) {
    return std::bit_cast<Json::Handle>(position);
}

/// The upper six bits of the UTF-16 unit that `text` starts with, if it starts with a \u escape.
unsigned escapedUnitKind(std::string_view text) {
    unsigned unit = 0;
    if (text.size() >= 6 && text.starts_with("\\u")) std::from_chars(text.data() + 2, text.data() + 6, unit, 16);
    return unit & 0xFC00U;
}

/// Moves the string at the start of `text` to `out`, keeping half a surrogate pair as the text of its escape.
void copyJsonString(std::string_view& text, std::string& out) {
    constexpr unsigned kHigh = 0xD800;
    constexpr unsigned kLow = 0xDC00;
    for (std::size_t count = 1; !text.empty();) {
        out += text.substr(0, count);
        text.remove_prefix(std::min(count, text.size()));
        if (text.starts_with('"')) break;
        const unsigned unit = escapedUnitKind(text);
        const bool paired = unit == kHigh && escapedUnitKind(text.substr(6)) == kLow;
        if (!paired && (unit == kHigh || unit == kLow)) out += '\\';
        count = paired ? 12 : text.starts_with('\\') ? 2 : text.find_first_of("\"\\");
        count = std::min(count, text.size());
    }
    if (text.empty()) return;
    out += '"';
    text.remove_prefix(1);
}

bool isUnparsableNumber(std::string_view word) {
    if (word == "NaN" || word == "Infinity" || word == "-Infinity") return true;
    if (word.find_first_not_of("+-.0123456789eE") != std::string_view::npos) return false;
    if (word.find_first_of(".eE") != std::string_view::npos) return !parseNumber<double>(word);
    return !parseNumber<std::int64_t>(word) && !parseNumber<std::uint64_t>(word);
}

/// Rewrites what Python writes and simdjson refuses.
std::string strictJson(std::string_view text) {
    std::string out;
    out.reserve(text.size() + JsonDocument::kPadding);
    while (!text.empty()) {
        if (text.front() == '"') {
            copyJsonString(text, out);
            continue;
        }
        const std::string_view word = text.substr(0, text.find_first_of("\"{}[],: \t\r\n"));
        const std::string_view quote = !word.empty() && isUnparsableNumber(word) ? "\"" : "";
        const std::size_t count = std::max<std::size_t>(word.size(), 1);
        out.append(quote).append(text.substr(0, count)).append(quote);
        text.remove_prefix(count);
    }
    return out;
}

} // namespace

Json::Kind Json::kind() const {
    if (m_handle.document == nullptr) return Kind::Null;
    switch (std::bit_cast<dom::element>(m_handle).type()) {
    case dom::element_type::BOOL: return Kind::Bool;
    case dom::element_type::INT64:
    case dom::element_type::UINT64: return Kind::Integer;
    case dom::element_type::DOUBLE: return Kind::Real;
    case dom::element_type::STRING: return Kind::String;
    case dom::element_type::ARRAY: return Kind::Array;
    case dom::element_type::OBJECT: return Kind::Object;
    default: return Kind::Null;
    }
}

Json Json::operator[](std::string_view key) const {
    dom::element found;
    const auto object = jsonAs<dom::object>(m_handle);
    return object && object->at_key(key).get(found) == simdjson::SUCCESS ? Json(handleOf(found)) : Json();
}

JsonRange<Json> Json::items() const {
    const auto array = jsonAs<dom::array>(m_handle);
    if (!array) return {};
    return {handleOf(array->begin()), handleOf(array->end())};
}

JsonRange<JsonMember> Json::members() const {
    const auto object = jsonAs<dom::object>(m_handle);
    if (!object) return {};
    return {handleOf(object->begin()), handleOf(object->end())};
}

std::size_t Json::size() const {
    if (const auto array = jsonAs<dom::array>(m_handle)) return array->size();
    const auto object = jsonAs<dom::object>(m_handle);
    return object ? object->size() : 0;
}

std::string_view Json::string() const {
    return jsonAs<std::string_view>(m_handle).value_or("");
}

std::optional<bool> Json::boolean() const {
    return jsonAs<bool>(m_handle);
}

std::optional<std::int64_t> Json::integer() const {
    if (const auto number = jsonAs<std::int64_t>(m_handle)) return number;
    if (const auto number = jsonAs<std::uint64_t>(m_handle)) return number;
    if (const auto number = jsonAs<double>(m_handle);
        number && std::abs(*number) < 0x1p63 && *number == std::trunc(*number)) {
        return static_cast<std::int64_t>(*number);
    }
    if (const auto number = parseNumber<std::int64_t>(string())) return number;
    return parseNumber<std::uint64_t>(string());
}

std::optional<double> Json::real() const {
    const auto number = jsonAs<double>(m_handle);
    return number ? number : parseNumber<double>(string());
}

template <>
Json JsonRange<Json>::Iterator::operator*() const {
    return Json(handleOf(*std::bit_cast<dom::array::iterator>(handle)));
}

template <>
JsonRange<Json>::Iterator& JsonRange<Json>::Iterator::operator++() {
    handle = handleOf(++std::bit_cast<dom::array::iterator>(handle));
    return *this;
}

template <>
JsonMember JsonRange<JsonMember>::Iterator::operator*() const {
    const auto member = std::bit_cast<dom::object::iterator>(handle);
    return {member.key(), Json(handleOf(member.value()))};
}

template <>
JsonRange<JsonMember>::Iterator& JsonRange<JsonMember>::Iterator::operator++() {
    handle = handleOf(++std::bit_cast<dom::object::iterator>(handle));
    return *this;
}

struct JsonDocument::Parser : dom::parser {};

JsonDocument::JsonDocument() : m_parser(std::make_unique<Parser>()) {}
JsonDocument::JsonDocument(JsonDocument&&) noexcept = default;
JsonDocument& JsonDocument::operator=(JsonDocument&&) noexcept = default;
JsonDocument::~JsonDocument() = default;

JsonDocument::JsonDocument(std::string text) : JsonDocument() {
    const std::size_t size = text.size();
    text.append(kPadding, ' ');
    parsePadded(skipJsonLead({text.data(), size}));
}

void JsonDocument::parsePadded(std::string_view text) {
    m_root = {};
    dom::element root;
    simdjson::error_code error = m_parser->parse(text.data(), text.size(), false).get(root);
    if (error != simdjson::SUCCESS) error = m_parser->parse(strictJson(text)).get(root);
    if (error == simdjson::MEMALLOC) throw std::bad_alloc();
    if (error != simdjson::SUCCESS) {
        throw Error(Text::tr("The JSON text is truncated or damaged: {}", simdjson::error_message(error)));
    }
    m_root = Json(handleOf(root));
}

std::string_view skipJsonLead(std::string_view text) {
    text = withoutByteOrderMark(text);
    return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
}

} // namespace netlens
