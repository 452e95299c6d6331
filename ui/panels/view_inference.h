#pragma once

#include "core/analysis/shapes/inputs.h"
#include "ui/canvas/graph_view.h"

#include <map>

namespace netlens::ui {

/// Infers the shapes of a view's graph, and remembers the inputs that the user gave for it.
class ViewInference : public QObject {
    Q_OBJECT

public:
    struct TypedInput {
        QString text;
        InputSpec spec;
    };
    using Done = std::function<void(const QString& summary)>;

    /// The view owns it.
    [[nodiscard]] static ViewInference& of(GraphView& view);

    /// The view's model as it was loaded, before any inference. The view must have a diagram, here and below.
    [[nodiscard]] std::shared_ptr<const Model> loaded() const;

    /// Infers on `task` from `loaded` and those of `typed` that the graph has, and shows the result in the view.
    void run(BackgroundTask& task, const Done& done, const BackgroundTask::Failed& failed);

    std::map<std::string, TypedInput> typed; ///< by the input's name

private:
    /// What the view holds of it keeps both models alive.
    struct Result {
        std::shared_ptr<const Model> loaded;
        std::shared_ptr<const Model> inferred;
    };

    explicit ViewInference(GraphView& view) : QObject(&view), m_view(view) {}
    void show(Result result);

    GraphView& m_view;
    std::vector<std::weak_ptr<Result>> m_results;
};

} // namespace netlens::ui
