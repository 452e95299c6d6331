#include "core/io/file.h"

#include "core/base/error.h"
#include "core/system/native_file.h"

namespace netlens {
namespace {

template <typename Action>
auto reading(Action action) {
    try {
        return action();
    } catch (const std::system_error& error) {
        throw Error(Text::tr("The file cannot be read: {}.", error.code().message()));
    }
}

void readUnchanged(const NativeFile& file, const FileStamp& opened, std::uint64_t offset, std::span<char> out) {
    while (!out.empty()) {
        const std::size_t count = file.readSome(offset, out);
        if (count == 0) throw FileChanged();
        out = out.subspan(count);
        offset += count;
    }
    if (file.stamp() != opened) throw FileChanged();
}

class FileStore : public ByteStore {
public:
    FileStore(NativeFile file, const FileStamp& opened) : m_file(std::move(file)), m_opened(opened) {}

    void read(std::uint64_t offset, std::span<char> out) const override {
        reading([&] { readUnchanged(m_file, m_opened, offset, out); });
    }

private:
    NativeFile m_file;
    FileStamp m_opened;
};

class ReopenedFileStore : public ByteStore {
public:
    ReopenedFileStore(std::string path, const FileStamp& opened) : m_path(std::move(path)), m_opened(opened) {}

    void read(std::uint64_t offset, std::span<char> out) const override {
        if (FileStamp::of(m_path) != m_opened) throw FileChanged();
        reading([&] { readUnchanged(NativeFile::toRead(m_path), m_opened, offset, out); });
    }

private:
    std::string m_path;
    FileStamp m_opened;
};

std::pair<NativeFile, FileStamp> openRegularFile(const std::string& path) {
    NativeFile file = reading([&] { return NativeFile::toRead(path); });
    const FileStamp stamp = file.stamp();
    if (stamp.kind == FileStamp::Kind::Folder) throw Error(Text::tr("This is a folder, not a model file."));
    if (stamp.kind != FileStamp::Kind::Regular) throw Error(Text::tr("This is not a regular file."));
    return {std::move(file), stamp};
}

} // namespace

Bytes openFile(const std::string& path) {
    auto [file, stamp] = openRegularFile(path);
    return {std::make_shared<FileStore>(std::move(file), stamp), stamp.size};
}

Bytes openFileForEachRead(const std::string& path) {
    const FileStamp stamp = openRegularFile(path).second;
    return {std::make_shared<ReopenedFileStore>(path, stamp), stamp.size};
}

} // namespace netlens
