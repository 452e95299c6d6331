#include "formats/executorch/reading.h"

namespace netlens::executorch {

Shape Reading::boundedShape(Shape sizes) {
    for (Dim& dim : sizes) {
        if (dim.size > 1)
            dim = file.statesBounds() ? Dim{dim.size, builder.intern(fmt::format("≤{}", dim.size))} : Dim();
    }
    return sizes;
}

} // namespace netlens::executorch
