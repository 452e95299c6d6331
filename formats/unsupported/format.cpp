#include "core/io/registry.h"
#include "formats/common/protobuf/parse.h"
#include "formats/common/protobuf/wire.h"

#include <array>

// Well-known formats that netlens does not read, so that a refusal can name them.
namespace netlens::unsupported {
namespace {

std::string_view nameByMagic(const Source& source) {
    struct Magic {
        std::size_t offset;
        std::string_view bytes;
        std::string_view name;
    };
    static constexpr auto kMagics = std::to_array<Magic>({
        {0, "LITERTLM", "LiteRT-LM"},
        {4, "ORTM", "ONNX Runtime (ORT)"},
        {0, "7767517", "ncnn"},
        {0, "\xDD\x85\x76", "ncnn"},
        {0, "ptrt", "TensorRT"},
        {0, "ftrt", "TensorRT"},
        {0, "RKNN", "RKNN"},
    });
    for (const Magic& magic : kMagics) {
        if (source.hasAt(magic.offset, magic.bytes)) return magic.name;
    }
    if (source.hasAt(0, "\x80") && source.head().find("joblib.numpy_pickle") != std::string_view::npos) return "joblib";
    constexpr std::uint64_t kTableMagic = 0xDB4775248B80FB57;
    const Bytes& bytes = source.bytes();
    const bool isTable = bytes.size() >= 8 && bytes.number<std::uint64_t>(bytes.size() - 8) == kTableMagic;
    return isTable ? "TensorFlow checkpoint" : "";
}

std::string_view nameOfText(std::string_view head) {
    const auto has = [&](std::string_view text) { return head.find(text) != std::string_view::npos; };
    if (has({"\0", 1})) return {};
    if (has("<net ") && has("<layer")) return "OpenVINO";
    if ((has("[net]") || has("[network]")) && has("=")) return "Darknet";
    if (protobuf::hasTextPath(head, {"layer", "type"}) || protobuf::hasTextPath(head, {"layers", "type"}))
        return "Caffe";
    if (protobuf::hasTextPath(head, {"meta_graphs", "meta_info_def", "tags"}) ||
        head.starts_with("saved_model_schema_version"))
        return "TensorFlow SavedModel";
    return protobuf::hasTextPath(head, {"node", "op"}) ? "TensorFlow" : "";
}

std::string_view nameOfProtobuf(const Source& source) {
    const auto hasName = [&](std::initializer_list<std::uint32_t> path) { return protobuf::hasNameAt(source, path); };
    // The paths lead to an operator's or a layer's type.
    if (hasName({2, 2, 1, 2})) return "TensorFlow SavedModel";
    if (hasName({100, 2}) || (hasName({2, 4}) && protobuf::hasNumberAt(source, {2, 5}))) return "Caffe";
    return hasName({1, 2}) || hasName({2, 1, 2}) ? "TensorFlow" : "";
}

std::string_view nameOfFormat(const Source& source) {
    if (source.archive() != nullptr) return {};
    std::string_view name = nameByMagic(source);
    if (name.empty()) name = nameOfText(source.head());
    return name.empty() ? nameOfProtobuf(source) : name;
}

} // namespace

void addFormats(FormatRegistry& registry) {
    registry.nameUnsupportedFormatsWith(nameOfFormat);
}

} // namespace netlens::unsupported
