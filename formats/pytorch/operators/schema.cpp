#include "formats/pytorch/operators/schema.h"

#include "core/base/words.h"

#include <algorithm>
#include <mutex>
#include <unordered_map>

namespace netlens::torch {

/// The text of operators.tsv, whose form list_operators.py describes.
std::string_view operatorTable();

namespace {

Argument parseArgument(std::string_view field, bool keywordOnly) {
    Argument argument{.type = takeUntil(field, ' '), .keywordOnly = keywordOnly};
    argument.name = takeUntil(field, '=');
    argument.defaultValue = field;
    argument.written = argument.type.ends_with('!');
    if (argument.written) argument.type.remove_suffix(1);
    return argument;
}

Schema parseSchema(std::string_view line) {
    Schema schema{.name = takeUntil(line, '\t'), .overload = takeUntil(line, '\t')};
    bool keywordOnly = false;
    bool inResults = false;
    while (!line.empty()) {
        const std::string_view field = takeUntil(line, '\t');
        if (field == "*" || field == "->") {
            keywordOnly = field == "*";
            inResults = field == "->";
        } else if (field == "...") {
            (inResults ? schema.moreResults : schema.moreArguments) = true;
        } else {
            (inResults ? schema.results : schema.arguments).push_back(parseArgument(field, keywordOnly));
        }
    }
    return schema;
}

std::string_view nameAtStart(std::string_view lines) {
    return lines.substr(0, lines.find('\t'));
}

/// The table from the first line whose name is not less than `name`.
std::string_view linesFrom(std::string_view name) {
    const std::string_view table = operatorTable();
    std::size_t low = 0; // both are the start of a line
    std::size_t high = table.size();
    while (low < high) {
        const std::size_t middle = low + (high - low) / 2;
        const std::size_t start = middle == 0 ? 0 : table.rfind('\n', middle - 1) + 1;
        if (nameAtStart(table.substr(start)) < name) {
            low = table.find('\n', start) + 1;
        } else {
            high = start;
        }
    }
    return table.substr(low);
}

} // namespace

const Argument* Schema::argument(std::string_view argumentName) const {
    const auto found = std::ranges::find(arguments, argumentName, &Argument::name);
    return found != arguments.end() ? &*found : nullptr;
}

std::span<const Schema> findSchemas(std::string_view name) {
    static std::mutex mutex;
    static std::unordered_map<std::string_view, std::vector<Schema>> parsed;
    const std::scoped_lock lock(mutex);
    if (const auto found = parsed.find(name); found != parsed.end()) return found->second;

    std::vector<Schema> schemas;
    for (std::string_view lines = linesFrom(name); !lines.empty() && nameAtStart(lines) == name;)
        schemas.push_back(parseSchema(takeUntil(lines, '\n')));
    if (schemas.empty()) return {};
    const std::string_view key = schemas.front().name;
    return parsed[key] = std::move(schemas);
}

const Schema* findSchema(std::string_view name, std::string_view overload) {
    const std::span<const Schema> schemas = findSchemas(name);
    const auto found = std::ranges::find(schemas, overload == "default" ? "" : overload, &Schema::overload);
    return found != schemas.end() ? &*found : nullptr;
}

} // namespace netlens::torch
