#include "app/formats.h"

#include "formats/executorch/format.h"

namespace netlens {

const FormatRegistry& allFormats() {
    static const FormatRegistry registry = [] {
        FormatRegistry formats;
        formats.add(executorch::makeFormat());
        return formats;
    }();
    return registry;
}

} // namespace netlens
