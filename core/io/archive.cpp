#include "core/io/archive.h"

#include "core/base/error.h"
#include "core/base/saturate.h"
#include "core/io/appended_zip.h"
#include "core/io/entry_name.h"
#include "core/io/inflate.h"
#include "core/system/this_process.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <array>

namespace netlens {
namespace {

constexpr std::size_t kMostEntries = 5'000'000;

// The sizes of a zip's records and the offsets of their fields, from PKWARE's APPNOTE.TXT, section 4.3.
constexpr std::uint64_t kLocalHeaderSize = 30;
constexpr std::uint64_t kLocalNameLengthAt = 26;
constexpr std::uint64_t kLocalExtraLengthAt = 28;
constexpr std::uint64_t kEndRecordSize = 22;
constexpr std::uint64_t kEndEntryCountAt = 10;
constexpr std::uint64_t kEndDirectorySizeAt = 12;
constexpr std::uint64_t kEndDirectoryOffsetAt = 16;
constexpr std::uint64_t kZip64LocatorSize = 20;
constexpr std::uint64_t kZip64LocatorOffsetAt = 8;
constexpr std::uint64_t kZip64EndRecordSize = 56;

/// An entry that is encrypted, or compressed in a way that no framework writes.
class UnreadableEntry : public ByteStore {
public:
    void read(std::uint64_t, std::span<char>) const override {
        throw Error(Text::tr("The archive is encrypted, or compressed by a method other than deflate."));
    }
};

/// Walks the headers with libarchive, which reads through `Bytes`.
class HeaderWalk {
public:
    HeaderWalk(const Bytes& bytes, Archive::Kind kind) : m_bytes(bytes), m_kind(kind), m_inflater(bytes) {}

    std::vector<Archive::Entry> entries() {
        start();
        std::vector<Archive::Entry> found;
        archive_entry* header = nullptr;
        for (std::size_t count = 0;; ++count) {
            const int status = archive_read_next_header(m_reader.get(), &header);
            if (status == ARCHIVE_EOF) return found;
            if (status != ARCHIVE_OK && status != ARCHIVE_WARN) fail();
            if (count == kMostEntries) {
                throw Error(Text::tr("The archive has more than {} entries, which is the limit.", kMostEntries));
            }
            // libarchive does not document it, but after reading a header its position is that of the entry's data.
            const auto offset = static_cast<std::uint64_t>(archive_filter_bytes(m_reader.get(), 0));
            if (count == 0 && m_kind == Archive::Kind::Zip && m_bytes.head(2) == "PK") checkFirstOffset(offset);
            const char* name = archive_entry_pathname(header);
            if (name != nullptr && archive_entry_filetype(header) == AE_IFREG) {
                found.push_back({name, content(header, offset)});
            }
        }
    }

private:
    void start() {
        archive* reader = m_reader.get();
        if (m_kind == Archive::Kind::Zip) {
            archive_read_support_format_zip_seekable(reader);
        } else {
            archive_read_support_format_tar(reader);
        }
        archive_read_set_callback_data(reader, this);
        archive_read_set_read_callback(reader, [](archive*, void* walk, const void** block) {
            return static_cast<HeaderWalk*>(walk)->readBlock(block);
        });
        archive_read_set_seek_callback(reader, [](archive*, void* walk, la_int64_t offset, int whence) {
            return static_cast<HeaderWalk*>(walk)->seek(offset, whence);
        });
        archive_read_set_skip_callback(reader, [](archive*, void* walk, la_int64_t count) {
            auto* self = static_cast<HeaderWalk*>(walk);
            return self->seek(count, SEEK_CUR) < 0 ? la_int64_t{0} : count;
        });
        if (archive_read_open1(reader) != ARCHIVE_OK) fail();
    }

    la_ssize_t readBlock(const void** block) {
        const std::size_t count = std::min<std::uint64_t>(m_block.size(), m_bytes.size() - m_position);
        try {
            m_bytes.read(m_position, {m_block.data(), count});
        } catch (...) {
            m_failure = std::current_exception();
            return ARCHIVE_FATAL;
        }
        m_position += count;
        *block = m_block.data();
        return static_cast<la_ssize_t>(count);
    }

