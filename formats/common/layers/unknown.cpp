#include "formats/common/layers/unknown.h"

#include "core/base/words.h"

namespace netlens::layers {

void remarkIfUnknown(const Node& node, std::string_view defined, ModelBuilder& builder) {
    const Operator& op = builder.model().operatorOf(node);
    if (op.info.rules != nullptr || op.info.category != Category::Other || matchesAnyWord(defined, op.name)) return;
    builder.remark(Text::tr("The operator {} is not known, so its cost is not counted.", elided(op.name, 200)));
}

} // namespace netlens::layers
