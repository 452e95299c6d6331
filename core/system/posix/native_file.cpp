#include "core/system/native_file.h"

#include "core/system/posix/call.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <string>

namespace netlens {
namespace {

int openDescriptor(const std::filesystem::path& path, int flags) {
    return uninterrupted([&] { return ::open(path.c_str(), flags | O_CLOEXEC, 0666); });
}

FileStamp stampOf(const struct stat& status) {
#ifdef __APPLE__
    const timespec time = status.st_mtimespec;
#else
    const timespec time = status.st_mtim;
#endif
    const FileStamp::Kind irregular = S_ISDIR(status.st_mode) ? FileStamp::Kind::Folder : FileStamp::Kind::Other;
    return {.kind = S_ISREG(status.st_mode) ? FileStamp::Kind::Regular : irregular,
            .volume = static_cast<std::uint64_t>(status.st_dev),
            .number = status.st_ino,
            .size = static_cast<std::uint64_t>(status.st_size),
            .modified = static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000 + time.tv_nsec};
}

} // namespace

FileStamp FileStamp::of(const std::filesystem::path& path) {
    struct stat status {};
    return ::stat(path.c_str(), &status) == 0 ? stampOf(status) : FileStamp();
}

void checkWritable(const std::filesystem::path& path) {
    checked(::access(path.c_str(), W_OK));
}

NativeFile NativeFile::toRead(const std::filesystem::path& path) {
    return NativeFile(checked(openDescriptor(path, O_RDONLY | O_NONBLOCK)));
}

NativeFile NativeFile::toWrite(const std::filesystem::path& path) {
    return NativeFile(checked(openDescriptor(path, O_WRONLY)));
}

NativeFile NativeFile::create(const std::filesystem::path& path) {
    return NativeFile(checked(openDescriptor(path, O_WRONLY | O_CREAT | O_EXCL)));
}

std::optional<NativeFile> NativeFile::createUnnamed([[maybe_unused]] const std::filesystem::path& folder) {
#ifdef O_TMPFILE
    const int descriptor = openDescriptor(folder, O_WRONLY | O_TMPFILE);
    if (descriptor >= 0) return NativeFile(descriptor);
#endif
    return std::nullopt;
}

NativeFile::~NativeFile() {
    if (m_handle != kClosed) ::close(m_handle);
}

FileStamp NativeFile::stamp() const {
    struct stat status {};
    return ::fstat(m_handle, &status) == 0 ? stampOf(status) : FileStamp();
}

std::size_t NativeFile::readSome(std::uint64_t offset, std::span<char> out) const {
    return checked(uninterrupted([&] { return ::pread(m_handle, out.data(), out.size(), offset); }));
}

std::size_t NativeFile::writeSome(std::string_view bytes) const {
    return checked(uninterrupted([&] { return ::write(m_handle, bytes.data(), bytes.size()); }));
}

void NativeFile::sync() const {
    checked(::fsync(m_handle));
}

void NativeFile::setPermissions(std::filesystem::perms permissions) const {
    ::fchmod(m_handle, static_cast<mode_t>(permissions));
}

void NativeFile::giveName(const std::filesystem::path& path) const {
    const std::string unnamed = "/proc/self/fd/" + std::to_string(m_handle);
    checked(::linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW));
}

} // namespace netlens
