#pragma once

#include "core/model/builder.h"
#include "formats/pytorch/torchscript/syntax/term.h"

#include <functional>

namespace netlens::torchscript {

/// A snapshot as data to show. `showValue` gives what stands for each `Proxy` and `Weight` in it, and may be left out
/// if there is none.
[[nodiscard]] Datum datumOf(const Term& term, ModelBuilder& builder,
                            const std::function<Datum(const Term&)>& showValue = {});

} // namespace netlens::torchscript
