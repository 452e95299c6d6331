#include "core/system/native_file.h"

#include "core/system/windows/call.h"

namespace netlens {
namespace {

HANDLE openHandle(const std::filesystem::path& path, DWORD access, DWORD disposition) {
    // Backup semantics let a folder be opened, so that `stamp` can report that it is one.
    return ::CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                         disposition, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
}

std::intptr_t checked(HANDLE handle) {
    check(toNumber(handle) != -1);
    return toNumber(handle);
}

std::uint64_t joined(DWORD high, DWORD low) {
    return std::uint64_t{high} << 32U | low;
}

} // namespace

FileStamp FileStamp::of(const std::filesystem::path& path) {
    try {
        return NativeFile::toRead(path).stamp();
    } catch (const std::system_error&) {
        return {};
    }
}

void checkWritable(const std::filesystem::path& path) {
    if ((::GetFileAttributesW(path.c_str()) & FILE_ATTRIBUTE_READONLY) != 0)
        throw std::system_error(std::make_error_code(std::errc::permission_denied));
}

NativeFile NativeFile::toRead(const std::filesystem::path& path) {
    return NativeFile(checked(openHandle(path, GENERIC_READ, OPEN_EXISTING)));
}

NativeFile NativeFile::toWrite(const std::filesystem::path& path) {
    return NativeFile(checked(openHandle(path, GENERIC_WRITE, OPEN_EXISTING)));
}

NativeFile NativeFile::create(const std::filesystem::path& path) {
    return NativeFile(checked(openHandle(path, GENERIC_WRITE, CREATE_NEW)));
}

std::optional<NativeFile> NativeFile::createUnnamed(const std::filesystem::path& /*folder*/) {
    return std::nullopt;
}

NativeFile::~NativeFile() {
    if (m_handle != kClosed) ::CloseHandle(toHandle(m_handle));
}

FileStamp NativeFile::stamp() const {
    if (::GetFileType(toHandle(m_handle)) != FILE_TYPE_DISK) return {.kind = FileStamp::Kind::Other};
    BY_HANDLE_FILE_INFORMATION facts{};
    if (!::GetFileInformationByHandle(toHandle(m_handle), &facts)) return {};
    const bool folder = (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
    return {.kind = folder ? FileStamp::Kind::Folder : FileStamp::Kind::Regular,
            .volume = facts.dwVolumeSerialNumber,
            .number = joined(facts.nFileIndexHigh, facts.nFileIndexLow),
            .size = joined(facts.nFileSizeHigh, facts.nFileSizeLow),
            .modified = joined(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime)};
}

std::size_t NativeFile::readSome(std::uint64_t offset, std::span<char> out) const {
    OVERLAPPED position{};
    position.Offset = static_cast<DWORD>(offset);
    position.OffsetHigh = static_cast<DWORD>(offset >> 32U);
    DWORD count = 0;
    check(::ReadFile(toHandle(m_handle), out.data(), transferSize(out.size()), &count, &position) ||
          ::GetLastError() == ERROR_HANDLE_EOF);
    return count;
}

std::size_t NativeFile::writeSome(std::string_view bytes) const {
    DWORD count = 0;
    check(::WriteFile(toHandle(m_handle), bytes.data(), transferSize(bytes.size()), &count, nullptr));
    return count;
}

void NativeFile::sync() const {
    check(::FlushFileBuffers(toHandle(m_handle)));
}

void NativeFile::setPermissions(std::filesystem::perms /*permissions*/) const {}

void NativeFile::giveName(const std::filesystem::path& /*path*/) const {
    throw std::system_error(std::make_error_code(std::errc::not_supported));
}

} // namespace netlens
