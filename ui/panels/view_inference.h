#pragma once

#include "core/analysis/shapes/inputs.h"
#include "ui/canvas/graph_view.h"

#include <map>

namespace netlens::ui {

/// Infers the shapes of a view's graph, and remembers the inputs that the user gave for it.
class ViewInference : public QObject {
    Q_OBJECT

public:
    using Done = std::function<void(const QString& summary)>;

    /// The view owns it.
    [[nodiscard]] static ViewInference& of(GraphView& view);

    /// The view's model as it was loaded, before any inference. The view must have a diagram, here and below.
    [[nodiscard]] std::shared_ptr<const Model> loaded() const;

    /// Infers the shown graph's shapes from `loaded`, on `task`, and shows the result in the view.
    void run(std::vector<InputSpec> inputs, BackgroundTask& task, const Done& done,
             const BackgroundTask::Failed& failed);
    /// For a new version of the model: runs what last succeeded again, if its graph is still there.
    void repeat(BackgroundTask& task, const BackgroundTask::Failed& failed);
    /// For another model, to which the inputs do not apply.
    void forget() {
        m_last.reset();
        typed.clear();
    }

    std::map<std::string, QString> typed; ///< by the input's name

private:
    /// What the view holds of it keeps both models alive.
    struct Result {
        std::shared_ptr<const Model> loaded;
        std::shared_ptr<const Model> inferred;
    };

    struct Request {
        GraphId graph;
        std::string graphName;
        std::vector<InputSpec> inputs;
    };

    explicit ViewInference(GraphView& view) : QObject(&view), m_view(view) {}
    void start(const Request& request, BackgroundTask& task, const Done& done, const BackgroundTask::Failed& failed);
    void show(Result result);

    GraphView& m_view;
    std::vector<std::weak_ptr<Result>> m_results;
    std::optional<Request> m_last;
};

} // namespace netlens::ui
