#include "core/model/block_encoding.h"

#include "core/base/saturate.h"

#include <cstring>

namespace netlens {
namespace {

class DecodedBlocks : public ByteStore {
public:
    DecodedBlocks(const BlockEncoding& encoding, Bytes blocks) : m_encoding(encoding), m_blocks(std::move(blocks)) {}

    void read(std::uint64_t offset, std::span<char> out) const override {
        if (out.empty()) return;
        const std::uint64_t decodedSize = m_encoding.elements * sizeof(float);
        const std::uint64_t first = offset / decodedSize;
        const std::uint64_t count = (offset + out.size() - 1) / decodedSize + 1 - first;
        const std::string stored = m_blocks.slice(first * m_encoding.bytes, count * m_encoding.bytes).readAll();
        const auto decodeTo = [&](float* numbers) {
            for (std::uint64_t block = 0; block < count; ++block)
                m_encoding.decode(&stored[block * m_encoding.bytes], numbers + block * m_encoding.elements);
        };
        // A pass over the tensor reads whole blocks, which need no copy.
        if (out.size() == count * decodedSize && reinterpret_cast<std::uintptr_t>(out.data()) % alignof(float) == 0)
            return decodeTo(reinterpret_cast<float*>(out.data()));
        std::vector<float> numbers(count * m_encoding.elements);
        decodeTo(numbers.data());
        std::memcpy(out.data(), reinterpret_cast<const char*>(numbers.data()) + offset % decodedSize, out.size());
    }
    [[nodiscard]] std::uint64_t decodingCost(std::uint64_t end) const override { return m_blocks.decodingCost(end); }

private:
    BlockEncoding m_encoding;
    Bytes m_blocks;
};

} // namespace

void setBlockData(Tensor& tensor, const BlockEncoding& encoding, const Bytes& blocks) {
    tensor.dtype = {encoding.name, Encoding::Float, 32};
    tensor.encodedSize = blocks.size();
    const std::uint64_t size = saturatingMultiply(blocks.size() / encoding.bytes, encoding.elements * sizeof(float));
    tensor.data = {std::make_shared<DecodedBlocks>(encoding, blocks), size};
}

} // namespace netlens
