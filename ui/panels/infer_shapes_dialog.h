#pragma once

#include "ui/canvas/graph_view.h"

#include <QDialog>
#include <QPointer>

class QFormLayout;
class QLabel;
class QLineEdit;

namespace netlens::ui {

/// Asks for the types of the shown graph's inputs, infers shapes from them in the background, and shows the result in
/// the view. It stays open to say what came of it. Each run starts from the model as it was loaded.
class InferShapesDialog : public QDialog {
    Q_OBJECT

public:
    /// Closes if the view goes. With no diagram, Infer is disabled.
    explicit InferShapesDialog(GraphView* view, QWidget* parent = nullptr);

    /// What the Infer button does.
    void infer();
    void done(int result) override;

private:
    struct Input {
        ValueId value;
        QString stored; ///< what the file says
        QLineEdit* edit;
    };

    void addInputs(QFormLayout& form);

    QPointer<GraphView> m_view;
    std::shared_ptr<const Model> m_loaded;
    GraphId m_graph = kNone;
    std::vector<Input> m_inputs;
    QLabel* m_outcome;
    BackgroundTask m_task;
};

} // namespace netlens::ui
