#include "core/io/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <mutex>
#include <random>
#include <set>

namespace netlens {
namespace {

/// Paths, not inodes: a model that is saved again stays protected, and a reused inode does not become so.
class ProtectedFiles {
public:
    static ProtectedFiles& instance() {
        static ProtectedFiles files;
        return files;
    }

    void add(const std::string& path) {
        std::error_code error;
        const std::lock_guard lock(m_mutex);
        m_paths.insert(std::filesystem::canonical(path, error).string());
    }

    [[nodiscard]] bool holds(const std::string& path) {
        std::error_code error;
        const std::lock_guard lock(m_mutex);
        return std::ranges::any_of(m_paths,
                                   [&](const auto& each) { return std::filesystem::equivalent(each, path, error); });
    }

private:
    std::mutex m_mutex;
    std::set<std::string> m_paths;
};

/// Unlike `canonical`, also follows a link to a file that does not exist yet. The caller has ruled out a loop.
std::filesystem::path followLinks(std::filesystem::path path) {
    std::error_code error;
    while (std::filesystem::is_symlink(path, error))
        path = path.parent_path() / std::filesystem::read_symlink(path, error);
    return path;
}

std::string temporaryNameBeside(const std::string& target) {
    std::random_device random;
    return std::filesystem::path(target).replace_filename(fmt::format(".netlens-{:x}{:x}", random(), random()));
}

} // namespace

void protectFromOutput(const std::string& path) {
    ProtectedFiles::instance().add(path);
}

OutputFile::OutputFile(std::string path) : m_path(std::move(path)) {
    struct stat existing {};
    const bool exists = ::stat(m_path.c_str(), &existing) == 0;
    if (!exists && (errno != ENOENT || m_path.empty())) fail();
    if (exists && !S_ISREG(existing.st_mode)) {
        m_descriptor = ::open(m_path.c_str(), O_WRONLY | O_CLOEXEC);
        if (m_descriptor < 0) fail();
        return;
    }
    if (exists && ProtectedFiles::instance().holds(m_path))
        throw OutputError(m_path, Text::tr("A model was read from this file, so it is not replaced."));
    if (exists && ::access(m_path.c_str(), W_OK) != 0) fail();
    m_target = followLinks(m_path);
    openTemporary();
    // Some file systems have no permissions, which is no reason to fail.
    if (exists) ::fchmod(m_descriptor, existing.st_mode & 0777U);
}

OutputFile::~OutputFile() {
    ::close(m_descriptor);
    if (!m_temporary.empty()) ::unlink(m_temporary.c_str());
}

/// A file with no name vanishes even if the program is killed, but not every file system can make one.
void OutputFile::openTemporary() {
    const std::string folder = std::filesystem::path(m_target).replace_filename(".");
    m_descriptor = ::open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (m_descriptor >= 0) return;
    m_temporary = temporaryNameBeside(m_target);
    m_descriptor = ::open(m_temporary.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
    if (m_descriptor < 0) fail();
}

void OutputFile::write(std::string_view bytes) {
    constexpr std::size_t kBufferSize = 65536;
    m_buffer += bytes;
    if (m_buffer.size() >= kBufferSize) flush();
}

void OutputFile::flush() {
    for (std::string_view rest = m_buffer; !rest.empty();) {
        const ssize_t count = ::write(m_descriptor, rest.data(), rest.size());
        if (count < 0 && errno != EINTR) fail();
        if (count > 0) rest.remove_prefix(count);
    }
    m_buffer.clear();
}

void OutputFile::commit() {
    flush();
    if (m_target.empty()) return;
    if (::fsync(m_descriptor) != 0) fail();
    if (m_temporary.empty()) {
        const std::string unnamed = fmt::format("/proc/self/fd/{}", m_descriptor);
        m_temporary = temporaryNameBeside(m_target);
        if (::linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, m_temporary.c_str(), AT_SYMLINK_FOLLOW) != 0) fail();
    }
    if (::rename(m_temporary.c_str(), m_target.c_str()) != 0) fail();
    m_temporary.clear();
}

void OutputFile::fail() const {
    const std::string cause = std::generic_category().message(errno);
    throw OutputError(m_path, Text::tr("The file cannot be written: {}.", cause));
}

void writeOutputFile(const std::string& path, std::string_view content) {
    OutputFile file(path);
    file.write(content);
    file.commit();
}

} // namespace netlens
