#pragma once

#include "core/base/progress.h"
#include "core/io/source.h"
#include "core/model/builder.h"

namespace netlens::caffe {

/// Whether the file is a network, as text or binary.
[[nodiscard]] bool isTextNet(const Source& source);
[[nodiscard]] bool isBinaryNet(const Source& source);

/// The network's message, in the same terms from either form. A message is a record, and a field that occurs several
/// times is a list. The elements of a binary blob stay in the file, as `OpaqueBytes`; so does a field that is not
/// known, under its number. Throws `Error`.
[[nodiscard]] Attributes readNetRecord(const Source& source, Progress& progress, ModelBuilder& builder);

} // namespace netlens::caffe
