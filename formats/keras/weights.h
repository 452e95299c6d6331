#pragma once

#include "formats/keras/hdf5/file.h"
#include "formats/keras/layers.h"

namespace netlens::keras {

/// Takes an optimizer's and the metrics' state out of `objects`, and returns its size in bytes.
std::uint64_t removeTrainingState(Hdf5Objects& objects);

/// Gives each layer of `model` its weights. Those that belong to no layer are still listed.
void assignWeights(Layer& model, Hdf5Objects& objects, ModelBuilder& builder);

/// For a file with no graph: adds its tensors as a tree of modules.
void addWeightTree(Hdf5Objects& objects, ModelBuilder& builder);

} // namespace netlens::keras
