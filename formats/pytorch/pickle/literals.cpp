#include "formats/pytorch/pickle/literals.h"

#include "core/base/parse_number.h"

#include <algorithm>

namespace netlens::pickle {
namespace {

std::uint32_t takeHex(std::string_view& text, std::size_t digits) {
    const auto number = parseNumber<std::uint32_t>(text.substr(0, digits), 16);
    if (!number || text.size() < digits) throwDamaged();
    text.remove_prefix(digits);
    return *number;
}

} // namespace

void appendUtf8(std::string& out, std::uint32_t code) {
    const unsigned following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    out += static_cast<char>(following == 0 ? code : (0xFF80U >> following) | (code >> (6 * following)));
    for (unsigned left = following; left-- > 0;) out += static_cast<char>(0x80U | ((code >> (6 * left)) & 0x3FU));
}

Value binaryInteger(std::string_view bytes, Heap& heap) {
    constexpr std::size_t kLongestInDigits = 256;
    if (bytes.size() > kLongestInDigits) return heap.blob(Bytes::owning(std::string(bytes)));
    const bool negative = !bytes.empty() && (bytes.back() & 0x80) != 0;
    std::string digits = "0"; // the lowest first
    const auto multiplyAndAdd = [&](unsigned factor, unsigned carry) {
        for (char& digit : digits) {
            carry += factor * (digit - '0');
            digit = static_cast<char>('0' + carry % 10);
            carry /= 10;
        }
        for (; carry > 0; carry /= 10) digits += static_cast<char>('0' + carry % 10);
    };
    for (std::size_t at = bytes.size(); at-- > 0;) {
        multiplyAndAdd(256, static_cast<unsigned char>(negative ? ~bytes[at] : bytes[at]));
    }
    if (negative) {
        multiplyAndAdd(1, 1);
        digits += '-';
    }
    std::ranges::reverse(digits);
    return decimalInteger(digits, heap);
}

Value decimalInteger(std::string_view text, Heap& heap) {
    if (text == "00" || text == "01") return Heap::boolean(text == "01");
    if (text.ends_with('L')) text.remove_suffix(1);
    if (const auto number = parseNumber<std::int64_t>(text)) return Heap::integer(*number);
    if (text.empty() || text.find_first_not_of("-0123456789") != std::string_view::npos) throwDamaged();
    return heap.text(Kind::BigInt, text);
}

Value decimalReal(std::string_view text) {
    const auto number = parseNumber<double>(text);
    if (!number) throwDamaged();
    return Heap::real(*number);
}

std::string unquoted(std::string_view text) {
    if (text.size() < 2 || text.front() != text.back()) throwDamaged();
    std::string out;
    for (text = text.substr(1, text.size() - 2); !text.empty();) {
        const bool escaped = text.size() > 1 && text.front() == '\\';
        const char next = text[escaped ? 1 : 0];
        text.remove_prefix(escaped ? 2 : 1);
        switch (escaped ? next : '\0') {
        case 'n': out += '\n'; break;
        case 'r': out += '\r'; break;
        case 't': out += '\t'; break;
        case 'x': out += static_cast<char>(takeHex(text, 2)); break;
        default: out += next;
        }
    }
    return out;
}

std::string unescapedUnicode(std::string_view text) {
    std::string out;
    while (!text.empty()) {
        const std::size_t digits = text.starts_with("\\u") ? 4 : text.starts_with("\\U") ? 8 : 0;
        const auto first = static_cast<unsigned char>(text.front());
        text.remove_prefix(digits > 0 ? 2 : 1);
        appendUtf8(out, digits > 0 ? takeHex(text, digits) : first);
    }
    return out;
}

} // namespace netlens::pickle
