#include "core/analysis/search/query.h"

#include <algorithm>
#include <array>

namespace netlens::search {
namespace {

constexpr std::array<std::pair<std::string_view, Field>, 10> kFilters{{{"name:", Field::Name},
                                                                       {"module:", Field::Module},
                                                                       {"op:", Field::Operator},
                                                                       {"attr:", Field::Attribute},
                                                                       {"dtype:", Field::DType},
                                                                       {"shape:", Field::Shape},
                                                                       {"backend:", Field::Backend},
                                                                       {"fused:", Field::Fused},
                                                                       {"source:", Field::Source},
                                                                       {"prop:", Field::Property}}};
constexpr std::string_view kBlanks = " \t\r\n";

void skipBlanks(std::string_view& rest) {
    rest.remove_prefix(std::min(rest.find_first_not_of(kBlanks), rest.size()));
}

void takeFilter(std::string_view& rest, Term& term) {
    constexpr std::size_t kLongestFilter = 8;
    const std::size_t start = rest.starts_with('-') ? 1 : 0;
    std::string head;
    appendSearchable(head, rest.substr(start, kLongestFilter));
    for (const auto& [prefix, field] : kFilters) {
        if (!head.starts_with(prefix)) continue;
        term.field = field;
        term.negated = start == 1;
        rest.remove_prefix(start + prefix.size());
        skipBlanks(rest);
        return;
    }
}

/// Takes the text up to the next blank. A blank after a comma, as in "[3, 3]", does not end the word.
std::string_view takeWord(std::string_view& rest) {
    std::size_t end = rest.find_first_of(kBlanks);
    while (end != std::string_view::npos && end > 0 && rest[end - 1] == ',') end = rest.find_first_of(kBlanks, end + 1);
    const std::string_view word = rest.substr(0, end);
    rest.remove_prefix(word.size());
    return word;
}

void takeText(std::string_view& rest, Term& term, const PatternCompiler& compile) {
    if (rest.starts_with('"')) {
        const std::string_view quoted = rest.substr(1, rest.find('"', 1) - 1);
        rest.remove_prefix(std::min(quoted.size() + 2, rest.size()));
        return appendSearchable(term.text, quoted);
    }
    const std::string_view word = takeWord(rest);
    if (word.size() > 2 && word.starts_with('/') && word.ends_with('/')) {
        term.pattern = compile(word.substr(1, word.size() - 2));
    } else if (word.find_first_of("\\^$*+|(") != std::string_view::npos) {
        term.pattern = compile(word);
    } else {
        appendSearchable(term.text, word);
    }
}

} // namespace

Query parseQuery(std::string_view text, const PatternCompiler& compile) {
    Query query;
    for (skipBlanks(text); !text.empty(); skipBlanks(text)) {
        Term term;
        takeFilter(text, term);
        takeText(text, term, compile);
        // With no text, these filters find whatever has such a fact.
        if (term.pattern || !term.text.empty() || term.field >= Field::Fused) query.push_back(std::move(term));
    }
    return query;
}

void appendSearchable(std::string& out, std::string_view text) {
    constexpr std::string_view kTimes = "×";
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char character = text[at];
        if (character == kTimes.front() && text.substr(at).starts_with(kTimes)) {
            out += 'x';
            ++at;
        } else if (character != ' ' || at == 0 || text[at - 1] != ',') {
            out += character >= 'A' && character <= 'Z' ? static_cast<char>(character - 'A' + 'a') : character;
        }
    }
}

} // namespace netlens::search
