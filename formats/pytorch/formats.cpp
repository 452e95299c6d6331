#include "formats/pytorch/formats.h"

#include "core/io/registry.h"
#include "formats/pytorch/mobile/format.h"
#include "formats/pytorch/torchscript/format.h"

namespace netlens::pytorch {

void addFormats(FormatRegistry& registry) {
    registry.add(std::make_unique<ExportFormat>());
    registry.add(torchscript::makeFormat());
    registry.add(mobile::makeFormat());
    registry.add(std::make_unique<CheckpointFormat>());
    registry.add(std::make_unique<PackageFormat>());
}

} // namespace netlens::pytorch
