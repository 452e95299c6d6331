#include "app/formats.h"

#include "formats/caffe2/format.h"
#include "formats/executorch/format.h"

namespace netlens {

const FormatRegistry& allFormats() {
    static const FormatRegistry registry = [] {
        FormatRegistry formats;
        formats.add(executorch::makeFormat());
        formats.add(caffe2::makeFormat());
        return formats;
    }();
    return registry;
}

} // namespace netlens
