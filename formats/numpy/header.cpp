#include "formats/numpy/header.h"

#include "core/base/error.h"

#include <charconv>

namespace netlens::numpy {
namespace {

class HeaderParser {
public:
    explicit HeaderParser(std::string_view text) : m_rest(text) {}

    Header parse() {
        Header header;
        bool hasShape = false;
        require(take("{"));
        items("}", [&] {
            const std::string_view key = quoted();
            require(take(":"));
            if (key == "descr") {
                header.isRecord = peek() == '[';
                header.descr = header.isRecord ? bracketed() : quoted();
            } else if (key == "fortran_order") {
                header.fortranOrder = take("True");
                require(header.fortranOrder || take("False"));
            } else {
                require(key == "shape" && !hasShape && take("("));
                hasShape = true;
                items(")", [&] { header.shape.push_back(size()); });
            }
        });
        require(hasShape && !header.descr.empty());
        return header;
    }

private:
    static void require(bool sound) {
        if (!sound) throw Error(Text::tr("The array's header is damaged."));
    }

    char peek() {
        m_rest.remove_prefix(std::min(m_rest.find_first_not_of(" \t\r\n"), m_rest.size()));
        require(!m_rest.empty());
        return m_rest.front();
    }

    bool take(std::string_view word) {
        peek();
        if (!m_rest.starts_with(word)) return false;
        m_rest.remove_prefix(word.size());
        return true;
    }

    /// Calls `item` for each item of a list that commas separate and `closer` ends. A comma may follow the last item.
    template <typename Item>
    void items(std::string_view closer, Item item) {
        while (!take(closer)) {
            item();
            if (!take(",")) return require(take(closer));
        }
    }

    /// What lies between the quotes, with its escapes as they are: no key or type has any.
    std::string_view quoted() {
        const char quote = peek();
        require(quote == '\'' || quote == '"');
        std::size_t end = 1;
        while (end < m_rest.size() && m_rest[end] != quote) end += m_rest[end] == '\\' ? 2 : 1;
        require(end < m_rest.size());
        const std::string_view content = m_rest.substr(1, end - 1);
        m_rest.remove_prefix(end + 1);
        return content;
    }

    /// The text of a list, with its brackets.
    std::string_view bracketed() {
        const std::string_view start = m_rest;
        std::size_t depth = 0;
        do {
            const char next = peek();
            if (next == '\'' || next == '"') {
                quoted();
                continue;
            }
            if (next == '[') ++depth;
            if (next == ']') --depth;
            m_rest.remove_prefix(1);
        } while (depth > 0);
        return start.substr(0, start.size() - m_rest.size());
    }

    std::int64_t size() {
        std::int64_t number = -1;
        const auto [end, failure] = std::from_chars(m_rest.data(), m_rest.data() + m_rest.size(), number);
        require(failure == std::errc() && number >= 0);
        m_rest.remove_prefix(end - m_rest.data());
        // Python 2 marks long integers.
        take("L");
        return number;
    }

    std::string_view m_rest;
};

} // namespace

Header parseHeader(std::string_view text) {
    return HeaderParser(text).parse();
}

} // namespace netlens::numpy
