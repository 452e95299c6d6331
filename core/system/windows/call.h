#pragma once

#include <windows.h>

#include <bit>
#include <cstdint>
#include <system_error>

namespace netlens {

/// Throws `std::system_error` if a system call did not succeed.
inline void check(bool succeeded) {
    if (!succeeded) throw std::system_error(static_cast<int>(::GetLastError()), std::system_category());
}

inline HANDLE toHandle(std::intptr_t number) {
    return std::bit_cast<HANDLE>(number);
}

inline std::intptr_t toNumber(HANDLE handle) {
    return std::bit_cast<std::intptr_t>(handle);
}

/// As much of `size` as one read or write takes.
inline DWORD transferSize(std::size_t size) {
    constexpr DWORD kMost = 1U << 30U;
    return size < kMost ? static_cast<DWORD>(size) : kMost;
}

} // namespace netlens
