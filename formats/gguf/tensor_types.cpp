#include "formats/gguf/tensor_types.h"

#include "core/base/saturate.h"
#include "core/model/block_encoding.h"
#include "formats/gguf/blocks/decoders.h"

#include <algorithm>
#include <array>
#include <utility>

namespace netlens::gguf {
namespace {

struct PlainType {
    std::uint32_t number;
    Str name;
};

constexpr auto kPlainTypes = std::to_array<PlainType>({
    {0, "float32"},
    {1, "float16"},
    {24, "int8"},
    {25, "int16"},
    {26, "int32"},
    {27, "int64"},
    {28, "float64"},
    {30, "bfloat16"},
});

/// Bytes of a block that are 16-bit fields, which a big-endian file has the other way round.
struct WordRange {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
};

struct BlockType {
    std::uint32_t number;
    BlockEncoding encoding;
    /// The ranges to swap in a big-endian file. Nothing where ggml reads wider words than it declares, so that a
    /// big-endian layout is not defined.
    std::optional<std::array<WordRange, 2>> words;
};

constexpr std::array<WordRange, 2> wordsAt(WordRange range, WordRange another = {}) {
    return {range, another};
}

constexpr auto kBlockTypes = std::to_array<BlockType>({
    {2, {"q4_0", 32, 18, decodeQ40}, wordsAt({0, 2})},
    {3, {"q4_1", 32, 20, decodeQ41}, wordsAt({0, 4})},
    {6, {"q5_0", 32, 22, decodeQ50}},
    {7, {"q5_1", 32, 24, decodeQ51}},
    {8, {"q8_0", 32, 34, decodeQ80}, wordsAt({0, 2})},
    {9, {"q8_1", 32, 36, decodeQ81}, wordsAt({0, 4})},
    {10, {"q2_k", 256, 84, decodeQ2K}, wordsAt({80, 84})},
    {11, {"q3_k", 256, 110, decodeQ3K}, wordsAt({108, 110})},
    {12, {"q4_k", 256, 144, decodeQ4K}, wordsAt({0, 4})},
    {13, {"q5_k", 256, 176, decodeQ5K}, wordsAt({0, 4})},
    {14, {"q6_k", 256, 210, decodeQ6K}, wordsAt({208, 210})},
    {15, {"q8_k", 256, 292, decodeQ8K}},
    {16, {"iq2_xxs", 256, 66, decodeIq2Xxs}},
    {17, {"iq2_xs", 256, 74, decodeIq2Xs}, wordsAt({0, 66})},
    {18, {"iq3_xxs", 256, 98, decodeIq3Xxs}},
    {19, {"iq1_s", 256, 50, decodeIq1S}, wordsAt({0, 2}, {34, 50})},
    {20, {"iq4_nl", 32, 18, decodeIq4Nl}, wordsAt({0, 2})},
    {21, {"iq3_s", 256, 110, decodeIq3S}, wordsAt({0, 2})},
    {22, {"iq2_s", 256, 82, decodeIq2S}, wordsAt({0, 2})},
    {23, {"iq4_xs", 256, 136, decodeIq4Xs}, wordsAt({0, 4})},
    {29, {"iq1_m", 256, 56, decodeIq1M}},
    {34, {"tq1_0", 256, 54, decodeTq1}, wordsAt({52, 54})},
    {35, {"tq2_0", 256, 66, decodeTq2}, wordsAt({64, 66})},
    {39, {"mxfp4", 32, 17, decodeMxfp4}, wordsAt({})},
    {40, {"nvfp4", 64, 36, decodeNvfp4}, wordsAt({})},
    {41, {"q1_0", 128, 18, decodeQ1}, wordsAt({0, 2})},
});

/// Big-endian blocks as little-endian ones. It is read in whole blocks only.
class SwappedBlocks : public ByteStore {
public:
    SwappedBlocks(Bytes blocks, std::uint32_t blockSize, std::array<WordRange, 2> words)
        : m_blocks(std::move(blocks)), m_blockSize(blockSize), m_words(words) {}

    void read(std::uint64_t offset, std::span<char> out) const override {
        m_blocks.read(offset, out);
        for (std::size_t block = 0; block + m_blockSize <= out.size(); block += m_blockSize) {
            for (const WordRange range : m_words) {
                for (std::size_t at = block + range.first; at < block + range.end; at += 2)
                    std::swap(out[at], out[at + 1]);
            }
        }
    }
    [[nodiscard]] std::uint64_t decodingCost(std::uint64_t end) const override { return m_blocks.decodingCost(end); }

private:
    Bytes m_blocks;
    std::uint32_t m_blockSize;
    std::array<WordRange, 2> m_words;
};

void setBlocks(Tensor& tensor, const BlockType& type, const Bytes& rest, ModelBuilder& builder) {
    const BlockEncoding& encoding = type.encoding;
    tensor.dtype = {encoding.name};
    if (tensor.shape.empty() || tensor.shape.back() % encoding.elements != 0)
        return builder.warn(Text::tr("The rows of tensor {} are not whole blocks, so it is not read.", tensor.name));
    tensor.data = rest.slice(0, saturatingMultiply(tensor.elementCount() / encoding.elements, encoding.bytes));
    if (tensor.bigEndian) {
        tensor.bigEndian = false;
        if (!type.words)
            return builder.remark(Text::tr(
                "Big-endian blocks of type {} have no defined layout, so their values are not shown.", encoding.name));
        tensor.data = {std::make_shared<SwappedBlocks>(tensor.data, encoding.bytes, *type.words), tensor.data.size()};
    }
    setBlockData(tensor, encoding, Bytes(tensor.data));
}

} // namespace

void setTypeAndData(Tensor& tensor, std::uint32_t type, const Bytes& rest, std::uint64_t room, ModelBuilder& builder) {
    if (const auto* plain = std::ranges::find(kPlainTypes, type, &PlainType::number); plain != kPlainTypes.end()) {
        tensor.dtype = dtypeNamed(plain->name);
        tensor.data = rest.slice(0, tensor.byteCount());
    } else if (const auto* block = std::ranges::find(kBlockTypes, type, &BlockType::number);
               block != kBlockTypes.end()) {
        setBlocks(tensor, *block, rest, builder);
    } else {
        tensor.dtype = {builder.intern(fmt::format("type_{}", type))};
        tensor.data = rest.slice(0, room);
        builder.remark(Text::tr("Tensors of type {} are listed, but netlens cannot read their values.", type));
    }
}

} // namespace netlens::gguf
