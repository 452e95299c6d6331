#include "app/diagram_options.h"

namespace netlens {

void addExpandOption(Command& command) {
    command.addOption("expand", Text::tr("Which groups to open: all, none, or this many levels."), "all|none|DEPTH");
}

Expansion requestedExpansion(const Command& command) {
    const std::optional<std::string> text = command.value("expand");
    const Expansion expansion = text ? parseExpansion(*text) : std::nullopt;
    if (text && !expansion) throw UsageError(Text::tr("--expand takes all, none or a number of levels."));
    return expansion;
}

void addViewOption(Command& command) {
    command.addOption("view", Text::tr("Draw the model as its author would, or each node as it is stored."),
                      "simple|stored");
}

std::optional<bool> requestedSimpleView(const Command& command) {
    const std::optional<std::string> text = command.value("view");
    if (text && text != "simple" && text != "stored") throw UsageError(Text::tr("--view takes simple or stored."));
    return text ? std::optional(text == "simple") : std::nullopt;
}

} // namespace netlens
