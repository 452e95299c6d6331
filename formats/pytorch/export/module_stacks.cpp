#include "formats/pytorch/export/module_stacks.h"

#include "core/base/hash.h"
#include "core/base/limits.h"
#include "core/base/text.h"

#include <algorithm>

namespace netlens::pytorch {
namespace {

struct StackEntry {
    std::string path;
    std::string_view className;
};

/// "features.0" for `getattr(L['self'].features, '0')` and for `L['self'].features[0]`.
std::string pathOfExpression(std::string_view expression) {
    constexpr std::string_view kSelf = "L['self']";
    expression.remove_prefix(expression.find(kSelf) + kSelf.size());
    std::string path;
    while (!expression.empty()) {
        const std::string_view word = expression.substr(0, expression.find_first_of(".,()[]' "));
        expression.remove_prefix(std::min(word.size() + 1, expression.size()));
        if (!word.empty() && word != "_modules") path.append(path.empty() ? "" : ".").append(word);
    }
    return path;
}

/// The position of the comma that divides "key,path". If a module's name holds commas, the key repeats that name, so
/// the middle comma is tried first. Otherwise it is the first comma outside brackets: a key may hold "slice(None, 2,
/// None)".
std::size_t endOfKey(std::string_view text) {
    std::size_t middle = std::string_view::npos;
    for (auto count = std::ranges::count(text, ','); count > 0; count -= 2) middle = text.find(',', middle + 1);
    if (middle != std::string_view::npos) {
        const std::string_view name = text.substr(middle + 1);
        const std::string_view last = name.substr(name.rfind('.') + 1);
        if (!last.empty() && text.substr(0, middle).find(last) != std::string_view::npos) return middle;
    }
    std::ptrdiff_t depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == ',' && depth == 0) return at;
        depth += text[at] == '(' ? 1 : text[at] == ')' ? -1 : 0;
    }
    return text.size();
}

/// The length of a stack's first entry. Semicolons divide the entries, but a module's name may hold some too, so the
/// entry ends at the first semicolon that follows a class name.
std::size_t lengthOfEntry(std::string_view stack) {
    constexpr int kMostSemicolons = 16;
    std::size_t end = std::min(stack.find(';'), stack.size());
    const std::size_t first = end;
    for (int tried = 0; tried < kMostSemicolons; ++tried) {
        const std::string_view entry = stack.substr(0, end);
        const std::string_view className = entry.substr(entry.rfind(',') + 1);
        const auto commas = std::ranges::count(entry, ',');
        const bool isClass = className.find(';') == std::string_view::npos &&
                             (commas == 2 || className.find('.') != std::string_view::npos);
        if ((commas >= 2 && isClass) || (entry.ends_with(')') && entry.find(":(") != std::string_view::npos))
            return end;
        if (end == stack.size()) break;
        end = std::min(stack.find(';', end + 1), stack.size());
    }
    return first;
}

/// "key,path,class", or in PyTorch 2.1 "key:(expression,class)".
StackEntry parsedEntry(std::string_view entry) {
    const std::size_t oldKey = entry.ends_with(')') ? entry.find(":(") : std::string_view::npos;
    entry = oldKey != std::string_view::npos
                ? entry.substr(oldKey + 2, entry.size() - oldKey - 3)
                : entry.substr(std::min(endOfKey(entry.substr(0, entry.rfind(','))) + 1, entry.size()));
    const std::size_t comma = entry.rfind(',');
    const std::string_view path = entry.substr(0, comma);
    const bool isExpression = path.find("L['self']") != std::string_view::npos;
    return {isExpression ? pathOfExpression(path) : std::string(path),
            comma == std::string_view::npos ? "" : entry.substr(comma + 1)};
}

} // namespace

ModuleStacks::ModuleStacks(ModelBuilder& builder) : m_builder(builder) {}

ScopeId ModuleStacks::scopeOf(std::string_view stack) {
    const auto isStillOpen = [&](const Level& level) {
        return stack.starts_with(std::string_view(m_lastStack).substr(0, level.end)) &&
               (stack.size() == level.end || stack[level.end] == ';');
    };
    while (!m_levels.empty() && !isStillOpen(m_levels.back())) m_levels.pop_back();
    ScopeId scope = m_levels.empty() ? kNone : m_levels.back().scope;
    std::size_t start = m_levels.empty() ? 0 : m_levels.back().end + 1;
    if (start < stack.size()) m_lastStack = stack;
    while (start < stack.size() && m_levels.size() < limits::kNesting) {
        const std::size_t end = start + lengthOfEntry(stack.substr(start));
        scope = enter(scope, stack.substr(start, end - start));
        m_levels.push_back({end, scope});
        start = end + 1;
    }
    return scope;
}

ScopeId ModuleStacks::enter(ScopeId parent, std::string_view entry) {
    const auto [known, added] = m_scopesByHash.tryEmplace(hashCombine(hashBytes(entry), parent), parent);
    if (!added) return known;
    const auto [path, className] = parsedEntry(entry);
    if (path.empty() && m_rootClass.empty()) m_rootClass = m_builder.intern(className);
    // "_empty_nn_module_stack" is what PyTorch writes on nodes that its own passes add.
    if (path.empty() || path.starts_with("_empty_nn_module_stack")) return parent;

    const std::string_view outer = parent == kNone ? Str() : m_builder.scope(parent).path;
    const bool isInside = path.size() > outer.size() + 1 && path.starts_with(outer) && path[outer.size()] == '.';
    Scope scope{.name = m_builder.intern(std::string_view(path).substr(isInside ? outer.size() + 1 : 0)),
                .path = m_builder.intern(path),
                .className = m_builder.intern(className.substr(className.rfind('.') + 1)),
                .parent = parent};
    if (!className.empty()) scope.properties.push_back({Label::of("Class"), m_builder.intern(className)});
    known = m_builder.addScope(std::move(scope));
    return known;
}

} // namespace netlens::pytorch
