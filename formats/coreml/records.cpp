#include "formats/coreml/records.h"

#include "core/base/load_budget.h"
#include "core/base/words.h"
#include "formats/common/rules/catalog.h"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <set>

namespace netlens::coreml {
namespace {

/// A longer field, such as a vocabulary, is shown by its size.
constexpr std::uint64_t kLongestField = 1U << 20U;
constexpr std::uint64_t kLongestRealList = 32;

struct Word {
    std::string_view name;
    std::string_view type;
};

Word wordNumbered(std::string_view words, std::int64_t wanted) {
    while (!words.empty()) {
        std::string_view type = takeUntil(words, ' ');
        const std::string_view digits = takeUntil(type, '=');
        std::int64_t number = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), number);
        const std::string_view name = takeUntil(type, ':');
        if (number == wanted) return {name, type};
    }
    return {};
}

const NamedType* typeNamed(std::string_view name) {
    const auto found = std::ranges::find(namedTypes(), name, &NamedType::name);
    return found != namedTypes().end() ? &*found : nullptr;
}

template <typename Real>
DatumList realsIn(const Bytes& stored) {
    const std::string content = stored.readAll();
    DatumList list;
    for (std::size_t at = 0; at + sizeof(Real) <= content.size(); at += sizeof(Real)) {
        Real number = 0;
        std::memcpy(&number, &content[at], sizeof number);
        list.emplace_back(number);
    }
    return list;
}

struct RecordReader {
    Record& record;
    std::string_view owner;
    ModelBuilder& builder;

    /// No type contains itself, which bounds the depth.
    Attributes read(const Message& message, std::string_view fields, std::uint32_t firstField) {
        std::set<std::uint32_t> numbers;
        for (const Message::Field& field : message.fields()) numbers.insert(field.header.number);
        Attributes attributes;
        for (const std::uint32_t number : numbers) {
            const auto [name, type] = wordNumbered(fields, number);
            if (name.empty() && number >= firstField) {
                LoadBudget::spendWork(message.fields().size() * sizeof(Message::Field));
                attributes.emplace_back(builder.intern(fmt::format("#{}", number)),
                                        OpaqueBytes(message.rawBytesOf(number)));
            } else if (!name.empty()) {
                if (std::optional<Datum> content = field(message, number, builder.intern(name), type))
                    attributes.emplace_back(builder.intern(name), std::move(*content));
            }
        }
        return attributes;
    }

    /// The content of one field; nothing if it goes into the record's weights, networks or tables instead.
    std::optional<Datum> field(const Message& message, std::uint32_t number, Str name, std::string_view type) {
        const bool isList = type.starts_with('[');
        if (isList) type = type.substr(1, type.size() - 2);
        if (type == "weights" || type == "network") {
            for (Message& part : message.children(number))
                (type == "weights" ? record.weights : record.networks).push_back({name, std::move(part)});
            return std::nullopt;
        }
        DatumList items;
        const NamedType* named = typeNamed(type);
        const bool mayHoldWeights =
            named != nullptr && matchesAnyWord("*:weights* *:[double]* *:[float]* *PReLU*", named->words);
        if (type == "float" || type == "double") {
            const Bytes stored = message.bytes(number);
            const DType dtype = dtypeNamed(type == "float" ? Str("float32") : Str("float64"));
            if (stored.size() * 8 / dtype.bits > kLongestRealList) return addTable(name, dtype, stored);
            items = type == "float" ? realsIn<float>(stored) : realsIn<double>(stored);
        } else if (type == "bytes" || (!mayHoldWeights && message.rawBytesOf(number).size() > kLongestField)) {
            return OpaqueBytes(message.rawBytesOf(number));
        } else if (type == "string") {
            for (const std::string& text : message.texts(number)) items.emplace_back(builder.intern(text));
        } else if (named != nullptr && !named->isEnum) {
            for (const Message& inner : message.children(number)) items.push_back(nested(inner, *named));
        } else {
            for (const std::int64_t value : message.integers(number)) {
                const std::string_view word = named != nullptr ? wordNumbered(named->words, value).name : "";
                items.push_back(type == "bool" ? Datum(value != 0)
                                : word.empty() ? Datum(value)
                                               : builder.intern(word));
            }
        }
        if (isList) return items;
        return items.empty() ? std::nullopt : std::optional(std::move(items.back()));
    }

    /// A message that only wraps a list is that list.
    Datum nested(const Message& message, const NamedType& type) {
        Attributes attributes = read(message, type.words, 1);
        if (attributes.size() == 1 && attributes[0].name == "vector") return std::move(attributes[0].value);
        return attributes;
    }

    std::nullopt_t addTable(Str name, const DType& dtype, const Bytes& data) {
        const std::string path = fmt::format("{}.{}{}", owner, name.substr(),
                                             record.tables.empty() ? "" : fmt::format("_{}", record.tables.size()));
        const TensorId tensor = builder.addTensor({.name = builder.intern(path),
                                                   .dtype = dtype,
                                                   .shape = {static_cast<std::int64_t>(data.size() * 8 / dtype.bits)},
                                                   .data = data});
        record.tables.push_back({name, {builder.addWeight(path, tensor)}});
        return std::nullopt;
    }
};

} // namespace

Record recordOf(const Message& message, std::string_view fields, std::string_view owner, ModelBuilder& builder,
                std::uint32_t firstField) {
    Record record;
    record.attributes = RecordReader{record, owner, builder}.read(message, fields, firstField);
    return record;
}

std::string_view fieldsOfType(std::string_view name) {
    return typeNamed(name)->words;
}

Kind kindNumbered(std::span<const Kind> kinds, std::uint32_t number, ModelBuilder& builder) {
    const auto found = std::ranges::find(kinds, number, &Kind::number);
    if (found != kinds.end()) return *found;
    const Str name = builder.intern(fmt::format("kind_{}", number));
    rules::remarkUndefined(name, builder);
    return {number, name};
}

} // namespace netlens::coreml
