#pragma once

#include "core/io/load_context.h"
#include "core/io/source.h"
#include "core/model/builder.h"

namespace netlens {

/// How sure a format is that a file is its own. The surest reads it; among equals, the one listed first.
enum class Match : std::uint8_t {
    No,
    Plausible, ///< the format has no magic number, and the start fits
    Certain,
};

/// A file's role among others in one archive or folder. The file with the earliest role is read, and its reader opens
/// those that it needs.
enum class FileRole : std::uint8_t {
    Index, ///< lists shards
    Model,
    Weights, ///< may belong to a model beside it
};

/// A format plugin. Stateless: one instance serves every load, on any thread.
class Format {
public:
    virtual ~Format() = default;

    /// Judges by content, cheaply. A damaged file of this format matches, so that `read` can say what is wrong.
    [[nodiscard]] virtual Match match(const Source& source) const = 0;
    /// Called only for a file that matches.
    [[nodiscard]] virtual FileRole roleOf(const Source&) const { return FileRole::Model; }

    /// Reads structure and no weights. What it cannot show costs a warning; it throws `Error` only if it has nothing
    /// to show.
    virtual void read(const Source& source, LoadContext& context, ModelBuilder& builder) const = 0;

    /// For a format whose models are folders: the file to read in one, such as its manifest, or nothing. The folder's
    /// files are the context's siblings, here and when that file is read.
    [[nodiscard]] virtual std::optional<std::string> entryOfFolder(LoadContext&) const { return std::nullopt; }
};

} // namespace netlens
