#pragma once

#include "core/operations/table.h"

namespace netlens::executorch {

constexpr Str kXnnpack = "XnnpackBackend";

/// The kinds of operation that XNNPACK can run, for `kBackendOperations`.
[[nodiscard]] DatumList xnnOperations();

/// XNNPACK's operators as neutral operations, by their names without "XNN".
[[nodiscard]] const ops::OperatorTable& xnnOperatorTable();

} // namespace netlens::executorch
