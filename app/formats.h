#pragma once

#include "core/io/registry.h"

namespace netlens {

/// Every format that netlens reads.
const FormatRegistry& allFormats();

} // namespace netlens
