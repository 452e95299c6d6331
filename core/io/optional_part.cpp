#include "core/io/optional_part.h"

#include "core/base/error.h"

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

} // namespace netlens
