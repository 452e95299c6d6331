#include "formats/common/rules/messages.h"

#include "core/base/error.h"

namespace netlens::rules {

void checkNestingDepth(int depth, int limit) {
    if (depth > limit) throw Error(Text::tr("The model nests more than {} levels deep, which is the limit.", limit));
}

void remarkNoProducer(std::string_view name, ModelBuilder& builder) {
    builder.remark(Text::tr("Nothing in the file produces the value {}.", name));
}

} // namespace netlens::rules
