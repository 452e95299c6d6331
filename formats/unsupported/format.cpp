#include "core/io/registry.h"

#include <array>

// Well-known formats that netlens does not read, so that a refusal can name them.
namespace netlens::unsupported {
namespace {

/// One of the text files of such a folder: its program, its network or its description.
bool isCompiledCoreMl(const Source& source) {
    const auto startsAndHas = [&](std::string_view start, std::string_view word) {
        return source.hasAt(0, start) && source.head().find(word) != std::string_view::npos;
    };
    return startsAndHas("program(", "[buildInfo") || startsAndHas("{", R"(.espresso.weights")") ||
           startsAndHas("[", R"("metadataOutputVersion")");
}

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
    return isCompiledCoreMl(source) ? "Core ML, .mlmodelc" : std::string_view();
}

} // namespace

void addFormats(FormatRegistry& registry) {
    registry.nameUnsupportedFormatsWith(nameOfFormat);
}

} // namespace netlens::unsupported
