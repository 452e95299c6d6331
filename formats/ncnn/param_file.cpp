#include "formats/ncnn/param_file.h"

#include "core/base/byte_order_mark.h"
#include "core/base/error.h"
#include "core/base/words.h"
#include "formats/common/layers/attributes.h"
#include "formats/common/layers/text.h"
#include "formats/ncnn/layer_types.h"

#include <bit>
#include <cstring>

namespace netlens::ncnn {
namespace {

/// An array parameter is stored under `kFirstArray - id`, and in the binary form a text under `kFirstText - id`.
constexpr std::int64_t kFirstArray = -23300;
constexpr std::int64_t kFirstText = -23400;
constexpr std::int64_t kShapeHints = 30;

void addParameter(Layer& layer, const LayerType* type, std::int64_t id, Datum value, ModelBuilder& builder) {
    if (id == kShapeHints) {
        layer.shapeHints = layers::integersIn(value);
        return;
    }
    const std::string_view name = type != nullptr ? type->parameter(id).name : "";
    // An einsum's equation is stored as the codes of its letters.
    if (name == "equation" && value.as<DatumList>() != nullptr) {
        const std::vector<std::int64_t> letters = layers::integersIn(value);
        value = builder.intern(std::string(letters.begin(), letters.end()));
    }
    const Str shownName = name.empty() ? builder.intern(std::to_string(id)) : builder.intern(name);
    Attribute& parameter = layer.parameters.emplace_back(shownName, std::move(value));
    parameter.isImplied = name.ends_with("data_size") || name == "fixbug0";
}

std::string_view takeWord(std::string_view& line) {
    line = layers::trimmed(line);
    const std::string_view word = line.substr(0, line.find_first_of(" \t"));
    line.remove_prefix(word.size());
    return word;
}

/// False if it is not "id=value".
bool addTextParameter(Layer& layer, const LayerType* type, std::string_view word, ModelBuilder& builder) {
    const std::optional<std::int64_t> id = layers::integerIn(takeUntil(word, '='));
    if (!id || word.empty() || *id < INT32_MIN) return false;
    const bool isArray = *id <= kFirstArray;
    if (isArray) takeUntil(word, ','); // its length
    const bool isQuoted = word.size() > 1 && word.starts_with('"') && word.ends_with('"');
    Datum value = isQuoted ? builder.intern(word.substr(1, word.size() - 2)) : layers::settingOf(word, builder, true);
    if (isArray && value.as<DatumList>() == nullptr) value = DatumList{value};
    addParameter(layer, type, isArray ? kFirstArray - *id : *id, std::move(value), builder);
    return true;
}

std::optional<Layer> layerOfLine(std::string_view line, ModelBuilder& builder) {
    Layer layer{builder.intern(takeWord(line)), builder.intern(takeWord(line))};
    const std::int64_t inputs = layers::integerIn(takeWord(line)).value_or(-1);
    const std::int64_t outputs = layers::integerIn(takeWord(line)).value_or(-1);
    if (inputs < 0 || outputs < 0) return std::nullopt;
    while (std::ssize(layer.inputs) < inputs || std::ssize(layer.outputs) < outputs) {
        const std::string_view blob = takeWord(line);
        if (blob.empty()) return std::nullopt;
        (std::ssize(layer.inputs) < inputs ? layer.inputs : layer.outputs).push_back(builder.intern(blob));
    }
    const LayerType* type = layerTypeNamed(layer.type);
    for (std::string_view word = takeWord(line); !word.empty(); word = takeWord(line)) {
        if (!addTextParameter(layer, type, word, builder)) return std::nullopt;
    }
    return layer;
}

[[noreturn]] void throwCutShort() {
    throw Error(Text::tr("The file is truncated or damaged: a record is cut short."));
}

std::string_view takeBytes(std::string_view& bytes, std::int64_t count) {
    if (count < 0 || count > std::ssize(bytes)) throwCutShort();
    const std::string_view taken = bytes.substr(0, count);
    bytes.remove_prefix(count);
    return taken;
}

std::int64_t takeInteger(std::string_view& bytes) {
    std::int32_t number = 0;
    std::memcpy(&number, takeBytes(bytes, sizeof number).data(), sizeof number);
    return number;
}

/// The binary form does not say whether a number is whole or real, so that comes from the layer's type.
void addBinaryParameter(Layer& layer, const LayerType* type, std::int64_t code, std::string_view& bytes,
                        ModelBuilder& builder) {
    const std::int64_t id = code <= kFirstText ? kFirstText - code : code <= kFirstArray ? kFirstArray - code : code;
    const bool isReal = type != nullptr && type->parameter(id).isReal;
    const auto takeValue = [&]() -> Datum {
        const std::int64_t number = takeInteger(bytes);
        return isReal ? Datum(std::bit_cast<float>(static_cast<std::int32_t>(number))) : number;
    };
    if (code > kFirstArray) return addParameter(layer, type, id, takeValue(), builder);
    const std::int64_t length = takeInteger(bytes);
    if (code <= kFirstText)
        return addParameter(layer, type, id, builder.intern(takeBytes(bytes, (length + 3) / 4 * 4).substr(0, length)),
                            builder);
    DatumList items;
    while (std::ssize(items) < length) items.push_back(takeValue());
    addParameter(layer, type, id, std::move(items), builder);
}

} // namespace

bool isTextParam(std::string_view head) {
    head = layers::trimmed(withoutByteOrderMark(head));
    return layers::trimmed(takeUntil(head, '\n')) == "7767517";
}

bool isBinaryParam(std::string_view head) {
    return head.starts_with(std::string_view("\xDD\x85\x76\0", 4));
}

void readTextParam(std::string_view text, ModelBuilder& builder, const LayerVisitor& visit) {
    text = withoutByteOrderMark(text);
    std::size_t number = 0;
    const auto takeLine = [&] {
        while (!text.empty()) {
            ++number;
            if (const std::string_view line = layers::trimmed(takeUntil(text, '\n')); !line.empty()) return line;
        }
        throwCutShort();
    };
    takeLine(); // the magic number
    const std::string_view counts = takeLine();
    std::string_view words = counts;
    const std::int64_t count = layers::integerIn(takeWord(words)).value_or(0);
    if (count <= 0) layers::throwDamagedAt(number, counts);
    for (std::int64_t index = 0; index < count; ++index) {
        const std::string_view line = takeLine();
        std::optional<Layer> layer = layerOfLine(line, builder);
        if (!layer) layers::throwDamagedAt(number, line);
        visit(std::move(*layer));
    }
    if (!layers::trimmed(text).empty())
        builder.warn(Text::tr("The file says that it has {} layers. The lines after those are not shown.", count));
}

void readBinaryParam(std::string_view bytes, ModelBuilder& builder, const LayerVisitor& visit) {
    constexpr std::int64_t kEndOfLayer = -233;
    takeInteger(bytes); // the magic number
    const std::int64_t count = takeInteger(bytes);
    takeInteger(bytes); // the number of blobs
    for (std::int64_t index = 0; index < count; ++index) {
        const std::int64_t code = takeInteger(bytes);
        const LayerType* type = layerTypeAt(code);
        Layer layer{builder.intern(type != nullptr ? std::string(type->name) : std::to_string(code)),
                    builder.intern(fmt::format("layer{}", index))};
        const std::int64_t inputs = takeInteger(bytes);
        const std::int64_t outputs = takeInteger(bytes);
        for (std::int64_t blob = 0; blob < inputs + outputs; ++blob)
            (blob < inputs ? layer.inputs : layer.outputs)
                .push_back(builder.intern(std::to_string(takeInteger(bytes))));
        for (std::int64_t id = takeInteger(bytes); id != kEndOfLayer; id = takeInteger(bytes))
            addBinaryParameter(layer, type, id, bytes, builder);
        visit(std::move(layer));
    }
}

} // namespace netlens::ncnn
