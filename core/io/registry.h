#pragma once

#include "core/io/format.h"

namespace netlens {

/// Picks the format of a file and reads it. Loading is safe on several threads at once.
class FormatRegistry {
public:
    void add(std::unique_ptr<Format> format) { m_formats.push_back(std::move(format)); }
    [[nodiscard]] const std::vector<std::unique_ptr<Format>>& formats() const { return m_formats; }

    /// An archive that only wraps model files is read as one of them. `picks` are files of the model's `Choice`s; those
    /// that it does not offer are ignored. Both throw `Error` or `Cancelled`, nothing else.
    [[nodiscard]] std::shared_ptr<const Model> load(const std::string& path, Progress& progress,
                                                    std::vector<std::string> picks = {}) const;
    [[nodiscard]] std::shared_ptr<const Model> load(const Bytes& bytes, LoadContext& context) const;

private:
    /// The surest format, if it is at least that sure.
    [[nodiscard]] const Format* choose(const Source& source, Match least) const;
    void warnOfStrayModels(const Archive& archive, Progress& progress, ModelBuilder& builder) const;
    void read(const Source& source, LoadContext& context, ModelBuilder& builder) const;

    std::vector<std::unique_ptr<Format>> m_formats;
};

} // namespace netlens
