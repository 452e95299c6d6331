#include "app/formats.h"

#include "formats/caffe2/format.h"
#include "formats/executorch/format.h"
#include "formats/om/format.h"
#include "formats/onnx/format.h"
#include "formats/pytorch/formats.h"
#include "formats/pytorch/mobile/format.h"
#include "formats/pytorch/torchscript/format.h"
#include "formats/safetensors/safetensors_format.h"
#include "formats/unsupported/names.h"

namespace netlens {

const FormatRegistry& allFormats() {
    static const FormatRegistry registry = [] {
        FormatRegistry formats;
        formats.add(std::make_unique<pytorch::ExportFormat>());
        formats.add(torchscript::makeFormat());
        formats.add(mobile::makeFormat());
        formats.add(std::make_unique<pytorch::CheckpointFormat>());
        formats.add(std::make_unique<pytorch::PackageFormat>());
        formats.add(std::make_unique<safetensors::SafetensorsFormat>());
        formats.add(executorch::makeFormat());
        formats.add(caffe2::makeFormat());
        formats.add(om::makeFormat());
        formats.add(onnx::makeFormat());
        formats.nameUnsupportedFormatsWith(unsupported::nameOfFormat);
        return formats;
    }();
    return registry;
}

} // namespace netlens
