#pragma once

#include "core/base/half.h"

#include <array>
#include <cstdint>
#include <cstring>

// What the block decoders share. Each unpacks small integers, a byte to each, and then scales them. They work on the
// compiler's 16-byte vectors, which every processor has: a block is too short to pay for choosing wider ones.
namespace netlens::gguf {

template <typename T>
[[nodiscard]] inline T fieldAt(const char* bytes) {
    T value{};
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

[[nodiscard]] inline int byteAt(const char* bytes) {
    return static_cast<std::uint8_t>(*bytes);
}

[[nodiscard]] inline float halfAt(const char* bytes) {
    return halfToFloat(fieldAt<std::uint16_t>(bytes));
}

/// Field number `index` of a run of fields of `bits` bits, which start at the lowest bits of each byte.
[[nodiscard]] inline int bitFieldAt(const char* bytes, int index, int bits) {
    return byteAt(bytes + index * bits / 8) >> (index * bits % 8) & ((1 << bits) - 1);
}

using CodeVector [[gnu::vector_size(16)]] = std::uint8_t;
using WordVector [[gnu::vector_size(16)]] = std::uint64_t;
using ShortVector [[gnu::vector_size(16)]] = std::uint16_t;
using IntVector [[gnu::vector_size(16)]] = std::int32_t;
using FloatVector [[gnu::vector_size(16)]] = float;

/// Eight codes, so that one operation shifts or masks them all.
using CodeWord = std::uint64_t;
constexpr CodeWord kEachByte = 0x0101010101010101;

/// Each bit of the index as a byte that is 0 or 1.
inline constexpr auto kBitsAsBytes = [] {
    std::array<CodeWord, 256> words{};
    for (unsigned bits = 0; bits < words.size(); ++bits) {
        for (unsigned bit = 0; bit < 8; ++bit) words[bits] |= CodeWord{bits >> bit & 1U} << (8 * bit);
    }
    return words;
}();

/// `bits` bits, from bit `from` on, of each of 16 bytes.
[[nodiscard]] inline WordVector bitsOfBytes(const char* bytes, int from, int bits) {
    return fieldAt<WordVector>(bytes) >> from & kEachByte * ((1U << bits) - 1);
}

/// The 16 bits of two bytes, each as a byte that is 0 or 1.
[[nodiscard]] inline WordVector runOfBits(const char* bytes) {
    return WordVector{kBitsAsBytes[byteAt(bytes)], kBitsAsBytes[byteAt(bytes + 1)]};
}

/// 16 numbers = (code - zero) * scale + offset. Adding a negative zero changes nothing, and so costs nothing.
[[gnu::always_inline]] inline void scaleCodes(WordVector words, std::uint8_t zero, float scale, float* numbers,
                                              float offset = -0.0F) {
    const CodeVector codes = reinterpret_cast<CodeVector>(words) - zero;
    // Each code is repeated until it fills 32 bits, and a shift then leaves it with its sign.
    const auto storeFour = [&](ShortVector repeated, float* to) {
        const FloatVector four =
            __builtin_convertvector(reinterpret_cast<IntVector>(repeated) >> 24, FloatVector) * scale + offset;
        std::memcpy(to, &four, sizeof four);
    };
    const auto storeEight = [&](CodeVector repeated, float* to) {
        const auto pairs = reinterpret_cast<ShortVector>(repeated);
        storeFour(__builtin_shufflevector(pairs, pairs, 0, 0, 1, 1, 2, 2, 3, 3), to);
        storeFour(__builtin_shufflevector(pairs, pairs, 4, 4, 5, 5, 6, 6, 7, 7), to + 4);
    };
    storeEight(__builtin_shufflevector(codes, codes, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7), numbers);
    storeEight(__builtin_shufflevector(codes, codes, 8, 8, 9, 9, 10, 10, 11, 11, 12, 12, 13, 13, 14, 14, 15, 15),
               numbers + 8);
}

} // namespace netlens::gguf
