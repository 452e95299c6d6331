#include "core/io/registry.h"

#include <array>

// Well-known formats that netlens does not read, so that a refusal can name them.
namespace netlens::unsupported {
namespace {

std::string_view nameOfFormat(const Source& source) {
    struct Magic {
        std::size_t offset;
        std::string_view bytes;
        std::string_view name;
    };
    static constexpr auto kMagics = std::to_array<Magic>({
        {0, "LITERTLM", "LiteRT-LM"},
        {4, "ORTM", "ONNX Runtime (ORT)"},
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

} // namespace

void addFormats(FormatRegistry& registry) {
    registry.nameUnsupportedFormatsWith(nameOfFormat);
}

} // namespace netlens::unsupported
