#pragma once

#include "core/base/progress.h"
#include "core/model/builder.h"

namespace netlens::om {

/// What can be told of a `PICO` file, the format of HiSilicon's SVP accelerator.
struct SvpFile {
    struct Blob {
        Str name; ///< for a layer's output, "layer:index"
        std::optional<Shape> shape;
    };
    struct Layer {
        Str name;
        Str type;
        std::vector<Str> inputs;
        std::vector<Blob> outputs;
        std::vector<Str> fusedFrom;
    };

    Str name;
    Str compiler;
    std::int64_t batch = 0;
    std::uint32_t parameterBytes = 0;
    std::uint32_t scratchBytes = 0;
    std::vector<Blob> inputs;
    std::vector<Blob> outputs;
    /// From the layer records, or in a release build, which has none, from the trailer. Empty if that is absent too.
    std::vector<Layer> layers;
};

/// Throws `Error` if the file is truncated or damaged; a damaged trailer costs a warning.
[[nodiscard]] SvpFile parseSvp(const Bytes& file, Progress& progress, ModelBuilder& builder);

} // namespace netlens::om
