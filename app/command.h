#pragma once

#include "core/base/error.h"
#include "core/model/model.h"

#include <memory>
#include <string>
#include <vector>

class QCommandLineParser;

namespace netlens {

constexpr int kUsageStatus = 2;

/// Wrong usage. The program exits with `kUsageStatus`.
class UsageError : public Error {
public:
    using Error::Error;
};

/// One run of a verb: its arguments, and the file that an `Error` would be about. Arguments keep their bytes, so a path
/// need not be UTF-8. Needs no Qt application object; a verb that wants one makes it.
class Command {
public:
    /// `usage` starts the help: "netlens info FILE [options]" and what it does.
    Command(std::string usage, std::vector<std::string> arguments);
    ~Command();
    Command(const Command&) = delete;
    Command& operator=(const Command&) = delete;

    /// `names` is "json" or "o,output". With a `valueName` the option takes a value.
    void addOption(std::string_view names, const std::string& description, std::string_view valueName = {});
    /// An option whose values are the arguments up to the next option, but no more than `most`.
    void addListOption(std::string_view name, const std::string& description, std::string_view valueName,
                       std::size_t most = SIZE_MAX);
    /// The arguments that are not options, of which there must be `least` to `most`. Answers --help and --version
    /// and exits; throws `UsageError`. After --json, the program speaks English.
    std::vector<std::string> parse(std::size_t least, std::size_t most);

    [[nodiscard]] bool has(std::string_view option) const;
    /// Every value given for the option, in order.
    [[nodiscard]] std::vector<std::string> values(std::string_view option) const;
    /// The last value given for the option, if any.
    [[nodiscard]] std::optional<std::string> value(std::string_view option) const;

    /// Loads the models, making each path the `subject` in turn. Throws `UsageError` if --pick names a file that no
    /// model offers.
    [[nodiscard]] std::vector<std::shared_ptr<const Model>> loadAll(const std::vector<std::string>& paths);
    [[nodiscard]] std::shared_ptr<const Model> load(const std::string& path) { return loadAll({path}).front(); }
    /// The file that the line for an `Error` names.
    [[nodiscard]] const std::string& subject() const { return m_subject; }
    void setSubject(std::string path) { m_subject = std::move(path); }

private:
    std::string m_usage;
    std::vector<std::string> m_arguments;
    std::string m_subject;
    std::unique_ptr<QCommandLineParser> m_parser;
};

/// The complaint about the first of `picks` that none of the models has used; nothing if all were used.
[[nodiscard]] std::optional<std::string> describeUnusedPick(std::vector<std::string> picks,
                                                            const std::vector<std::shared_ptr<const Model>>& models);

/// Switches to English, for output that programs read. Call it before a file is read.
void useEnglish();

/// Writes to standard output. Throws `OutputError`.
void print(std::string_view text);

/// Writes one line to standard error, about the file `subject` if there is one.
void printDiagnostic(const std::string& subject, const std::string& message);

} // namespace netlens
