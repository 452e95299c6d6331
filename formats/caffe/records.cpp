#include "formats/caffe/records.h"

#include "core/base/byte_order_mark.h"
#include "core/base/limits.h"
#include "formats/caffe/schema.h"
#include "formats/common/layers/text.h"
#include "formats/common/protobuf/binary_reader.h"
#include "formats/common/protobuf/start.h"
#include "formats/common/protobuf/text_errors.h"

#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include <cstring>

namespace netlens::caffe {
namespace {

/// Builds the attributes of one message. A field that occurs several times becomes a list.
class Record {
public:
    void add(Str name, Datum value) {
        const auto [entry, isNew] = m_places.try_emplace(name, m_fields.size());
        if (isNew) {
            m_fields.emplace_back(name, std::move(value));
            return;
        }
        Datum& earlier = m_fields[entry->second].value;
        if (earlier.as<DatumList>() == nullptr) {
            DatumList list;
            list.push_back(std::move(earlier));
            earlier = std::move(list);
        }
        std::get<DatumList>(earlier).push_back(std::move(value));
    }
    /// Empty if there is no such text.
    [[nodiscard]] Str textOf(std::string_view name) const {
        const auto found = m_places.find(name);
        const Str* text = found != m_places.end() ? m_fields[found->second].value.as<Str>() : nullptr;
        return text != nullptr ? *text : Str();
    }
    [[nodiscard]] Attributes finish() && { return std::move(m_fields); }

private:
    Attributes m_fields;
    std::unordered_map<std::string_view, std::size_t> m_places;
};

class TextParser : protobuf::TextErrors {
public:
    TextParser(std::string_view text, Progress& progress, ModelBuilder& builder)
        : m_stream(text.data(), static_cast<int>(text.size())), m_tokens(&m_stream, this), m_progress(progress),
          m_builder(builder) {
        m_tokens.set_comment_style(Tokenizer::SH_COMMENT_STYLE);
        m_tokens.set_allow_f_after_float(true);
        m_tokens.set_require_space_after_number(false);
    }

    Attributes parse() {
        m_tokens.Next();
        return parseFields("", 0);
    }

private:
    using Tokenizer = google::protobuf::io::Tokenizer;
    /// Caffe's own messages nest five deep.
    static constexpr int kDeepest = 64;

    void onError(int line, std::string_view message) override { layers::throwDamagedAt(line, message); }

    [[noreturn]] void fail() {
        if (m_tokens.current().type == Tokenizer::TYPE_END)
            throw Error(Text::tr("The file is truncated or damaged: a record is cut short."));
        layers::throwDamagedAt(m_tokens.current().line + 1, m_tokens.current().text);
    }

    bool take(std::string_view symbol) {
        if (m_tokens.current().text != symbol) return false;
        m_tokens.Next();
        return true;
    }

    /// Reads fields up to the token `end`. An empty `end` is the end of the file, whose token has no text.
    Attributes parseFields(std::string_view end, int depth) {
        limits::checkNesting(depth, kDeepest);
        m_progress.checkCancelled();
        Record record;
        while (!take(end)) {
            if (m_tokens.current().type != Tokenizer::TYPE_IDENTIFIER) fail();
            const Str name = m_builder.intern(m_tokens.current().text);
            m_tokens.Next();
            take(":");
            if (take("[")) {
                for (; !take("]"); take(",")) record.add(name, parseValue(depth));
            } else {
                record.add(name, parseValue(depth));
            }
            if (!take(",")) take(";");
        }
        return std::move(record).finish();
    }

    Datum parseValue(int depth) {
        if (take("{")) return parseFields("}", depth + 1);
        if (take("<")) return parseFields(">", depth + 1);
        std::string text;
        if (m_tokens.current().type == Tokenizer::TYPE_STRING) {
            for (; m_tokens.current().type == Tokenizer::TYPE_STRING; m_tokens.Next())
                Tokenizer::ParseStringAppend(m_tokens.current().text, &text);
            return m_builder.intern(text);
        }
        if (take("-")) text = "-";
        if (m_tokens.current().type == Tokenizer::TYPE_END || m_tokens.current().type == Tokenizer::TYPE_SYMBOL) fail();
        text += m_tokens.current().text;
        m_tokens.Next();
        if (const std::optional<bool> flag = layers::flagIn(text)) return *flag;
        return layers::wholeIfExact(layers::settingOf(text, m_builder, true));
    }

