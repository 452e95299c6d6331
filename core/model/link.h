#pragma once

#include "core/model/model.h"

namespace netlens {

/// Fills in what follows from the rest (producers, consumers, owners, roots, default signatures), and throws `Error`
/// if anything that is followed recursively has a cycle or nests too deeply.
void linkModel(Model& model);

} // namespace netlens
