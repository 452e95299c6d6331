#include "core/io/registry.h"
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
        {4, "TFL3", "TensorFlow Lite"},
        {0, "LITERTLM", "LiteRT-LM"},
        {4, "ORTM", "ONNX Runtime (ORT)"},
        {0, "GGUF", "GGUF"},
        {0, "\x89HDF\r\n", "HDF5 (Keras)"},
        {0, "\x93NUMPY", "NumPy"},
        {0, "ptrt", "TensorRT"},
        {0, "ftrt", "TensorRT"},
        {0, "RKNN", "RKNN"},
    });
    for (const Magic& magic : kMagics) {
        if (source.hasAt(magic.offset, magic.bytes)) return magic.name;
    }
    if (source.hasAt(0, "\x80") && source.head().find("joblib.numpy_pickle") != std::string_view::npos) return "joblib";
    return {};
}

std::string_view nameOfProtobuf(const Source& source) {
    const auto hasName = [&](std::initializer_list<std::uint32_t> path) { return protobuf::hasNameAt(source, path); };
    // The paths lead to the name of a model's input or output.
    return source.hasAt(0, "\x08") && (hasName({2, 10, 1}) || hasName({2, 20, 1})) ? "Core ML" : "";
}

std::string_view nameOfFormat(const Source& source) {
    if (const Archive* archive = source.archive())
        return archive->contains("config.json") && archive->contains("metadata.json") ? "Keras" : "";
    const std::string_view name = nameByMagic(source);
    return name.empty() ? nameOfProtobuf(source) : name;
}

} // namespace

void addFormats(FormatRegistry& registry) {
    registry.nameUnsupportedFormatsWith(nameOfFormat);
}

} // namespace netlens::unsupported