    la_int64_t seek(la_int64_t offset, int whence) {
        const std::uint64_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? m_position : m_bytes.size();
        const std::uint64_t target = base + static_cast<std::uint64_t>(offset);
        if (target > m_bytes.size()) return ARCHIVE_FATAL;
        m_position = target;
        return static_cast<la_int64_t>(target);
    }

    /// Fails unless the first entry's data follow the header at the file's start. A zip that was cut soon after a zip
    /// stored inside it ends in a valid directory, but that is the inner zip's.
    void checkFirstOffset(std::uint64_t offset) const {
        const std::uint64_t expected = kLocalHeaderSize + m_bytes.number<std::uint16_t>(kLocalNameLengthAt) +
                                       m_bytes.number<std::uint16_t>(kLocalExtraLengthAt);
        if (offset != expected) fail();
    }

    Bytes content(archive_entry* header, std::uint64_t offset) const {
        const auto size = static_cast<std::uint64_t>(archive_entry_size(header));
        const std::string_view method = archive_format_name(m_reader.get());
        if (archive_entry_is_encrypted(header) == 0) {
            if (m_kind == Archive::Kind::Tar || size == 0 || method.ends_with("(uncompressed)")) {
                return m_bytes.slice(offset, size);
            }
            if (method.ends_with("(deflation)")) return m_inflater.stream(offset, size);
        }
        return {std::make_shared<UnreadableEntry>(), std::min(size, m_bytes.size())};
    }

    [[noreturn]] void fail() const {
        if (m_failure) std::rethrow_exception(m_failure);
        throw Error(Text::tr("The archive is truncated or damaged: its list of entries cannot be read."));
    }

