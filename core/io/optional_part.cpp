#include "core/io/optional_part.h"

#include "core/base/error.h"
#include "core/io/refusal.h"

namespace netlens {

bool readOptionalPart(std::string_view name, ModelBuilder& builder, const std::function<void()>& read) {
    try {
        read();
        return true;
    } catch (const Error& error) {
        builder.warn(Text::tr("{0} is not shown. {1}", name, error.what()));
        return false;
    }
}

Bytes openWeightsFile(std::string_view name, LoadContext& context, ModelBuilder& builder) {
    Bytes file = context.openSibling(name);
    if (!file.missing()) return file;
    builder.warn(context.isLfsPointer(name) ? lfsPointerNotShown(name)
                                            : Text::tr("The weights file {} is not in the model's folder.", name));
    return {};
}

} // namespace netlens
