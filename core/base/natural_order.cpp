#include "core/base/natural_order.h"

#include <algorithm>

namespace netlens {

/// Puts the length of each run of digits before that run, so that shorter numbers sort first.
std::string naturalKey(std::string_view name) {
    std::string key;
    while (!name.empty()) {
        const std::size_t digits = std::min(name.find_first_not_of("0123456789"), name.size());
        if (digits != 0) key.append({'0', static_cast<char>(std::min<std::size_t>(digits, 127))});
        key += name.substr(0, std::max<std::size_t>(digits, 1));
        name.remove_prefix(std::max<std::size_t>(digits, 1));
    }
    return key;
}

} // namespace netlens
