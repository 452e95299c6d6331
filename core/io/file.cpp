#include "core/io/file.h"

#include "core/base/error.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace netlens {
namespace {

[[noreturn]] void throwUnreadable() {
    throw Error(Text::tr("The file cannot be read: {}.", std::generic_category().message(errno)));
}

class FileStore : public ByteStore {
public:
    // O_NONBLOCK keeps a named pipe from blocking the open; it means nothing for a regular file.
    explicit FileStore(const std::string& path)
        : m_descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
        if (m_descriptor < 0) throwUnreadable();
        ::fstat(m_descriptor, &m_opened);
    }
    ~FileStore() override { ::close(m_descriptor); }
    FileStore(const FileStore&) = delete;
    FileStore& operator=(const FileStore&) = delete;

    [[nodiscard]] const struct stat& status() const { return m_opened; }

    void read(std::uint64_t offset, std::span<char> out) const override {
        while (!out.empty()) {
            const ssize_t count = ::pread(m_descriptor, out.data(), out.size(), static_cast<off_t>(offset));
            if (count < 0 && errno == EINTR) continue;
            if (count < 0) throwUnreadable();
            if (count == 0) throw FileChanged();
            out = out.subspan(count);
            offset += count;
        }
        if (changed()) throw FileChanged();
    }

private:
    [[nodiscard]] bool changed() const {
        struct stat now {};
        return ::fstat(m_descriptor, &now) != 0 || now.st_size != m_opened.st_size ||
               now.st_mtim.tv_sec != m_opened.st_mtim.tv_sec || now.st_mtim.tv_nsec != m_opened.st_mtim.tv_nsec;
    }

    int m_descriptor;
    struct stat m_opened {};
};

} // namespace

Bytes openFile(const std::string& path) {
    auto store = std::make_shared<FileStore>(path);
    const struct stat status = store->status();
    if (S_ISDIR(status.st_mode)) throw Error(Text::tr("This is a folder, not a model file."));
    if (!S_ISREG(status.st_mode)) throw Error(Text::tr("This is not a regular file."));
    return {std::move(store), static_cast<std::uint64_t>(status.st_size)};
}

} // namespace netlens
