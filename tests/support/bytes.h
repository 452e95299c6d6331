#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// For tests that write or edit the bytes of a file.
namespace netlens::test {

/// The numbers as they lie in memory.
template <typename T>
std::string rawBytes(const std::vector<T>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(T)};
}

/// Replaces each `from` in the text, from left to right. What was put in is not searched again.
inline void replaceAll(std::string& text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
}

/// A .safetensors file with this JSON header.
inline std::string safetensorsFile(std::string_view header, std::string_view data) {
    return rawBytes<std::uint64_t>({header.size()}).append(header).append(data);
}

/// A string as a pickle holds it after a length of four bytes. The opcode 'X' makes it a `str`, and 'B' `bytes`.
inline std::string pickledText(std::string_view text, char opcode = 'X') {
    return opcode + rawBytes<std::uint32_t>({static_cast<std::uint32_t>(text.size())}).append(text);
}

} // namespace netlens::test
