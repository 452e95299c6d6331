#include "formats/common/torch/words.h"

#include <algorithm>

namespace netlens::torch {
namespace {

bool matchesWord(std::string_view word, std::string_view name) {
    const bool openStart = word.starts_with('*');
    if (openStart) word.remove_prefix(1);
    const bool openEnd = word.ends_with('*');
    if (openEnd) word.remove_suffix(1);
    if (openStart) return openEnd ? name.find(word) != std::string_view::npos : name.ends_with(word);
    return openEnd ? name.starts_with(word) : name == word;
}

} // namespace

bool matchesAnyWord(std::string_view words, std::string_view name) {
    while (!words.empty())
        if (matchesWord(takeUntil(words, ' '), name)) return true;
    return false;
}

std::string_view takeUntil(std::string_view& text, char separator) {
    const std::string_view field = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(field.size() + 1, text.size()));
    return field;
}

} // namespace netlens::torch
