#pragma once

#include "core/base/words.h"

namespace netlens::torch {

using netlens::matchesAnyWord;
using netlens::takeUntil;

} // namespace netlens::torch
