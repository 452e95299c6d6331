#include "core/system/this_process.h"

#include "core/system/windows/call.h"

#include <fcntl.h>
#include <io.h>

#include <clocale>
#include <cstdio>
#include <string>

namespace netlens {

/// Arguments and paths are UTF-8 through the program's manifest.
void prepareProcess() {
    ::SetConsoleOutputCP(CP_UTF8);
    ::_setmode(::_fileno(stdout), _O_BINARY);
    // A console with no other process on it was opened by a double click.
    DWORD only = 0;
    if (::GetConsoleProcessList(&only, 1) == 1) ::FreeConsole();
}

std::filesystem::path executablePath() {
    constexpr DWORD kLongestPath = 32768;
    std::wstring path(kLongestPath, L'\0');
    path.resize(::GetModuleFileNameW(nullptr, path.data(), kLongestPath));
    return std::filesystem::canonical(path);
}

/// A job's limit counts from when it is set.
void allowProcessorTime(std::chrono::milliseconds allowance) {
    static void* const job = [] {
        HANDLE created = ::CreateJobObjectW(nullptr, nullptr);
        ::AssignProcessToJobObject(created, ::GetCurrentProcess());
        return created;
    }();
    constexpr LONGLONG kTicksPerMillisecond = 10'000;
    JOBOBJECT_BASIC_LIMIT_INFORMATION limits{.LimitFlags = JOB_OBJECT_LIMIT_JOB_TIME};
    limits.PerJobUserTimeLimit.QuadPart = allowance.count() * kTicksPerMillisecond;
    ::SetInformationJobObject(job, JobObjectBasicLimitInformation, &limits, sizeof limits);
}

std::shared_ptr<void> useUtf8Locale() {
    const int sharing = ::_configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    const std::string previous = std::setlocale(LC_CTYPE, nullptr);
    std::setlocale(LC_CTYPE, ".UTF8");
    return {nullptr, [sharing, previous](void*) {
                std::setlocale(LC_CTYPE, previous.c_str());
                ::_configthreadlocale(sharing);
            }};
}

} // namespace netlens
