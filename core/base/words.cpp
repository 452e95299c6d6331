#include "core/base/words.h"

#include <algorithm>
#include <cctype>
#include <string>

namespace netlens {
namespace {

template <typename Equal>
bool matchesOneWord(std::string_view word, std::string_view name, Equal equal) {
    const bool openStart = word.starts_with('*');
    if (openStart) word.remove_prefix(1);
    const bool openEnd = word.ends_with('*');
    if (openEnd) word.remove_suffix(1);
    if (name.size() < word.size() || (!openStart && !openEnd && name.size() != word.size())) return false;
    if (openStart && openEnd)
        return std::search(name.begin(), name.end(), word.begin(), word.end(), equal) != name.end();
    return std::equal(word.begin(), word.end(), openStart ? name.end() - word.size() : name.begin(), equal);
}

template <typename Equal>
bool matchesSomeWord(std::string_view words, std::string_view name, Equal equal) {
    while (!words.empty())
        if (matchesOneWord(takeUntil(words, ' '), name, equal)) return true;
    return false;
}

} // namespace

bool matchesAnyWord(std::string_view words, std::string_view name, Spelling spelling) {
    if (spelling == Spelling::Exact) return matchesSomeWord(words, name, std::equal_to());
    const auto equalButForCase = [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); };
    if (name.find('_') == std::string_view::npos) return matchesSomeWord(words, name, equalButForCase);
    std::string joined(name);
    std::erase(joined, '_');
    return matchesSomeWord(words, joined, equalButForCase);
}

std::string_view takeUntil(std::string_view& text, char separator) {
    const std::string_view field = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(field.size() + 1, text.size()));
    return field;
}

} // namespace netlens
