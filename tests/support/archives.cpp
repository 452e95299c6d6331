#include "tests/support/archives.h"

#include "core/io/archive.h"

#include <archive.h>
#include <archive_entry.h>

namespace netlens::test {

std::string makeArchive(const ArchiveFiles& files, Packing packing) {
    std::string content;
    archive* writer = archive_write_new();
    if (packing == Packing::Tar) {
        archive_write_set_format_pax(writer);
    } else {
        archive_write_set_format_zip(writer);
        archive_write_set_options(writer, packing == Packing::Deflated ? "compression=deflate" : "compression=store");
        if (packing == Packing::Zip64) archive_write_set_options(writer, "zip64");
    }
    archive_write_set_bytes_per_block(writer, 0);
    const auto append = [](archive*, void* out, const void* data, std::size_t size) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(data), size);
        return static_cast<la_ssize_t>(size);
    };
    archive_write_open(writer, &content, nullptr, append, nullptr);
    for (const auto& [name, data] : files) {
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname(entry, name.c_str());
        archive_entry_set_mode(entry, name.ends_with('/') ? AE_IFDIR | 0755 : AE_IFREG | 0644);
        archive_entry_set_size(entry, static_cast<la_int64_t>(data.size()));
        archive_write_header(writer, entry);
        if (!data.empty()) archive_write_data(writer, data.data(), data.size());
        archive_entry_free(entry);
    }
    archive_write_free(writer);
    return content;
}

ArchiveFiles unpackArchive(const std::string& content) {
    ArchiveFiles files;
    const Archive index = Archive::open(Bytes::owning(content)).value();
    for (const Archive::Entry& entry : index.entries()) files.emplace_back(entry.name, entry.bytes.readAll());
    return files;
}

} // namespace netlens::test
