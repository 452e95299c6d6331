#include "core/io/output_file.h"

#include "core/system/native_file.h"

#include <algorithm>
#include <filesystem>
#include <mutex>
#include <random>
#include <set>

namespace netlens {
namespace {

namespace fs = std::filesystem;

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
        m_paths.insert(fs::canonical(path, error));
    }

    [[nodiscard]] bool holds(const std::string& path) {
        const FileStamp file = FileStamp::of(path);
        const std::lock_guard lock(m_mutex);
        return std::ranges::any_of(m_paths, [&](const fs::path& each) {
            const FileStamp held = FileStamp::of(each);
            return held.kind == file.kind && held.volume == file.volume && held.number == file.number;
        });
    }

private:
    std::mutex m_mutex;
    std::set<fs::path> m_paths;
};

/// Unlike `canonical`, also follows a link to a file that does not exist yet. The caller has ruled out a loop.
fs::path followLinks(fs::path path) {
    std::error_code error;
    while (fs::is_symlink(path, error)) path = path.parent_path() / fs::read_symlink(path, error);
    return path;
}

fs::path temporaryNameBeside(fs::path target) {
    std::random_device random;
    return target.replace_filename(fmt::format(".netlens-{:x}{:x}", random(), random()));
}

template <typename Action>
void writing(const std::string& path, Action action) {
    try {
        action();
    } catch (const std::system_error& error) {
        throw OutputError(path, Text::tr("The file cannot be written: {}.", error.code().message()));
    }
}

} // namespace

void protectFromOutput(const std::string& path) {
    ProtectedFiles::instance().add(path);
}

struct OutputFile::Destination {
    std::optional<NativeFile> file;
    fs::path target;    ///< with links followed; empty when writing directly
    fs::path temporary; ///< empty while the new file has no name

    void open(const std::string& path) {
        if (path.empty()) throw std::system_error(std::make_error_code(std::errc::no_such_file_or_directory));
        const fs::file_status existing = fs::status(path);
        if (fs::is_regular_file(existing)) {
            if (ProtectedFiles::instance().holds(path))
                throw OutputError(path, Text::tr("A model was read from this file, so it is not replaced."));
            checkWritable(path);
        } else if (fs::exists(existing)) {
            file = NativeFile::toWrite(path);
            return;
        }
        target = followLinks(path);
        file = NativeFile::createUnnamed(fs::path(target).replace_filename("."));
        if (!file) {
            temporary = temporaryNameBeside(target);
            file = NativeFile::create(temporary);
        }
        if (fs::exists(existing)) file->setPermissions(existing.permissions() & fs::perms::all);
    }

    void replaceTarget() {
        file->sync();
        if (temporary.empty()) {
            temporary = temporaryNameBeside(target);
            file->giveName(temporary);
        }
        fs::rename(temporary, target);
        temporary.clear();
    }
};

OutputFile::OutputFile(std::string path) : m_path(std::move(path)), m_destination(std::make_unique<Destination>()) {
    writing(m_path, [&] { m_destination->open(m_path); });
}

OutputFile::~OutputFile() {
    std::error_code ignored;
    if (!m_destination->temporary.empty()) fs::remove(m_destination->temporary, ignored);
}

void OutputFile::write(std::string_view bytes) {
    constexpr std::size_t kBufferSize = 65536;
    m_buffer += bytes;
    if (m_buffer.size() >= kBufferSize) flush();
}

void OutputFile::flush() {
    writing(m_path, [&] {
        for (std::string_view rest = m_buffer; !rest.empty();) rest.remove_prefix(m_destination->file->writeSome(rest));
    });
    m_buffer.clear();
}

void OutputFile::commit() {
    flush();
    if (!m_destination->target.empty()) writing(m_path, [&] { m_destination->replaceTarget(); });
}

void writeOutputFile(const std::string& path, std::string_view content) {
    OutputFile file(path);
    file.write(content);
    file.commit();
}

} // namespace netlens
