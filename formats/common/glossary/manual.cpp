#include "formats/common/glossary/manual.h"

#include "core/model/describe.h"
#include "formats/common/glossary/sentences.h"

#include <algorithm>
#include <charconv>

namespace netlens::glossary {
namespace {

using HelpEntries = std::vector<OperatorHelp::Entry>;

std::int64_t boundOf(std::string_view digits, std::int64_t otherwise) {
    std::from_chars(digits.data(), digits.data() + digits.size(), otherwise);
    return otherwise;
}

std::string lineNamed(std::string_view name) {
    const std::string operand = describeOperand(name);
    return operand.empty() ? describeSetting(name) : operand;
}

std::string lineOf(const ManualWord& word) {
    return lineNamed(word.sentence.empty() ? word.name : word.sentence);
}

/// Does nothing if `line` is empty, or if `name` has an entry already.
void addLine(HelpEntries& entries, std::string_view name, std::string line) {
    if (!line.empty() && std::ranges::find(entries, name, &OperatorHelp::Entry::name) == entries.end())
        entries.push_back({std::string(name), std::move(line)});
}

/// Matches `words` with the outputs by position, since most formats give outputs no names.
HelpEntries describeOutputs(std::vector<ManualWord> words, const Node& node, bool complete) {
    if (words.empty()) words.emplace_back();
    if (words.front().sentence.empty()) words.front().sentence = words.front().isList ? "results" : "result";
    HelpEntries entries;
    const std::size_t count = complete ? words.size() : node.outputs.size();
    words.resize(count, {.sentence = "furtherResult"});
    for (std::size_t index = 0; index < count; ++index)
        addLine(entries, complete ? words[index].name : node.outputs[index].name.substr(), lineOf(words[index]));
    return entries;
}

} // namespace

std::vector<ManualWord> parseWords(std::string_view words, std::int64_t operatorSet) {
    const std::int64_t set = operatorSet > 0 ? operatorSet : INT64_MAX;
    std::vector<ManualWord> parsed;
    while (!words.empty()) {
        // NAME:SENTENCE=DEFAULT@FIRST-LAST. Each variable is left with the part that it is named for.
        std::string_view sets = takeUntil(words, ' ');
        std::string_view defaultValue = takeUntil(sets, '@');
        std::string_view sentence = takeUntil(defaultValue, '=');
        const std::string_view name = takeUntil(sentence, ':');
        const std::int64_t first = boundOf(takeUntil(sets, '-'), 0);
        const std::int64_t last = boundOf(sets, INT64_MAX);
        if (set >= first && set <= last)
            parsed.push_back({name.substr(0, name.find('*')), name.ends_with('*'), sentence, defaultValue});
    }
    return parsed;
}

std::string describeArgument(std::span<const ManualWord> words, std::string_view name) {
    // The ports of a list may be numbered: "x0", "x1".
    const std::string_view unnumbered = name.substr(0, name.find_last_not_of("0123456789") + 1);
    for (const std::string_view each : {name, unnumbered}) {
        if (const auto word = std::ranges::find(words, each, &ManualWord::name); word != words.end())
            return lineOf(*word);
    }
    const std::string line = lineNamed(name);
    return line.empty() ? describeOperand(unnumbered) : line;
}

Manual::Entry Manual::find(std::string_view name) const {
    for (const ManualRow& row : rows) {
        for (std::string_view words = row.operators; !words.empty();) {
            if (const std::string_view word = takeUntil(words, ' '); matchesAnyWord(word, name, spelling))
                return {&row, word};
        }
    }
    return {};
}

std::string Manual::describe(std::string_view name) const {
    const ManualRow* row = find(name).row;
    return row == nullptr ? std::string()
                          : describeOperation(row->operation.empty() ? shortOperatorName(name) : row->operation);
}

OperatorHelp Manual::help(const ManualRow& row, const Node& node, std::int64_t operatorSet) const {
    const std::vector<ManualWord> inputs = parseWords(row.inputs, operatorSet);
    const std::vector<ManualWord> attributes = parseWords(row.attributes, operatorSet);
    // What is a port in one file may be an attribute in another.
    std::vector<ManualWord> arguments = inputs;
    arguments.insert(arguments.end(), attributes.begin(), attributes.end());

    OperatorHelp help{.outputs = describeOutputs(parseWords(row.outputs, operatorSet), node, complete)};
    if (complete) {
        for (const ManualWord& word : inputs) addLine(help.inputs, word.name, lineOf(word));
    } else {
        for (const Port& port : node.inputs) addLine(help.inputs, port.name, describeArgument(arguments, port.name));
    }
    for (const Attribute& attribute : node.attributes)
        addLine(help.attributes, attribute.name, describeArgument(arguments, attribute.name));

    const HelpEntries given = help.attributes;
    for (const ManualWord& word : attributes) {
        const std::string line = lineOf(word);
        const bool isSet = findAttribute(node.attributes, word.name) != nullptr ||
                           (!complete && std::ranges::find(given, line, &OperatorHelp::Entry::text) != given.end());
        const bool hasDefault = !isSet && !word.defaultValue.empty();
        if (hasDefault) help.defaults.push_back({std::string(word.name), std::string(word.defaultValue)});
        if (hasDefault || complete) addLine(help.attributes, word.name, line);
    }
    return help;
}

} // namespace netlens::glossary
