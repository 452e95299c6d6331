#include "app/command.h"

#include "app/formats.h"
#include "core/io/output_file.h"
#include "ui/common/language.h"

#include <QCommandLineParser>

#include <cstdio>
#include <system_error>

namespace netlens {
namespace {

// Latin-1 carries any bytes through the parser unchanged.
QString wrapBytes(std::string_view bytes) {
    return QString::fromLatin1(bytes.data(), static_cast<qsizetype>(bytes.size()));
}

std::vector<std::string> unwrapBytes(const QStringList& texts) {
    std::vector<std::string> all;
    for (const QString& text : texts) all.push_back(text.toLatin1().toStdString());
    return all;
}

/// Words the parser's error anew, because Qt does not translate its own message without an application object.
std::string describeMistake(const QCommandLineParser& parser, const QStringList& arguments) {
    const std::vector<std::string> unknown = unwrapBytes(parser.unknownOptionNames());
    if (!unknown.empty()) return Text::tr("Unknown option “{}”.", unknown.front());
    const QString option = parser.errorText().section(u'\'', 1, 1);
    return option == arguments.last() ? Text::tr("The option “{}” needs a value.", option.toStdString())
                                      : Text::tr("The option “{}” takes no value.", option.toStdString());
}

[[noreturn]] void printAndExit(const std::string& text) {
    print(text);
    std::exit(0);
}

} // namespace

Command::Command(std::string usage, std::vector<std::string> arguments)
    : m_usage(std::move(usage)), m_arguments(std::move(arguments)), m_parser(std::make_unique<QCommandLineParser>()) {}

Command::~Command() = default;

void Command::addOption(std::string_view names, const std::string& description, std::string_view valueName) {
    m_parser->addOption({wrapBytes(names).split(u','), QString::fromStdString(description), wrapBytes(valueName)});
}

void Command::addListOption(std::string_view name, const std::string& description, std::string_view valueName,
                            std::size_t most) {
    addOption(name, description, valueName);
    // Qt's parser takes one value for each use of an option, so "--to a b" is rewritten to "--to a --to b".
    const std::string option = fmt::format("--{}", name);
    std::size_t taken = 0;
    for (std::size_t index = 0; index + 2 < m_arguments.size() && m_arguments[index] != "--"; ++index) {
        if (m_arguments[index] != option) continue;
        ++taken;
        if (taken < most && !m_arguments[index + 2].starts_with('-'))
            m_arguments.insert(m_arguments.begin() + index + 2, option);
    }
}

std::vector<std::string> Command::parse(std::size_t least, std::size_t most) {
    addOption("pick", Text::tr("Take this one of several models in an archive, or of several files of weights."),
              "FILE");
    addOption("h,help", Text::tr("Show this help."));
    addOption("version", Text::tr("Show the version."));
    QStringList arguments{QStringLiteral("netlens")};
    for (const std::string& argument : m_arguments) arguments.append(wrapBytes(argument));
    if (!m_parser->parse(arguments)) throw UsageError(describeMistake(*m_parser, arguments));
    if (has("version")) printAndExit("netlens " NETLENS_VERSION "\n");
    if (has("help")) {
        // Qt's first lines are in English, and know nothing of verbs.
        const QString options = m_parser->helpText().section(QStringLiteral("Options:"), 1);
        printAndExit(m_usage + "\n\n" + Text::tr("Options:") + options.toStdString());
    }
    if (m_parser->optionNames().contains(u"json")) useEnglish();
    std::vector<std::string> positional = unwrapBytes(m_parser->positionalArguments());
    if (positional.size() < least) throw UsageError(Text::tr("An argument is missing."));
    if (positional.size() > most) throw UsageError(Text::tr("Unexpected argument “{}”.", positional[most]));
    return positional;
}

bool Command::has(std::string_view option) const {
    return m_parser->isSet(wrapBytes(option));
}

std::vector<std::string> Command::values(std::string_view option) const {
    return unwrapBytes(m_parser->values(wrapBytes(option)));
}

std::optional<std::string> Command::value(std::string_view option) const {
    return has(option) ? std::optional(values(option).back()) : std::nullopt;
}

std::vector<std::shared_ptr<const Model>> Command::loadAll(const std::vector<std::string>& paths) {
    std::vector<std::shared_ptr<const Model>> models;
    for (const std::string& path : paths) {
        setSubject(path);
        Progress progress;
        models.push_back(allFormats().load(path, progress, values("pick")));
    }
    if (const std::optional<std::string> complaint = describeUnusedPick(values("pick"), models))
        throw UsageError(*complaint);
    return models;
}

std::optional<std::string> describeUnusedPick(std::vector<std::string> picks,
                                              const std::vector<std::shared_ptr<const Model>>& models) {
    for (const std::shared_ptr<const Model>& model : models) {
        for (const Choice& choice : model->choices) std::erase(picks, std::string_view(choice.picked));
    }
    if (picks.empty()) return std::nullopt;
    return Text::tr("“{}” cannot be picked; “netlens info” lists the files that can.", picks.front());
}

void useEnglish() {
    ui::useLanguage(ui::languages().front().code);
    // Fontconfig chooses the default font by language, and boxes are as wide as their text.
    qputenv("FC_LANG", "en");
}

void print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) return;
    const std::string cause = std::generic_category().message(errno);
    throw OutputError(Text::tr("standard output"), Text::tr("The file cannot be written: {}.", cause));
}

void printDiagnostic(const std::string& subject, const std::string& message) {
    const std::string line = printable(subject.empty() ? message : subject + ": " + message);
    std::fputs(("netlens: " + line + "\n").c_str(), stderr);
}

} // namespace netlens
