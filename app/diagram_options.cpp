#include "app/diagram_options.h"

namespace netlens {

void addExpandOption(Command& command) {
    command.addOption("expand", Text::tr("Which groups to open: all, none, or this many levels."), "all|none|DEPTH");
}

Expansion askedExpansion(const Command& command) {
    const std::optional<std::string> text = command.value("expand");
    const Expansion expansion = text ? parseExpansion(*text) : std::nullopt;
    if (text && !expansion) throw UsageError(Text::tr("--expand takes all, none or a number of levels."));
    return expansion;
}

} // namespace netlens
