#pragma once

#include "core/analysis/runs/profile.h"
#include "core/analysis/runs/recording.h"
#include "core/io/format.h"

namespace netlens {

/// Which columns of a profiler's table mean what, by their headings.
struct TableLayout {
    std::string tool;
    std::string names;
    std::string times; ///< in microseconds, as are all whose heading ends in "(us)"
    std::string run;   ///< tells the runs apart; a table may lack it
};

/// A plugin for files that a runtime writes about its runs of a model. Stateless, as a `Format` is. Each reader is
/// called only for a file that matches, and throws `Error` or `Cancelled`.
class RunFormat {
public:
    virtual ~RunFormat() = default;

    /// Judges by content, cheaply.
    [[nodiscard]] virtual bool matches(const Source& source) const = 0;

    /// Null if its files are tables.
    [[nodiscard]] virtual std::shared_ptr<const Profile> readProfile(const Source&, Progress&) const { return nullptr; }
    [[nodiscard]] virtual TableLayout tableLayout() const { return {}; }

    /// Nothing if its files hold no values.
    [[nodiscard]] virtual std::optional<Recording> readRecording(const Source&, LoadContext&, const Model&) const {
        return std::nullopt;
    }
};

/// Null if none matches.
[[nodiscard]] const RunFormat* runFormatOf(const Source& source, const FormatRegistry& formats);

} // namespace netlens
