#pragma once

#include "core/io/load_context.h"
#include "core/model/builder.h"

// The forms in which a `ModelDef` comes. Each function adds its graphs and sections, or throws `Error`.
namespace netlens::om {

/// An `IMOD` file, with the files nested in it.
void readOfflineModel(const Bytes& file, LoadContext& context, ModelBuilder& builder);
/// Bare binary protobuf.
void readAir(const Bytes& file, LoadContext& context, ModelBuilder& builder);
/// Protobuf text.
void readTextDump(const Bytes& file, LoadContext& context, ModelBuilder& builder);
/// What `atc --mode=1` writes.
void readAtcJson(const Bytes& file, LoadContext& context, ModelBuilder& builder);

} // namespace netlens::om