    const Bytes& m_bytes;
    Archive::Kind m_kind;
    Inflater m_inflater;
    /// In the C locale libarchive gives no name for an entry whose name is not ASCII.
    std::shared_ptr<void> m_locale = useUtf8Locale();
    std::uint64_t m_position = 0;
    std::array<char, 4096> m_block{};
    std::exception_ptr m_failure;
    std::unique_ptr<archive, int (*)(archive*)> m_reader{archive_read_new(), archive_read_free};
};

bool isFileManagerData(const Archive::Entry& entry) {
    const std::string_view file = fileOfEntry(entry.name);
    // macOS keeps each file's attributes in "._NAME": below "__MACOSX/" in a zip, and beside the file in a tar.
    return file.starts_with("._") || file == ".DS_Store" || file == "Thumbs.db";
}

/// An archive of many records marks their folder with "version" or ".data/version". Gives the outermost such folder,
/// if it holds all others.
std::optional<std::string_view> versionedFolder(std::span<const Archive::Entry> entries) {
    std::vector<std::string_view> folders;
    for (const Archive::Entry& entry : entries) {
        if (fileOfEntry(entry.name) != "version") continue;
        std::string_view folder = folderOfEntry(entry.name);
        if (folder == ".data/" || folder.ends_with("/.data/")) folder.remove_suffix(std::string_view(".data/").size());
        folders.push_back(folder);
    }
    if (folders.empty()) return std::nullopt;
    const auto [first, last] = std::ranges::minmax(folders);
    return last.starts_with(first) ? std::optional(first) : std::nullopt;
}

/// The size of the zip that `bytes` end in, by what its last records say; 0 if they end in none, or in a comment.
std::uint64_t sizeOfLastZip(const Bytes& bytes) {
    const auto hasRecord = [&](std::uint64_t fromEnd, std::string_view magic) {
        return fromEnd <= bytes.size() && bytes.slice(bytes.size() - fromEnd, magic.size()).readAll() == magic;
    };
    if (!hasRecord(kEndRecordSize, "PK\5\6")) return 0;
    constexpr std::uint64_t kLocatorFromEnd = kEndRecordSize + kZip64LocatorSize;
    if (hasRecord(kLocatorFromEnd, "PK\6\7")) {
        const auto zip64EndAt = bytes.number<std::uint64_t>(bytes.size() - kLocatorFromEnd + kZip64LocatorOffsetAt);
        return saturatingAdd(zip64EndAt, kZip64EndRecordSize + kLocatorFromEnd);
    }
    const Bytes end = bytes.from(bytes.size() - kEndRecordSize);
    return kEndRecordSize + end.number<std::uint32_t>(kEndDirectorySizeAt) +
           end.number<std::uint32_t>(kEndDirectoryOffsetAt);
}

} // namespace

std::vector<Bytes> splitZips(Bytes bytes) {
    std::vector<Bytes> zips;
    while (bytes.size() > 0) {
        const std::uint64_t size = sizeOfLastZip(bytes);
        if (size == 0 || size > bytes.size()) return {};
        zips.push_back(bytes.from(bytes.size() - size));
        bytes = bytes.slice(0, bytes.size() - size);
        if (zips.back().head(4) != "PK\3\4") return {};
    }
    std::ranges::reverse(zips);
    return zips;
}

std::vector<Archive::Entry> appendedZipEntries(const Bytes& file) {
    const bool hasEntries =
        sizeOfLastZip(file) > 0 && file.number<std::uint16_t>(file.size() - kEndRecordSize + kEndEntryCountAt) > 0;
    return hasEntries ? HeaderWalk(file, Archive::Kind::Zip).entries() : std::vector<Archive::Entry>();
}

std::optional<Archive> Archive::open(const Bytes& bytes) {
    constexpr std::size_t kTarMagicAt = 257;
    const std::string head = bytes.head(kTarMagicAt + 5);
    const bool isZip = head.starts_with("PK\3\4");
    if (!isZip && (head.size() < kTarMagicAt || head.substr(kTarMagicAt) != "ustar")) return std::nullopt;
    if (isZip && splitZips(bytes).size() > 1) throw Error(Text::tr("This file is several zip archives in a row."));
    const Kind kind = isZip ? Kind::Zip : Kind::Tar;
    return Archive(kind, HeaderWalk(bytes, kind).entries());
}

Archive::Archive(Kind kind, std::vector<Entry> entries) : m_kind(kind), m_entries(std::move(entries)) {
    std::erase_if(m_entries, isFileManagerData);
    if (m_entries.empty()) return;
    // Of two entries with one name the later counts, as it does when the archive is unpacked.
    std::ranges::reverse(m_entries);
    std::ranges::stable_sort(m_entries, {}, &Entry::name);
    const auto sameName = [](const Entry& a, const Entry& b) { return a.name == b.name; };
    m_entries.erase(std::unique(m_entries.begin(), m_entries.end(), sameName), m_entries.end());

    const std::string& first = m_entries.front().name;
    const std::string_view shared(first.begin(), std::ranges::mismatch(first, m_entries.back().name).in1);
    m_topFolder = versionedFolder(m_entries).value_or(folderOfEntry(shared));
    const auto isInside = [this](const Entry& entry) { return entry.name.starts_with(m_topFolder); };
    std::ranges::remove_copy_if(m_entries, std::back_inserter(m_strays), isInside);
    std::erase_if(m_entries, std::not_fn(isInside));
    for (Entry& entry : m_entries) entry.name.erase(0, m_topFolder.size());
}

std::span<const Archive::Entry> Archive::under(std::string_view prefix) const {
    const auto first = std::ranges::lower_bound(m_entries, prefix, std::less<>(), &Entry::name);
    return {first, std::partition_point(first, m_entries.end(),
                                        [&](const Entry& entry) { return entry.name.starts_with(prefix); })};
}

Bytes Archive::find(std::string_view name) const {
    const auto found = std::ranges::lower_bound(m_entries, name, std::less<>(), &Entry::name);
    return found != m_entries.end() && found->name == name ? found->bytes : Bytes();
}

Bytes Archive::require(std::string_view name) const {
    Bytes bytes = find(name);
    if (bytes.missing()) throw Error(Text::tr("The archive is incomplete: it has no entry {}.", name));
    return bytes;
}

} // namespace netlens
