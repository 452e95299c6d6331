#pragma once

#include "core/base/bytes.h"

#include <optional>
#include <string_view>
#include <vector>

namespace netlens {

/// The index of a zip, zip64 or tar file. Making it reads no entry's content.
///
/// Names leave out the top folder, so "archive/data.pkl" is "data.pkl". That is the folder with a "version" record, or
/// else the one that all entries share. Folders, links and file managers' own files, such as .DS_Store, are not
/// entries. Deflated entries inflate as they are read, in bounded memory; reading forward is the quick way. The `Bytes`
/// outlive the index.
class Archive {
public:
    enum class Kind : std::uint8_t { Zip, Tar };
    struct Entry {
        std::string name;
        Bytes bytes;
    };

    /// Nothing if `bytes`, which may be another archive's entry, do not start like an archive. Throws `Error` if they
    /// do and it is damaged.
    [[nodiscard]] static std::optional<Archive> open(const Bytes& bytes);

    [[nodiscard]] Kind kind() const { return m_kind; }
    /// What was left out of the names, with its last slash; may be empty.
    [[nodiscard]] const std::string& topFolder() const { return m_topFolder; }
    /// Sorted by name.
    [[nodiscard]] std::span<const Entry> entries() const { return m_entries; }
    /// The entries outside the top folder, under their whole names.
    [[nodiscard]] std::span<const Entry> strays() const { return m_strays; }
    /// The entries whose names start with `prefix`.
    [[nodiscard]] std::span<const Entry> under(std::string_view prefix) const;

    /// Missing if there is no such entry.
    [[nodiscard]] Bytes find(std::string_view name) const;
    [[nodiscard]] bool contains(std::string_view name) const { return !find(name).missing(); }
    /// Throws `Error` if there is no such entry.
    [[nodiscard]] Bytes require(std::string_view name) const;

private:
    Archive(Kind kind, std::vector<Entry> entries);

    Kind m_kind;
    std::string m_topFolder;
    std::vector<Entry> m_entries;
    std::vector<Entry> m_strays;
};

/// Cuts a file into the zips that were written to it one after another. Empty unless it is wholly made of such.
[[nodiscard]] std::vector<Bytes> splitZips(Bytes bytes);

} // namespace netlens
