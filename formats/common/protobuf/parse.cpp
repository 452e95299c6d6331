#include "formats/common/protobuf/parse.h"

#include "core/base/byte_order_mark.h"
#include "core/base/limits.h"
#include "formats/common/protobuf/text_errors.h"
#include "formats/common/protobuf/wire.h"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/text_format.h>
#include <google/protobuf/util/json_util.h>

#include <algorithm>

namespace netlens::protobuf {
namespace {

namespace pb = google::protobuf;

bool outgrewLimit(const Message& message) {
    return message.GetArena() != nullptr && message.GetArena()->SpaceAllocated() > limits::kStructureBytes;
}

/// Hands the parser its input in blocks, and ends it early when the user cancels or the message grows too large.
class LimitedInput : public pb::io::ZeroCopyInputStream {
public:
    LimitedInput(std::string_view input, const Message& message, const Progress& progress)
        : m_input(input.data(), static_cast<int>(input.size()), kBlockSize), m_message(message), m_progress(progress) {
        if (input.size() > INT_MAX) throwTooLarge();
    }

    bool Next(const void** data, int* size) override {
        return !m_progress.cancelled() && !outgrewLimit(m_message) && m_input.Next(data, size);
    }
    void BackUp(int count) override { m_input.BackUp(count); }
    bool Skip(int count) override { return m_input.Skip(count); }
    [[nodiscard]] std::int64_t ByteCount() const override { return m_input.ByteCount(); }

    void throwIfEndedEarly() const {
        m_progress.checkCancelled();
        checkMemory(m_message);
    }

private:
    static constexpr int kBlockSize = 65536;

    pb::io::ArrayInputStream m_input;
    const Message& m_message;
    const Progress& m_progress;
};

struct FirstTextError : TextErrors {
    int line = 0;
    std::string message;
    bool skippedField = false;

    void onWarning() override { skippedField = true; }
    void onError(int lineNumber, std::string_view text) override {
        if (!message.empty()) return;
        line = lineNumber;
        message = text;
    }
};

/// Protobuf's text parser cannot skip a name that an enumeration lacks. If `error` is about such a name, this replaces
/// the name with 0 throughout `text`, and returns true.
bool zeroUnknownName(std::string_view error, std::string& text) {
    constexpr std::string_view kComplaint = "Unknown enumeration value of \"";
    if (!error.starts_with(kComplaint)) return false;
    error.remove_prefix(kComplaint.size());
    const std::string needle = fmt::format(": {}", error.substr(0, error.find('"')));
    const std::string zero = fmt::format("{:{}}", ": 0", needle.size());
    bool found = false;
    for (std::size_t at = text.find(needle); at != std::string::npos; at = text.find(needle, at + needle.size())) {
        const char next = text[at + needle.size()];
        if (next == '_' || std::isalnum(static_cast<unsigned char>(next)) != 0) continue;
        text.replace(at, needle.size(), zero);
        found = true;
    }
    return found;
}

/// Tells a message that nests too deeply from a malformed one, since the parser does not say why it failed.
bool nestsTooDeeply(std::string_view bytes, const pb::Descriptor& type, int depth) {
    if (depth > limits::kNesting) return true;
    while (const std::optional<FieldHeader> header = takeFieldHeader(bytes)) {
        const std::string_view payload = bytes.substr(0, header->payloadSize);
        const pb::FieldDescriptor* field = type.FindFieldByNumber(static_cast<int>(header->number));
        const bool isMessage = header->delimited && field != nullptr && field->message_type() != nullptr;
        if (isMessage && nestsTooDeeply(payload, *field->message_type(), depth + 1)) return true;
        bytes.remove_prefix(payload.size());
    }
    return false;
}

} // namespace

void checkMemory(const Message& message) {
    if (outgrewLimit(message)) throwTooLarge();
}

void throwTooLarge() {
    throw Error(Text::tr("The model's structure takes more than {} of memory, which is the limit.",
                         formatBytes(limits::kStructureBytes)));
}

void throwTooDeep() {
    throw Error(Text::tr("The model's protobuf messages nest more than {} levels deep, which is the limit; a subgraph "
                         "takes three.",
                         limits::kNesting));
}

void throwMalformed() {
    throw Error(Text::tr("The file is truncated or damaged: its protobuf data cannot be parsed."));
}

void parseBinary(std::string_view bytes, Message& message, Progress& progress) {
    LimitedInput limited(bytes, message, progress);
    pb::io::CodedInputStream stream(&limited);
    stream.SetRecursionLimit(limits::kNesting);
    const bool parsed = message.MergePartialFromCodedStream(&stream) && stream.ConsumedEntireMessage();
    limited.throwIfEndedEarly();
    if (parsed) return;
    if (nestsTooDeeply(bytes, *message.GetDescriptor(), 0)) throwTooDeep();
    throwMalformed();
}

bool parseText(const Bytes& bytes, Message& message, Progress& progress) {
    constexpr int kMostUnknownNames = 16;
    std::string text = bytes.readAll();
    for (int attempt = 0;; ++attempt) {
        FirstTextError error;
        pb::TextFormat::Parser parser;
        parser.AllowUnknownField(true);
        parser.SetRecursionLimit(limits::kNesting);
        parser.RecordErrorsTo(&error);
        LimitedInput limited(withoutByteOrderMark(text), message, progress);
        const bool parsed = parser.Merge(&limited, &message);
        limited.throwIfEndedEarly();
        if (parsed) return attempt == 0 && !error.skippedField;
        if (error.message.starts_with("Message is too deep")) throwTooDeep();
        if (attempt == kMostUnknownNames || !zeroUnknownName(error.message, text)) {
            throw Error(
                Text::tr("The file is truncated or damaged at line {0}: {1}", error.line, elided(error.message, 200)));
        }
        message.Clear();
    }
}

void parseJson(std::string_view json, Message& message) {
    pb::util::JsonParseOptions options;
    options.ignore_unknown_fields = true;
    if (!pb::util::JsonStringToMessage({json.data(), json.size()}, &message, options).ok()) throwMalformed();
    checkMemory(message);
}

bool hasTextPath(std::string_view head, std::initializer_list<std::string_view> path) {
    using Tokenizer = pb::io::Tokenizer;
    head = withoutByteOrderMark(head);
    pb::io::ArrayInputStream stream(head.data(), static_cast<int>(head.size()));
    FirstTextError error;
    Tokenizer tokens(&stream, &error);
    tokens.set_comment_style(Tokenizer::SH_COMMENT_STYLE);
    std::vector<std::string> open;
    std::string name;
    while (tokens.Next() && error.message.empty()) {
        const Tokenizer::Token& token = tokens.current();
        if (token.type == Tokenizer::TYPE_IDENTIFIER) {
            name = token.text;
        } else if (name.empty()) {
            return false;
        } else if (token.text == "{") {
            open.push_back(name);
        } else if (token.text == "}" && !open.empty()) {
            open.pop_back();
        } else if (token.text == ":" && name == *std::rbegin(path) &&
                   std::equal(open.begin(), open.end(), path.begin(), path.end() - 1)) {
            return true;
        }
    }
    return false;
}

} // namespace netlens::protobuf
