#include "formats/pytorch/pickle/signs.h"

#include <algorithm>

namespace netlens::pickle {
namespace {

/// Reads a storage with some of its numbers negated: those at even positions, at odd ones, or both. A complex element
/// is two numbers, the real part and then the imaginary one.
class NegatedNumbers : public ByteStore {
public:
    NegatedNumbers(const Tensor& tensor, bool even, bool odd)
        : m_stored(tensor.data), m_width(tensor.dtype.bits / (tensor.dtype.encoding == Encoding::Complex ? 16U : 8U)),
          m_integers(tensor.dtype.encoding == Encoding::Signed || tensor.dtype.encoding == Encoding::Unsigned),
          m_bigEndian(tensor.bigEndian), m_even(even), m_odd(odd) {}

    void read(std::uint64_t offset, std::span<char> out) const override {
        const std::size_t lead = offset % m_width;
        std::string numbers = m_stored.from(offset - lead).head(lead + out.size() + m_width - 1);
        for (std::size_t index = 0; index < numbers.size() / m_width; ++index) {
            if ((offset / m_width + index) % 2 == 0 ? m_even : m_odd) negate({&numbers[index * m_width], m_width});
        }
        numbers.copy(out.data(), out.size(), lead);
    }
    [[nodiscard]] std::uint64_t decodingCost(std::uint64_t end) const override { return m_stored.decodingCost(end); }

private:
    void negate(std::span<char> number) const {
        if (m_bigEndian) std::ranges::reverse(number);
        if (m_integers) {
            bool borrow = false;
            for (char& byte : number) {
                const char negated = static_cast<char>(borrow ? ~byte : -byte);
                borrow = borrow || byte != 0;
                byte = negated;
            }
        } else {
            number.back() ^= '\x80';
        }
        if (m_bigEndian) std::ranges::reverse(number);
    }

    Bytes m_stored;
    std::size_t m_width;
    bool m_integers;
    bool m_bigEndian;
    bool m_even;
    bool m_odd;
};

} // namespace

void applyLazySigns(Value metadata, Tensor& tensor) {
    using enum Encoding;
    const Encoding encoding = tensor.dtype.encoding;
    const bool negatable =
        encoding == Complex || encoding == Float || encoding == BFloat16 || encoding == Signed || encoding == Unsigned;
    // There are no other keys, and many tensors could share one long dict.
    if (metadata.entries().size() > 2 || !negatable || tensor.dtype.bits < 8 || tensor.data.missing()) return;
    const bool negated = metadata.find("neg").boolean() == true;
    const bool conjugated = metadata.find("conj").boolean() == true && encoding == Complex;
    if (negated || conjugated)
        tensor.data = {std::make_shared<NegatedNumbers>(tensor, negated, negated != conjugated), tensor.data.size()};
}

} // namespace netlens::pickle
