#include "formats/executorch/reading.h"

namespace netlens::executorch {

Labels::Labels(ModelBuilder& builder)
    : instruction(builder.intern(Text::tr("Instruction"))), stackTrace(builder.intern(Text::tr("Stack trace"))),
      arena(builder.intern(Text::tr("Arena"))), offset(builder.intern(Text::tr("Offset"))),
      size(builder.intern(Text::tr("Size"))), value(builder.intern(Text::tr("Value"))),
      key(builder.intern(Text::tr("Key"))), scale(builder.intern(Text::tr("Scale"))),
      zeroPoint(builder.intern(Text::tr("Zero point"))), quantization(builder.intern(Text::tr("Quantization"))) {}

Shape Reading::boundedShape(Shape sizes) {
    for (Dim& dim : sizes) {
        if (dim.size > 1)
            dim = file.statesBounds() ? Dim{dim.size, builder.intern(fmt::format("≤{}", dim.size))} : Dim();
    }
    return sizes;
}

} // namespace netlens::executorch
