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

bool isUnchanged(const struct stat& before, const struct stat& now) {
    return now.st_dev == before.st_dev && now.st_ino == before.st_ino && now.st_size == before.st_size &&
           now.st_mtim.tv_sec == before.st_mtim.tv_sec && now.st_mtim.tv_nsec == before.st_mtim.tv_nsec;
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
        struct stat now {};
        if (::fstat(m_descriptor, &now) != 0 || !isUnchanged(m_opened, now)) throw FileChanged();
    }

private:
    int m_descriptor;
    struct stat m_opened {};
};

class ReopenedFileStore : public ByteStore {
public:
    explicit ReopenedFileStore(std::string path) : m_path(std::move(path)), m_opened(FileStore(m_path).status()) {}

    [[nodiscard]] const struct stat& status() const { return m_opened; }

    void read(std::uint64_t offset, std::span<char> out) const override {
        if (::access(m_path.c_str(), F_OK) != 0) throw FileChanged();
        const FileStore file(m_path);
        if (!isUnchanged(m_opened, file.status())) throw FileChanged();
        file.read(offset, out);
    }

private:
    std::string m_path;
    struct stat m_opened;
};

template <typename Store>
Bytes openRegularFile(const std::string& path) {
    auto store = std::make_shared<Store>(path);
    const struct stat status = store->status();
    if (S_ISDIR(status.st_mode)) throw Error(Text::tr("This is a folder, not a model file."));
    if (!S_ISREG(status.st_mode)) throw Error(Text::tr("This is not a regular file."));
    return {std::move(store), static_cast<std::uint64_t>(status.st_size)};
}

} // namespace

Bytes openFile(const std::string& path) {
    return openRegularFile<FileStore>(path);
}

Bytes openFileForEachRead(const std::string& path) {
    return openRegularFile<ReopenedFileStore>(path);
}

} // namespace netlens
