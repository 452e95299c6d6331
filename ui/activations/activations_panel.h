#pragma once

#include "ui/activations/error_chart.h"
#include "ui/panels/document_panel.h"

#include <QPointer>

class QLabel;
class QLineEdit;
class QPushButton;
class QStandardItemModel;
class QVBoxLayout;

namespace netlens::ui {

class DataTable;
class Recordings;

/// Opens a document's recordings, and shows where two of them diverge.
class ActivationsPanel : public DocumentPanel {
    Q_OBJECT

public:
    explicit ActivationsPanel(QWidget* parent = nullptr);

    /// Asks for a file for the document's side of a comparison, or else for the first side that has none.
    void askForRecording();
    /// Does nothing if the recordings do not diverge.
    void goToFirstDivergence();

Q_SIGNALS:
    /// Two recordings have just been compared.
    void compared();

private:
    void documentReplaced() override;

    [[nodiscard]] QWidget* makeControls();
    [[nodiscard]] QWidget* makeOpenButton(std::size_t side);
    void ask(std::size_t side, bool forFolder);
    void readTolerance();
    void showRecordings();
    void showGrowth(const std::shared_ptr<const Divergence>& divergence);
    void goToCompared(std::size_t index);
    void goToValue(ValueId value);
    [[nodiscard]] ValueId firstNan() const;

    QPointer<Recordings> m_recordings;
    std::array<QLabel*, 2> m_files;
    QLineEdit* m_tolerance;
    QPushButton* m_toDivergence;
    QPushButton* m_toNan;
    QLabel* m_verdict;
    QVBoxLayout* m_results = nullptr;
    QWidget* m_taskBar = nullptr;
    ErrorChart* m_chart;
    DataTable* m_growth;
    QStandardItemModel* m_growthRows;
    std::shared_ptr<const Divergence> m_listed; ///< the one that the table lists
};

} // namespace netlens::ui
