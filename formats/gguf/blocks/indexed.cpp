#include "formats/gguf/blocks/codes.h"
#include "formats/gguf/blocks/decoders.h"
#include "formats/gguf/blocks/grids.h"

#include <bit>

namespace netlens::gguf {
namespace {

/// For each byte, the levels of its two 4-bit codes.
using NibbleLevels = std::array<std::array<std::int8_t, 2>, 256>;

constexpr NibbleLevels levelsOfBytes(const std::array<std::int8_t, 16>& levels) {
    NibbleLevels pairs{};
    for (unsigned byte = 0; byte < pairs.size(); ++byte) pairs[byte] = {levels[byte % 16], levels[byte / 16]};
    return pairs;
}

constexpr NibbleLevels kNonLinear =
    levelsOfBytes({-127, -104, -83, -65, -49, -35, -22, -10, 1, 13, 25, 38, 53, 69, 89, 113});
/// Twice the 4-bit floats, which makes them integers.
constexpr NibbleLevels kDoubledFloat4 = levelsOfBytes({0, 1, 2, 3, 4, 6, 8, 12, 0, -1, -2, -3, -4, -6, -8, -12});

/// The levels of the low halves of 8 bytes, and then those of their high halves.
[[gnu::always_inline]] inline WordVector lookUpNibbles(const char* bytes, const NibbleLevels& table) {
    const auto at = [&](int i) { return std::bit_cast<std::uint16_t>(table[byteAt(bytes + i)]); };
    const ShortVector pairs{at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)};
    const auto low = reinterpret_cast<CodeVector>(pairs & 255);
    const auto high = reinterpret_cast<CodeVector>(pairs >> 8);
    return reinterpret_cast<WordVector>(
        __builtin_shufflevector(low, high, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30));
}

/// 32 numbers: the low halves of 16 bytes, and then their high halves.
[[gnu::always_inline]] inline void decodeLevels(const char* bytes, const NibbleLevels& table, float scale,
                                                float* numbers) {
    const WordVector first = lookUpNibbles(bytes, table);
    const WordVector second = lookUpNibbles(bytes + 8, table);
    scaleCodes(WordVector{first[0], second[0]}, 0, scale, numbers);
    scaleCodes(WordVector{first[1], second[1]}, 0, scale, numbers + 16);
}

/// The eighth sign makes the number of negative codes even.
int withEighthSign(std::uint32_t signs) {
    signs &= 127U;
    return static_cast<int>(signs | __builtin_parity(signs) << 7);
}

/// Negates the codes whose bit is set in `signs`. None is 0, so nothing carries from one to the next.
CodeWord withSigns(CodeWord codes, int signs) {
    const CodeWord ones = kBitsAsBytes[signs];
    return (codes ^ ones * 255) + ones;
}

/// IQ1 adds an eighth to each of a point's coordinates, or subtracts one. The results count in eighths, and
/// `kTernaryZero` stands for 0.
CodeWord shiftedByAnEighth(CodeWord codes, bool down) {
    return codes * 8 + (down ? 0 : 2 * kEachByte);
}
constexpr int kTernaryZero = 9;

/// A block of 16 groups of 16 codes. `wordOf` gives each 8 codes, and `scaleOf` each group's scale.
template <typename WordOf, typename ScaleOf>
[[gnu::always_inline]] inline void decodeGridBlock(WordOf wordOf, ScaleOf scaleOf, int zero, float* numbers) {
    for (int group = 0; group < 16; ++group)
        scaleCodes(WordVector{wordOf(2 * group), wordOf(2 * group + 1)}, zero, scaleOf(group), numbers + 16 * group);
}

/// The I-quants store a group's scale as a step, which stands for an odd multiple of the block's scale.
float groupScale(float scale, std::uint32_t step) {
    return scale * static_cast<float>(2 * step + 1);
}

} // namespace

void decodeIq1S(const char* block, float* numbers) {
    const CodeWord* grid = grids().iq1.data();
    const auto fieldsOf = [&](int word) { return fieldAt<std::uint16_t>(block + 34 + word / 4 * 2); };
    const auto wordOf = [&](int word) {
        const int index = byteAt(block + 2 + word) | (fieldsOf(word) >> word % 4 * 3 & 7) << 8;
        return shiftedByAnEighth(grid[index], fieldsOf(word) >> 15 != 0);
    };
    const float scale = halfAt(block) / 8;
    decodeGridBlock(
        wordOf, [&](int group) { return groupScale(scale, fieldsOf(2 * group) >> 12 & 7); }, kTernaryZero, numbers);
}

void decodeIq1M(const char* block, float* numbers) {
    const CodeWord* grid = grids().iq1.data();
    const auto wordOf = [&](int word) {
        const int fields = bitFieldAt(block + 32, word, 4);
        return shiftedByAnEighth(grid[byteAt(block + word) | (fields & 7) << 8], fields >= 8);
    };
    // Four 16-bit words hold the groups' scales. Their top 4 bits together are the block's scale, a float16.
    const auto scales = fieldAt<std::array<std::uint16_t, 4>>(block + 48);
    int half = 0;
    for (int i = 0; i < 4; ++i) half |= scales[i] >> 12 << 4 * i;
    const float scale = halfToFloat(half) / 8;
    decodeGridBlock(
        wordOf, [&](int group) { return groupScale(scale, scales[group / 4] >> group % 4 * 3 & 7); }, kTernaryZero,
        numbers);
}

