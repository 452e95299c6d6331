#include "core/base/hash.h"

#include <xxhash.h>

namespace netlens {

std::uint64_t hashBytes(std::string_view bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

} // namespace netlens
