#pragma once

#include <QtEndian>

#include <string>

namespace netlens::ui {

template <typename Number>
[[nodiscard]] std::string bigEndianBytes(Number number) {
    std::string bytes(sizeof number, '\0');
    qToBigEndian(number, bytes.data());
    return bytes;
}

} // namespace netlens::ui
