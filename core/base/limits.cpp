#include "core/base/limits.h"

#include "core/base/error.h"

namespace netlens::limits {

void checkNesting(std::int64_t depth, int limit) {
    if (depth > limit) throw Error(Text::tr("The model nests more than {} levels deep, which is the limit.", limit));
}

} // namespace netlens::limits
