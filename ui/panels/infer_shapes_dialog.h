#pragma once

#include "ui/document/document.h"

#include <QDialog>
#include <QPointer>

class QFormLayout;
class QLabel;
class QLineEdit;

namespace netlens::ui {

/// Asks for the types of the shown graph's inputs, infers shapes from them in the background, and shows the result in
/// the document. It stays open to show the outcome. Each run starts from the model as it was loaded.
class InferShapesDialog : public QDialog {
    Q_OBJECT

public:
    /// The dialog closes when the document does. If the document is null or empty, Infer is disabled.
    explicit InferShapesDialog(Document* document, QWidget* parent = nullptr);

    /// What the Infer button does.
    void infer();
    void done(int result) override;

private:
    struct Input {
        std::string name;
        QString stored; ///< what the file says
        QLineEdit* edit;
    };

    void addInputs(QFormLayout& form, GraphId id);

    QPointer<Document> m_document;
    std::vector<Input> m_inputs;
    QLabel* m_outcome;
    BackgroundTask m_task;
};

} // namespace netlens::ui
