#pragma once

#include "core/analysis/shapes/inputs.h"
#include "ui/document/id_map.h"
#include "ui/picture/arrange.h"

#include <QString>

// What a document shows, and the two ways in which its model is replaced. Both functions are safe on any thread, and
// throw `Error` or `Cancelled`. In both, `wanted` says which diagram to make, using the ids of the model in `shown`.
namespace netlens::ui {

struct InferenceInputs {
    GraphId graph = kNone;
    std::vector<InputSpec> inputs;
};

struct Content {
    std::shared_ptr<const Diagram> diagram; ///< its model is `loaded`, or a copy of that with inferred shapes
    std::shared_ptr<const Model> loaded;
    std::optional<InferenceInputs> inference; ///< the last that succeeded, which a reload repeats
    SavedFolds foldsBeforeNeighbourhood;      ///< empty unless a neighbourhood is shown
};

struct ContentUpdate {
    Content content;
    IdMap ids;       ///< from the old model to the new one
    QString message; ///< for the user; may be empty
};

/// Moves to a new version of the model, keeping the graph, folds and neighbourhood where it still has them. If
/// inferring the shapes again fails, the user's inputs are left out, and the message says why.
[[nodiscard]] ContentUpdate withVersion(const Content& shown, DiagramRequest wanted,
                                        std::shared_ptr<const Model> loaded, Progress& progress);

/// Infers shapes, starting from the model as it was loaded. The message says how many values got one.
[[nodiscard]] ContentUpdate withInference(const Content& shown, DiagramRequest wanted, const InferenceInputs& inference,
                                          Progress& progress);

} // namespace netlens::ui
