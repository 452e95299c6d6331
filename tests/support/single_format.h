#pragma once

#include "core/io/registry.h"

namespace netlens::test {

/// A registry of one format that a test has made up. It lasts as long as the program.
template <typename TestFormat>
[[nodiscard]] const FormatRegistry& registryWithOnly() {
    static const FormatRegistry formats = [] {
        FormatRegistry made;
        made.add(std::make_unique<TestFormat>());
        return made;
    }();
    return formats;
}

} // namespace netlens::test
