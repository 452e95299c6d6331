#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

namespace netlens {

/// Tells one version of a file from the next, whether it was written in place or replaced by a rename.
struct FileStamp {
    enum class Kind : std::uint8_t { Missing, Regular, Folder, Other };

    Kind kind = Kind::Missing;
    std::uint64_t volume = 0;
    std::uint64_t number = 0; ///< of the file on its volume
    std::uint64_t size = 0;
    std::uint64_t modified = 0; ///< in the system's finest unit

    /// Follows symbolic links. A file that cannot be reached is missing.
    [[nodiscard]] static FileStamp of(const std::filesystem::path& path);
    bool operator==(const FileStamp&) const = default;
};

/// Throws `std::system_error` if this user may not write the file, which is not opened to find out.
void checkWritable(const std::filesystem::path& path);

/// An open file, which child processes do not inherit and which other programs may still change, rename or remove.
/// Failures throw `std::system_error`.
class NativeFile {
public:
    /// Does not wait for a named pipe's writer.
    [[nodiscard]] static NativeFile toRead(const std::filesystem::path& path);
    /// Neither creates nor empties the file.
    [[nodiscard]] static NativeFile toWrite(const std::filesystem::path& path);
    /// Fails if the file exists.
    [[nodiscard]] static NativeFile create(const std::filesystem::path& path);
    /// A file that vanishes, even if the program is killed, unless it is given a name. Not every file system has them.
    [[nodiscard]] static std::optional<NativeFile> createUnnamed(const std::filesystem::path& folder);

    NativeFile(NativeFile&& other) noexcept : m_handle(std::exchange(other.m_handle, kClosed)) {}
    NativeFile& operator=(NativeFile&& other) noexcept {
        std::swap(m_handle, other.m_handle);
        return *this;
    }
    ~NativeFile();

    [[nodiscard]] FileStamp stamp() const;
    /// How many bytes were read: none only at the end. Safe on several threads at once.
    [[nodiscard]] std::size_t readSome(std::uint64_t offset, std::span<char> out) const;
    /// How many bytes were written.
    [[nodiscard]] std::size_t writeSome(std::string_view bytes) const;
    /// Returns once what was written is on the disk.
    void sync() const;
    /// Does nothing where the file system has no such permissions.
    void setPermissions(std::filesystem::perms permissions) const;
    /// Links a file from `createUnnamed` into its file system at `path`, which must not exist.
    void giveName(const std::filesystem::path& path) const;

private:
    static constexpr std::intptr_t kClosed = -1;

    explicit NativeFile(std::intptr_t handle) : m_handle(handle) {}

    std::intptr_t m_handle;
};

} // namespace netlens
