#pragma once

#include "core/io/format.h"

namespace netlens::caffe2 {

/// In either form, binary or text.
[[nodiscard]] bool isNet(const Source& source);
/// Whether the first operator only makes a weight.
[[nodiscard]] bool startsLikeInitNet(const Source& source);
[[nodiscard]] bool isPlan(const Source& source);

/// With the weights of the init net beside it.
void readNetFile(const Source& source, LoadContext& context, ModelBuilder& builder);
/// A graph for each net.
void readPlanFile(const Source& source, Progress& progress, ModelBuilder& builder);

} // namespace netlens::caffe2
