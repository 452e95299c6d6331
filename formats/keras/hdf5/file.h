#pragma once

#include "core/base/progress.h"
#include "core/model/builder.h"

#include <map>

namespace netlens::keras {

/// A group or a dataset.
struct Hdf5Object {
    /// An attribute that is not text has no strings.
    std::map<std::string, std::vector<std::string>, std::less<>> attributes;
    std::optional<Tensor> tensor; ///< of a dataset; it has no name

    /// An attribute's first string, or nothing.
    [[nodiscard]] std::string_view text(std::string_view name) const;
};

/// By path, without a leading slash; the root's is empty. A backslash, which Keras writes on Windows, is a slash.
using Hdf5Objects = std::map<std::string, Hdf5Object, std::less<>>;

/// Lists a file's objects, and reads no elements. Soft and external links are left out, with a warning. Throws `Error`.
[[nodiscard]] Hdf5Objects readHdf5(const Bytes& file, Progress& progress, ModelBuilder& builder);

/// The objects whose paths start with `prefix`.
[[nodiscard]] std::vector<Hdf5Objects::value_type*> objectsUnder(Hdf5Objects& objects, std::string_view prefix);

} // namespace netlens::keras
