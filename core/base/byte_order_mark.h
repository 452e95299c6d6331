#pragma once

#include <string_view>

namespace netlens {

/// UTF-8 text without the mark that some editors put first.
[[nodiscard]] inline std::string_view withoutByteOrderMark(std::string_view text) {
    return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

} // namespace netlens
