#include "formats/gguf/blocks/codes.h"
#include "formats/gguf/blocks/decoders.h"

// The loops over groups are unrolled, which makes every shift and offset a constant.
namespace netlens::gguf {
namespace {

/// 32 numbers: the low halves of 16 bytes, and then their high halves. `fifthBits` may be null.
[[gnu::always_inline]] inline void decodeNibbles(const char* nibbles, const char* fifthBits, int zero, float scale,
                                                 float offset, float* numbers) {
#pragma GCC unroll 16
    for (int half = 0; half < 2; ++half) {
        WordVector codes = bitsOfBytes(nibbles, 4 * half, 4);
        if (fifthBits != nullptr) codes |= runOfBits(fifthBits + 2 * half) << 4;
        scaleCodes(codes, zero, scale, numbers + 16 * half, offset);
    }
}

/// `count` signed bytes, a multiple of 16.
[[gnu::always_inline]] inline void decodeBytes(const char* bytes, int count, int zero, float scale, float* numbers) {
#pragma GCC unroll 16
    for (int at = 0; at < count; at += 16) scaleCodes(fieldAt<WordVector>(bytes + at), zero, scale, numbers + at);
}

/// Each byte is a fraction of 256, whose first `digits` digits in base 3 are codes.
template <int kBytes>
void unpackTrits(const char* __restrict bytes, int digits, char* __restrict codes) {
    for (int digit = 0, power = 1; digit < digits; ++digit, power *= 3) {
        for (int i = 0; i < kBytes; ++i)
            codes[digit * kBytes + i] = static_cast<char>((byteAt(bytes + i) * power & 255) * 3 >> 8);
    }
}

/// The 2-bit codes of one of a block's 16 groups. Each 32 of the 64 bytes hold 128 codes: first the lowest two bits of
/// all 32 bytes, then the next two, and so on.
[[gnu::always_inline]] inline WordVector twoBitCodes(const char* bytes, int group) {
    return bitsOfBytes(bytes + group / 8 * 32 + group % 2 * 16, group % 8 / 2 * 2, 2);
}

/// Q4_K and Q5_K. The block starts with a scale and a minimum as float16, and then has a 6-bit factor of each for each
/// of its 8 groups. `fifthBits` may be null.
[[gnu::always_inline]] inline void decodeWithMinima(const char* block, const char* nibbles, const char* fifthBits,
                                                    float* numbers) {
    const float scale = halfAt(block);
    const float minimum = halfAt(block + 2);
#pragma GCC unroll 16
    for (int group = 0; group < 8; ++group) {
        const auto sixBits = [&](int which) {
            const int byte = byteAt(block + 4 + 4 * which + group % 4);
            return group < 4 ? byte & 63 : (byteAt(block + 8 + group) >> 4 * which & 15) | byte >> 6 << 4;
        };
        const float groupScale = scale * sixBits(0);
        const float offset = -(minimum * sixBits(1));
#pragma GCC unroll 16
        for (int at = 0; at < 32; at += 16) {
            WordVector codes = bitsOfBytes(nibbles + group / 2 * 32 + at, group % 2 * 4, 4);
            if (fifthBits != nullptr) codes |= bitsOfBytes(fifthBits + at, group, 1) << 4;
            scaleCodes(codes, 0, groupScale, numbers + 32 * group + at, offset);
        }
    }
}

} // namespace

void decodeQ1(const char* block, float* numbers) {
    const float scale = halfAt(block);
#pragma GCC unroll 16
    for (int group = 0; group < 8; ++group)
        scaleCodes(runOfBits(block + 2 + 2 * group) << 1, 1, scale, numbers + 16 * group);
}

void decodeQ40(const char* block, float* numbers) {
    decodeNibbles(block + 2, nullptr, 8, halfAt(block), -0.0F, numbers);
}

void decodeQ41(const char* block, float* numbers) {
    decodeNibbles(block + 4, nullptr, 0, halfAt(block), halfAt(block + 2), numbers);
}

void decodeQ50(const char* block, float* numbers) {
    decodeNibbles(block + 6, block + 2, 16, halfAt(block), -0.0F, numbers);
}

void decodeQ51(const char* block, float* numbers) {
    decodeNibbles(block + 8, block + 4, 0, halfAt(block), halfAt(block + 2), numbers);
}

void decodeQ80(const char* block, float* numbers) {
    decodeBytes(block + 2, 32, 0, halfAt(block), numbers);
}

void decodeQ81(const char* block, float* numbers) {
    decodeBytes(block + 4, 32, 0, halfAt(block), numbers);
}

void decodeTq1(const char* block, float* numbers) {
    std::array<char, 256> codes;
    unpackTrits<32>(block, 5, codes.data());
    unpackTrits<16>(block + 32, 5, &codes[160]);
    unpackTrits<4>(block + 48, 4, &codes[240]);
    decodeBytes(codes.data(), 256, 1, halfAt(block + 52), numbers);
}

void decodeTq2(const char* block, float* numbers) {
    const float scale = halfAt(block + 64);
#pragma GCC unroll 16
    for (int group = 0; group < 16; ++group) scaleCodes(twoBitCodes(block, group), 1, scale, numbers + 16 * group);
}

void decodeQ2K(const char* block, float* numbers) {
    const float scale = halfAt(block + 80);
    const float minimum = halfAt(block + 82);
#pragma GCC unroll 16
    for (int group = 0; group < 16; ++group) {
        const WordVector codes = twoBitCodes(block + 16, group);
        const int factors = byteAt(block + group);
        scaleCodes(codes, 0, scale * (factors & 15), numbers + 16 * group, -(minimum * (factors >> 4)));
    }
}

void decodeQ3K(const char* block, float* numbers) {
    const float scale = halfAt(block + 108);
#pragma GCC unroll 16
    for (int group = 0; group < 16; ++group) {
        const WordVector thirdBits = bitsOfBytes(block + group % 2 * 16, group / 2, 1);
        const WordVector codes = twoBitCodes(block + 32, group) | thirdBits << 2;
        const int low = bitFieldAt(block + 96 + group % 8, group / 8, 4);
        const int high = bitFieldAt(block + 104 + group % 4, group / 4, 2);
        scaleCodes(codes, 4, scale * (low + 16 * high - 32), numbers + 16 * group);
    }
}

void decodeQ4K(const char* block, float* numbers) {
    decodeWithMinima(block, block + 16, nullptr, numbers);
}

void decodeQ5K(const char* block, float* numbers) {
    decodeWithMinima(block, block + 48, block + 16, numbers);
}

void decodeQ6K(const char* block, float* numbers) {
    const float scale = halfAt(block + 208);
#pragma GCC unroll 16
    for (int group = 0; group < 16; ++group) {
        const WordVector codes = bitsOfBytes(block + group / 8 * 64 + group % 4 * 16, group % 8 / 4 * 4, 4) |
                                 twoBitCodes(block + 128, group) << 4;
        scaleCodes(codes, 32, scale * fieldAt<std::int8_t>(block + 192 + group), numbers + 16 * group);
    }
}

void decodeQ8K(const char* block, float* numbers) {
    decodeBytes(block + 4, 256, 0, fieldAt<float>(block), numbers);
}

} // namespace netlens::gguf
