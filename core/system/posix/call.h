#pragma once

#include <cerrno>
#include <system_error>

namespace netlens {

/// Makes a system call again for as long as a signal interrupts it.
template <typename Call>
auto uninterrupted(Call call) {
    auto result = call();
    while (result < 0 && errno == EINTR) result = call();
    return result;
}

/// A system call's result, or `std::system_error`.
template <typename Result>
Result checked(Result result) {
    if (result < 0) throw std::system_error(errno, std::generic_category());
    return result;
}

} // namespace netlens
