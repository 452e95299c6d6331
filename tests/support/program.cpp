#include "tests/support/program.h"

#include "tests/support/files.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <stdexcept>

namespace netlens::test {
namespace {

std::vector<char*> nullTerminated(std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1);
    for (std::size_t i = 0; i < texts.size(); ++i) pointers[i] = texts[i].data();
    return pointers;
}

ProgramRun runAndWait(std::vector<std::string> arguments, std::vector<std::string> variables = {}) {
    const std::vector<char*> pointers = nullTerminated(arguments);

    const TemporaryFolder folder;
    variables.push_back("HOME=" + folder.path());
    const std::vector<char*> environment = nullTerminated(variables);
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, 1, folder.write("out", "").c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&streams, 2, folder.write("err", "").c_str(), O_WRONLY, 0);
    pid_t child = 0;
    const int failure = posix_spawn(&child, pointers.front(), &streams, nullptr, pointers.data(), environment.data());
    posix_spawn_file_actions_destroy(&streams);
    if (failure != 0) throw std::runtime_error("build the netlens target first: cannot start " NETLENS_PROGRAM);

    int status = 0;
    waitpid(child, &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, readFile(folder.path("out")), readFile(folder.path("err"))};
}

} // namespace

ProgramRun runNetlens(std::vector<std::string> arguments, std::vector<std::string> variables) {
    arguments.insert(arguments.begin(), NETLENS_PROGRAM);
    return runAndWait(std::move(arguments), std::move(variables));
}

ProgramRun runLimitedNetlens(const std::string& limits, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"/bin/sh", "-ec", limits + R"(; exec "$0" "$@")", NETLENS_PROGRAM});
    return runAndWait(std::move(arguments));
}

} // namespace netlens::test
