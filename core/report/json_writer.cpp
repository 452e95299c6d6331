#include "core/report/json_writer.h"

#include "core/base/text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace netlens {

JsonWriter& JsonWriter::key(std::string_view name) {
    string(name);
    m_buffer += ": ";
    m_afterKey = true;
    return *this;
}

void JsonWriter::optionalString(std::string_view name, std::string_view text) {
    if (!text.empty()) key(name).string(text);
}

void JsonWriter::string(std::string_view text) {
    separate();
    if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; })) {
        m_buffer.append("\"").append(text).append("\"");
    } else {
        // As ASCII, so that nothing in it can steer a terminal.
        m_buffer += nlohmann::json(validUtf8(text)).dump(-1, ' ', true);
    }
}

void JsonWriter::number(double real) {
    realNumber(real, fmt::format("{}", real));
}

void JsonWriter::number(float real) {
    realNumber(real, fmt::format("{}", real));
}

void JsonWriter::realNumber(double value, const std::string& digits) {
    if (!std::isfinite(value)) return string(std::isnan(value) ? "nan" : digits);
    literal(digits);
    if (digits.find_first_of(".e") == std::string::npos) m_buffer += ".0";
}

void JsonWriter::nest(char open, const std::function<void()>& fill, char close, Layout layout) {
    constexpr std::size_t kBufferSize = 65536;
    literal({&open, 1});
    const std::size_t indent = layout == Layout::LinePerItem ? 2 : 0;
    const Layout outer = std::exchange(m_layout, layout);
    m_first = true;
    m_indent += indent;
    ++m_depth;
    fill();
    --m_depth;
    m_indent -= indent;
    if (indent != 0 && !m_first) startLine();
    m_buffer += close;
    m_layout = outer;
    m_first = false;
    if (m_depth == 0) m_buffer += '\n';
    if (m_depth == 0 || m_buffer.size() >= kBufferSize) {
        m_sink(m_buffer);
        m_buffer.clear();
    }
}

void JsonWriter::literal(std::string_view text) {
    separate();
    m_buffer += text;
}

void JsonWriter::separate() {
    if (m_afterKey) {
        m_afterKey = false;
        return;
    }
    if (!m_first) m_buffer += m_layout == Layout::OneLine ? ", " : ",";
    m_first = false;
    if (m_layout == Layout::LinePerItem) startLine();
}

void JsonWriter::startLine() {
    m_buffer.append("\n").append(m_indent, ' ');
}

} // namespace netlens
