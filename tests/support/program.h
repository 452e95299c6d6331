#pragma once

#include <string>
#include <vector>

namespace netlens::test {

struct ProgramRun {
    int status = -1; ///< -1 if a signal ended it
    std::string out;
    std::string err;
};

/// Runs the built `netlens` with no display and in the C locale, and waits for it. Each of `variables` is "NAME=value".
ProgramRun runNetlens(std::vector<std::string> arguments, std::vector<std::string> variables = {});

/// The same, after the shell commands `limits`, such as "ulimit -t 10".
ProgramRun runLimitedNetlens(const std::string& limits, std::vector<std::string> arguments);

} // namespace netlens::test
