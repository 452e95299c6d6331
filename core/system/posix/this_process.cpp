#include "core/system/this_process.h"

#include <sys/time.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#include <xlocale.h>
#endif

#include <clocale>
#include <csignal>
#include <cstdlib>
#include <string>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace netlens {
namespace {

#ifdef __APPLE__
constexpr const char* kUtf8Locale = "UTF-8";
#else
constexpr const char* kUtf8Locale = "C.UTF-8";
#endif

/// Without TZ, glibc looks at /etc/localtime again in each `mktime`, which libarchive calls twice for each entry of a
/// zip.
void nameTimeZone() {
    constexpr std::string_view kFolder = "/zoneinfo/";
    std::error_code ignored;
    const std::string zone = std::filesystem::read_symlink("/etc/localtime", ignored).string();
    if (const std::size_t at = zone.find(kFolder); at != std::string::npos)
        ::setenv("TZ", zone.c_str() + at + kFolder.size(), 0); // NOLINT(concurrency-mt-unsafe)
}

} // namespace

void prepareProcess() {
    std::signal(SIGXFSZ, SIG_IGN);
    nameTimeZone();
#ifdef __GLIBC__
    // Without this, a worker thread's heap grows by one system call for each page.
    ::mallopt(M_TOP_PAD, 8 << 20); // NOLINT(concurrency-mt-unsafe)
#endif
}

std::filesystem::path executablePath() {
#ifdef __APPLE__
    std::uint32_t size = 0;
    ::_NSGetExecutablePath(nullptr, &size);
    std::string path(size, '\0');
    ::_NSGetExecutablePath(path.data(), &size);
    return std::filesystem::canonical(path.c_str());
#else
    return std::filesystem::read_symlink("/proc/self/exe");
#endif
}

/// SIGPROF ends the process.
void allowProcessorTime(std::chrono::milliseconds allowance) {
    const itimerval timer{{}, {allowance.count() / 1000, static_cast<suseconds_t>(allowance.count() % 1000 * 1000)}};
    ::setitimer(ITIMER_PROF, &timer, nullptr);
}

std::shared_ptr<void> useUtf8Locale() {
    static const locale_t utf8 = ::newlocale(LC_CTYPE_MASK, kUtf8Locale, nullptr);
    return {nullptr, [previous = ::uselocale(utf8)](void*) { ::uselocale(previous); }};
}

} // namespace netlens
