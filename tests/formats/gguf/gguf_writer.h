#pragma once

#include "tests/support/bytes.h"

#include <cstdint>
#include <string>
#include <vector>

namespace netlens::test {

/// Writes little-endian GGUF files of version 3.
class GgufWriter {
public:
    template <typename T>
    static std::string bytesOf(T number) {
        return {reinterpret_cast<const char*>(&number), sizeof number};
    }
    static std::string text(std::string_view content) { return bytesOf<std::uint64_t>(content.size()).append(content); }

    GgufWriter& key(std::string_view name, std::uint32_t type, std::string_view value) {
        ++m_keyCount;
        m_keys += text(name) + bytesOf(type).append(value);
        return *this;
    }
    GgufWriter& number(std::string_view name, std::uint32_t value) { return key(name, 4, bytesOf(value)); }
    GgufWriter& string(std::string_view name, std::string_view value) { return key(name, 8, text(value)); }

    /// `shape` is in row-major order.
    GgufWriter& tensor(std::string_view name, const std::vector<std::uint64_t>& shape, std::uint32_t type,
                       std::string_view data) {
        ++m_tensorCount;
        m_tensors += text(name) + bytesOf<std::uint32_t>(shape.size());
        for (auto size = shape.rbegin(); size != shape.rend(); ++size) m_tensors += bytesOf(*size);
        m_data = aligned(m_data);
        m_tensors += bytesOf(type) + bytesOf<std::uint64_t>(m_data.size());
        m_data += data;
        return *this;
    }
    GgufWriter& floats(std::string_view name, const std::vector<std::uint64_t>& shape,
                       const std::vector<float>& values) {
        return tensor(name, shape, 0, rawBytes(values));
    }

    [[nodiscard]] std::string file() const {
        return aligned("GGUF" + bytesOf(3) + bytesOf(m_tensorCount) + bytesOf(m_keyCount) + m_keys + m_tensors) +
               m_data;
    }

private:
    static std::string aligned(std::string bytes) {
        bytes.resize((bytes.size() + 31) / 32 * 32);
        return bytes;
    }

    std::uint64_t m_keyCount = 0;
    std::uint64_t m_tensorCount = 0;
    std::string m_keys;
    std::string m_tensors;
    std::string m_data;
};

} // namespace netlens::test
