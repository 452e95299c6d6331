#include "app/verbs.h"
#include "core/io/output_file.h"
#include "core/report/text_table.h"
#include "core/system/this_process.h"
#include "ui/common/language.h"

#include <algorithm>

namespace netlens {
namespace {

struct Verb {
    std::string name;
    std::string arguments;
    std::string summary;
    int (*run)(Command&);
    int failureStatus = 1;

    [[nodiscard]] std::string invocation() const { return name.empty() ? "netlens" : "netlens " + name; }
    [[nodiscard]] std::string synopsis() const { return invocation() + " " + arguments; }
};

/// The first has no name, and runs when the first argument names no other.
std::vector<Verb> allVerbs() {
    return {
        {"", "[FILE...]", Text::tr("Open the window."), runWindow},
        {"info", "FILE", Text::tr("Describe a model."), runInfo},
        {"export", "FILE -o OUT", Text::tr("Save the diagram."), runExport},
        {"tensor", "FILE NAME", Text::tr("Print or save one tensor."), runTensor},
        {"extract", "FILE -o OUT", Text::tr("Save a part of a model as a model of its own."), runExtract},
        {"diff", "A B", Text::tr("Compare two models."), runDiff, kUsageStatus},
    };
}

std::string usageOf(const Verb& verb, const std::vector<Verb>& verbs) {
    TextRows rows;
    for (const Verb& each : verbs) {
        if (verb.name.empty() || &each == &verb) rows.push_back({each.synopsis(), each.summary});
    }
    std::string usage = Text::tr("Usage:") + "\n" + formatTable(rows);
    usage.pop_back();
    return usage;
}

int runVerb(const Verb& verb, Command& command) {
    try {
        return verb.run(command);
    } catch (const UsageError& error) {
        printDiagnostic({}, std::string(error.what()) + " " + Text::tr("See “{} --help”.", verb.invocation()));
        return kUsageStatus;
    } catch (const OutputError& error) {
        printDiagnostic(error.path(), error.what());
    } catch (const std::bad_alloc&) {
        printDiagnostic(command.subject(), Text::tr("There is not enough memory."));
    } catch (const std::exception& error) {
        printDiagnostic(command.subject(), error.what());
    }
    return verb.failureStatus;
}

int runProgram(std::vector<std::string> arguments) {
    ui::useLanguage(ui::systemLanguage());
    const std::vector<Verb> verbs = allVerbs();
    auto verb = arguments.empty() ? verbs.end() : std::ranges::find(verbs, arguments.front(), &Verb::name);
    if (verb == verbs.end()) {
        verb = verbs.begin();
    } else {
        arguments.erase(arguments.begin());
    }
    Command command(usageOf(*verb, verbs), std::move(arguments));
    return runVerb(*verb, command);
}

} // namespace
} // namespace netlens

int main(int argc, char** argv) {
    netlens::prepareProcess();
    return netlens::runProgram({argv + std::min(argc, 1), argv + argc});
}
