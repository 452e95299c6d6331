#pragma once

#include "core/model/builder.h"

namespace netlens::caffe {

/// A `BatchNorm` stores sums for the mean and the variance, and a factor that divides both. They are shown as stored;
/// this lets a comparison with another format get at the quotients.
void noteBatchNormFactor(const Node& batchNorm, ModelBuilder& builder);

} // namespace netlens::caffe
