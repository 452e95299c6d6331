#pragma once

#include "core/base/progress.h"
#include "core/model/model.h"
#include "core/system/native_file.h"

namespace netlens {
class FormatRegistry;
}

namespace netlens::ui {

/// A model, and the state of its file when it was read.
struct FileVersion {
    std::shared_ptr<const Model> model;
    FileStamp stamp;
};

/// A file to open, with the user's answers to its `Choice`s.
struct ModelFile {
    std::string path;
    std::vector<std::string> picks;

    /// The same, with the choice's file at `index` picked instead of its others.
    [[nodiscard]] ModelFile withPick(const Choice& choice, std::size_t index) const;
    /// Throws `Error` or `Cancelled`.
    [[nodiscard]] FileVersion read(const FormatRegistry& formats, Progress& progress) const;

    bool operator==(const ModelFile&) const = default;
};

/// Whether other picks have brought up another model, rather than other weights for the same one.
[[nodiscard]] bool isAnotherModel(const Model& before, const Model& after);

} // namespace netlens::ui
