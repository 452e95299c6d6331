#pragma once

#include "core/analysis/tensor/content.h"
#include "core/model/model.h"

namespace netlens {

class FormatRegistry;

/// The tensors that a runtime saved during one run, laid on the values of a model. Their elements stay in their files.
/// It holds for a copy of the model with inferred types too.
struct Recording {
    std::shared_ptr<const Model> arrays; ///< holds the tensors
    GraphId graph = kNone;               ///< the top-level one that ran
    std::vector<TensorId> tensors;       ///< by resolved value; `kNone` where nothing is recorded
    std::size_t names = 0;               ///< how many tensors the file has
    std::size_t matched = 0;
    std::string firstUnmatched;

    /// Counts a tensor, and gives it to `value` unless that is `kNone`. A value keeps its first one.
    void place(const Model& model, ValueId value, TensorId tensor);
    /// The tensor of `arrays` that was recorded for a value, or `kNone`.
    [[nodiscard]] TensorId tensorOf(const Model& model, ValueId value) const { return tensors[model.resolve(value)]; }
};

/// `path` is any file of named tensors, a folder of such files, or a runtime's own dump. Reads no elements. Throws
/// `Error`, also if nothing in it belongs to the model, or `Cancelled`.
[[nodiscard]] Recording readRecording(const std::string& path, const Model& model, const FormatRegistry& formats,
                                      Progress& progress);

} // namespace netlens
