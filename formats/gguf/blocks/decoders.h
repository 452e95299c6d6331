#pragma once

// One `BlockEncoding::decode` for each of ggml's block types. The layouts are those of a little-endian file.
namespace netlens::gguf {

// Codes on an even scale: linear.cpp.
void decodeQ1(const char* block, float* numbers);
void decodeQ40(const char* block, float* numbers);
void decodeQ41(const char* block, float* numbers);
void decodeQ50(const char* block, float* numbers);
void decodeQ51(const char* block, float* numbers);
void decodeQ80(const char* block, float* numbers);
void decodeQ81(const char* block, float* numbers);
void decodeTq1(const char* block, float* numbers);
void decodeTq2(const char* block, float* numbers);
void decodeQ2K(const char* block, float* numbers);
void decodeQ3K(const char* block, float* numbers);
void decodeQ4K(const char* block, float* numbers);
void decodeQ5K(const char* block, float* numbers);
void decodeQ6K(const char* block, float* numbers);
void decodeQ8K(const char* block, float* numbers);

// Codes that index a table or a grid: indexed.cpp.
void decodeIq1S(const char* block, float* numbers);
void decodeIq1M(const char* block, float* numbers);
void decodeIq2Xxs(const char* block, float* numbers);
void decodeIq2Xs(const char* block, float* numbers);
void decodeIq2S(const char* block, float* numbers);
void decodeIq3Xxs(const char* block, float* numbers);
void decodeIq3S(const char* block, float* numbers);
void decodeIq4Nl(const char* block, float* numbers);
void decodeIq4Xs(const char* block, float* numbers);
void decodeMxfp4(const char* block, float* numbers);
void decodeNvfp4(const char* block, float* numbers);

} // namespace netlens::gguf
