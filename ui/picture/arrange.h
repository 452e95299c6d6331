#pragma once

#include "core/layout/diagram.h"

#include <future>

namespace netlens::ui {

/// Which diagram is wanted.
struct DiagramRequest {
    std::shared_ptr<const Model> model;
    GraphId graph = kNone;
    NodeFilter filter;
    DiagramStyle style;
    Expansion expansion; ///< used if there is no `base`
    /// An earlier diagram of this model or of an earlier version: its folds carry over, and its
    /// hierarchy, lifting and frames are reused where they are still valid.
    std::shared_ptr<const Diagram> base;
    Folds folds;           ///< if not empty, these stand for the folds of `base`
    SavedFolds savedFolds; ///< if not empty, used instead of `expansion`
    bool refold = false;   ///< use `expansion` even if there is a `base`
    /// `model` differs from that of `base` only in shapes that lifting infers anyway, so the lifting is reused.
    bool onlyMoreTypes = false;

    bool operator==(const DiagramRequest&) const = default;
};

/// The whole way from a model to its geometry, on any thread. If given, `fontsReady` holds back what measures text
/// until the application object exists. Throws `Error` or `Cancelled`.
[[nodiscard]] std::shared_ptr<const Diagram> arrange(const DiagramRequest& request, Progress& progress,
                                                     const std::shared_future<void>& fontsReady = {});

} // namespace netlens::ui
