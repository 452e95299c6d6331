#pragma once

#include "core/io/format.h"

namespace netlens {

class RunFormat;

/// Picks the format of a file and reads it. Loading is safe on several threads at once.
class FormatRegistry {
public:
    /// Gives the name of a well-known format that no plugin reads; empty if the file has none.
    using UnsupportedFormatNamer = std::string_view (*)(const Source& source);

    /// A line of the file dialog.
    struct Filter {
        std::string name;
        std::vector<std::string> extensions; ///< in lower case, without the dot
    };

    void add(std::unique_ptr<Format> format) { m_formats.push_back(std::move(format)); }
    void addRunFormat(std::shared_ptr<const RunFormat> format) { m_runFormats.push_back(std::move(format)); }
    /// The readers of profiles and recordings, which are no models.
    [[nodiscard]] const std::vector<std::shared_ptr<const RunFormat>>& runFormats() const { return m_runFormats; }
    void nameUnsupportedFormatsWith(UnsupportedFormatNamer namer) { m_nameUnsupported = namer; }
    void addFilter(Filter filter) { m_filters.push_back(std::move(filter)); }
    [[nodiscard]] const std::vector<std::unique_ptr<Format>>& formats() const { return m_formats; }
    [[nodiscard]] const std::vector<Filter>& filters() const { return m_filters; }

    /// `path` is a file or a folder. An archive or a folder that only holds model files is read as one of
    /// them. `picks` are files of the model's `Choice`s; those that it does not offer are ignored. Both throw `Error`
    /// or `Cancelled`, nothing else.
    [[nodiscard]] std::shared_ptr<const Model> load(const std::string& path, Progress& progress,
                                                    std::vector<std::string> picks = {}) const;
    [[nodiscard]] std::shared_ptr<const Model> load(const Bytes& bytes, LoadContext& context) const;

private:
    /// The format that matches best; null if none matches at least as well as `least`.
    [[nodiscard]] const Format* choose(const Source& source, Match least) const;
    [[nodiscard]] std::shared_ptr<const Model> loadFolder(const std::string& path, Progress& progress,
                                                          std::vector<std::string> picks) const;
    [[nodiscard]] ModelBuilder read(const Source& source, LoadContext& context) const;
    /// Why no model was found in `source`. `files` are its entries, if it is an archive.
    [[nodiscard]] std::string explainRefusal(const Source& source, std::span<const Archive::Entry> files) const;

    std::vector<std::unique_ptr<Format>> m_formats;
    std::vector<std::shared_ptr<const RunFormat>> m_runFormats;
    std::vector<Filter> m_filters;
    UnsupportedFormatNamer m_nameUnsupported = [](const Source&) { return std::string_view(); };
};

} // namespace netlens
