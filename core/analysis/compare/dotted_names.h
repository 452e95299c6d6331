#pragma once

#include <string>
#include <string_view>

// The names of modules and weights, such as "layers.3.weight".
namespace netlens::compare {

/// "layers.3" for "layers.3.weight"; empty if there is no dot.
[[nodiscard]] inline std::string_view moduleOf(std::string_view name) {
    const std::size_t dot = name.rfind('.');
    return name.substr(0, dot == std::string_view::npos ? 0 : dot);
}

/// A module's path with a dot at its end, and without `prefix` if it starts with that: "layers.3." for "model." and
/// "model.layers.3".
[[nodiscard]] inline std::string modulePathAfter(std::string_view prefix, std::string_view path) {
    std::string rest = std::string(path) + '.';
    if (rest.starts_with(prefix)) rest.erase(0, prefix.size());
    return rest;
}

/// Calls `visit(prefix, ending)` with an empty prefix and the whole name, and then with the name split after each of
/// its first `mostDots` dots.
template <typename Visit>
void forEachSplit(std::string_view name, int mostDots, Visit visit) {
    std::size_t cut = 0;
    for (int dots = 0; dots <= mostDots; ++dots) {
        visit(name.substr(0, cut), name.substr(cut));
        const std::size_t dot = name.find('.', cut);
        if (dot == std::string_view::npos) return;
        cut = dot + 1;
    }
}

} // namespace netlens::compare