void decodeIq2Xxs(const char* block, float* numbers) {
    const CodeWord* grid = grids().iq2Xxs.data();
    const auto fieldsOf = [&](int word) { return fieldAt<std::uint32_t>(block + 6 + word / 4 * 8); };
    const auto wordOf = [&](int word) {
        return withSigns(grid[byteAt(block + 2 + word / 4 * 8 + word % 4)],
                         withEighthSign(fieldsOf(word) >> word % 4 * 7));
    };
    const float scale = halfAt(block) / 8;
    decodeGridBlock(
        wordOf, [&](int group) { return groupScale(scale, fieldsOf(2 * group) >> 28); }, 0, numbers);
}

void decodeIq2Xs(const char* block, float* numbers) {
    const CodeWord* grid = grids().iq2Xs.data();
    const auto wordOf = [&](int word) {
        const auto fields = fieldAt<std::uint16_t>(block + 2 + 2 * word);
        return withSigns(grid[fields & 511], withEighthSign(fields >> 9));
    };
    const float scale = halfAt(block) / 8;
    decodeGridBlock(
        wordOf, [&](int group) { return groupScale(scale, bitFieldAt(block + 66, group, 4)); }, 0, numbers);
}

void decodeIq2S(const char* block, float* numbers) {
    const CodeWord* grid = grids().iq2S.data();
    const auto wordOf = [&](int word) {
        return withSigns(grid[byteAt(block + 2 + word) | bitFieldAt(block + 66, word, 2) << 8],
                         byteAt(block + 34 + word));
    };
    const float scale = halfAt(block) / 8;
    decodeGridBlock(
        wordOf, [&](int group) { return groupScale(scale, bitFieldAt(block + 74, group, 4)); }, 0, numbers);
}

void decodeIq3Xxs(const char* block, float* numbers) {
    const CodeWord* grid = grids().iq3Xxs.data();
    const auto fieldsOf = [&](int word) { return fieldAt<std::uint32_t>(block + 66 + word / 4 * 4); };
    const auto wordOf = [&](int word) {
        return withSigns(grid[byteAt(block + 2 + 2 * word)] | grid[byteAt(block + 3 + 2 * word)] << 32,
                         withEighthSign(fieldsOf(word) >> word % 4 * 7));
    };
    const float scale = halfAt(block) / 4;
    decodeGridBlock(
        wordOf, [&](int group) { return groupScale(scale, fieldsOf(2 * group) >> 28); }, 0, numbers);
}

void decodeIq3S(const char* block, float* numbers) {
    const CodeWord* grid = grids().iq3S.data();
    const auto point = [&](int at) { return grid[byteAt(block + 2 + at) | bitFieldAt(block + 66, at, 1) << 8]; };
    const auto wordOf = [&](int word) {
        return withSigns(point(2 * word) | point(2 * word + 1) << 32, byteAt(block + 74 + word));
    };
    const float scale = halfAt(block);
    decodeGridBlock(
        wordOf, [&](int group) { return groupScale(scale, bitFieldAt(block + 106, group / 2, 4)); }, 0, numbers);
}

void decodeIq4Nl(const char* block, float* numbers) {
    decodeLevels(block + 2, kNonLinear, halfAt(block), numbers);
}

void decodeIq4Xs(const char* block, float* numbers) {
    const float scale = halfAt(block);
    for (int group = 0; group < 8; ++group) {
        const int step = bitFieldAt(block + 4, group, 4) + 16 * bitFieldAt(block + 2, group, 2) - 32;
        decodeLevels(block + 8 + 16 * group, kNonLinear, scale * step, numbers + 32 * group);
    }
}

void decodeMxfp4(const char* block, float* numbers) {
    // The scale is 2^(byte - 127), halved because the levels are doubled. For the bytes 0 and 1 that is a subnormal
    // float.
    const std::uint32_t exponent = byteAt(block);
    const std::uint32_t bits = exponent < 2 ? 1U << (21 + exponent) : (exponent - 1) << 23;
    decodeLevels(block + 1, kDoubledFloat4, std::bit_cast<float>(bits), numbers);
}

void decodeNvfp4(const char* block, float* numbers) {
    for (int group = 0; group < 4; ++group) {
        // The scale is an E4M3 float. Shifted left by 7, its bits are a float16 that is 256 times too small. ggml reads
        // the NaN as 0, and ignores the sign.
        const int code = byteAt(block + group);
        const float scale = code == 127 ? 0 : halfToFloat((code & 127) << 7) * 256;
        scaleCodes(lookUpNibbles(block + 4 + 8 * group, kDoubledFloat4), 0, scale / 2, numbers + 16 * group);
    }
}

} // namespace netlens::gguf
