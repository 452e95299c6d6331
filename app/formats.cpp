#include "app/formats.h"

namespace netlens {

const FormatRegistry& allFormats() {
    static const FormatRegistry registry = [] {
        FormatRegistry formats;
        return formats;
    }();
    return registry;
}

} // namespace netlens