    google::protobuf::io::ArrayInputStream m_stream;
    Tokenizer m_tokens;
    Progress& m_progress;
    ModelBuilder& m_builder;
};

class BinaryParser {
public:
    BinaryParser(const Bytes& file, Progress& progress, ModelBuilder& builder)
        : m_reader(file, progress), m_builder(builder) {}

    /// No message of the schema holds itself, which bounds the depth.
    Attributes parse(protobuf::Range range, std::string_view message) {
        Record record;
        for (const Field& field : m_reader.fieldsOf(range)) {
            const FieldType* type = fieldOf(message, field.header.number);
            if (type != nullptr && belongsTo(*type, record) && add(field, *type, record)) continue;
            record.add(m_builder.intern(std::to_string(field.header.number)), OpaqueBytes(m_reader.slice(field.whole)));
        }
        return std::move(record).finish();
    }

private:
    using Field = protobuf::BinaryReader::Field;

    static bool belongsTo(const FieldType& type, const Record& layer) {
        return type.layerType.empty() || type.layerType.find(layer.textOf("type")) != std::string_view::npos;
    }

    /// False if the field is not stored as its type would be.
    bool add(const Field& field, const FieldType& type, Record& record) {
        using enum FieldType::Kind;
        const Str name = m_builder.intern(type.name);
        const bool isDelimited = field.header.delimited;
        if (type.kind == Message || type.kind == Text) {
            if (!isDelimited) return false;
            record.add(name, type.kind == Text ? Datum(m_builder.intern(m_reader.content(field.payload)))
                                               : parse(field.payload, type.content));
        } else if ((type.kind == Reals || type.kind == Doubles) && isDelimited) {
            record.add(name, OpaqueBytes(m_reader.slice(field.payload)));
        } else if (type.kind == Real || type.kind == Reals) {
            if (field.payload.size == 0 || field.payload.size % sizeof(float) != 0) return false;
            const std::string bytes = m_reader.content(field.payload);
            for (std::size_t at = 0; at < bytes.size(); at += sizeof(float)) {
                float number = 0;
                std::memcpy(&number, &bytes[at], sizeof number);
                record.add(name, layers::wholeIfExact(number));
            }
        } else {
            if (type.kind == Doubles || (!isDelimited && field.payload.size > 0)) return false;
            m_reader.forEachVarint(field, [&](std::uint64_t number) { record.add(name, datumOf(number, type)); });
        }
        return true;
    }

    Datum datumOf(std::uint64_t number, const FieldType& type) {
        if (type.kind == FieldType::Kind::Flag) return number != 0;
        const std::string_view word = layers::wordAt(type.content, static_cast<std::int64_t>(number), ',');
        return word.empty() ? Datum(static_cast<std::int64_t>(number)) : m_builder.intern(word);
    }

    protobuf::BinaryReader m_reader;
    ModelBuilder& m_builder;
};

} // namespace

bool isTextNet(const Source& source) {
    using protobuf::hasTextPath;
    const std::string_view head = source.head();
    return head.find("layer") != std::string_view::npos &&
           (hasTextPath(head, {"layer", "type"}) || hasTextPath(head, {"layers", "type"}) ||
            hasTextPath(head, {"layers", "layer", "type"}));
}

bool isBinaryNet(const Source& source) {
    using namespace protobuf;
    // The first byte must be the tag of one of a net's fields.
    if (source.head().find_first_of("\x0A\x12\x1A\x20\x28\x32\x38\x42\xA2") != 0) return false;
    // The name and the type of a `layer`, which come before its weights.
    const Source start = startOf(source);
    if (hasNameAt(start, {100, 1}) && hasNameAt(start, {100, 2})) return true;
    // The older `layers` have a top, and a name with a numbered type, or in the oldest form an inner layer with both as
    // text. Caffe2's operators have text in the same fields, but no number.
    return hasNameAt(start, {2, 3}) &&
           ((hasNameAt(start, {2, 4}) && hasNumberAt(start, {2, 5})) ||
            (hasNameAt(start, {2, 1, 1}) && hasNameAt(start, {2, 1, 2}) && !hasFieldPath(start, {2, 4})));
}

Attributes readNetRecord(const Source& source, Progress& progress, ModelBuilder& builder) {
    if (!isTextNet(source))
        return BinaryParser(source.bytes(), progress, builder).parse({0, source.bytes().size()}, "net");
    const std::string text = source.bytes().readAll();
    if (text.size() > INT_MAX) protobuf::throwTooLarge();
    return TextParser(withoutByteOrderMark(text), progress, builder).parse();
}

} // namespace netlens::caffe
