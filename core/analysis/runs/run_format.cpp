#include "core/analysis/runs/run_format.h"

#include "core/io/registry.h"

namespace netlens {

const RunFormat* runFormatOf(const Source& source, const FormatRegistry& formats) {
    for (const auto& format : formats.runFormats()) {
        if (format->matches(source)) return format.get();
    }
    return nullptr;
}

} // namespace netlens
