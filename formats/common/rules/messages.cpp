#include "formats/common/rules/messages.h"

namespace netlens::rules {

void remarkNoProducer(std::string_view name, ModelBuilder& builder) {
    builder.remark(Text::tr("Nothing in the file produces the value {}.", name));
}

} // namespace netlens::rules
