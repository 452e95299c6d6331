#pragma once

#include "ui/base/background_task.h"
#include "ui/picture/export.h"

#include <QDialog>

#include <array>

class QComboBox;
class QDoubleSpinBox;
class QLabel;

namespace netlens::ui {

class Banner;
class GraphView;

enum class ExportPart : std::uint8_t { Whole, View, Selection };

/// `ExportPart::Selection` if an open group is selected, and `otherwise` if not.
[[nodiscard]] ExportPart suggestedPart(const GraphView& view, ExportPart otherwise);

/// The options that export `part` as it is on screen, without the marks of the selection and the pointer. The view must
/// have a diagram.
[[nodiscard]] ExportOptions exportOptionsFor(const GraphView& view, ExportPart part);

/// Asks how to export the diagram that a view shows now, then writes it in the background and closes. Closing it
/// earlier cancels.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// `name` is offered for the file.
    ExportDialog(const GraphView& view, QString name, QWidget* parent);

    void chooseFormat(ExportFormat format);
    void reject() override;

private:
    void arrangeParts();
    [[nodiscard]] ExportFormat format() const;
    [[nodiscard]] ExportOptions options() const;
    void refresh();
    void askForFile();
    void save(const QString& path);

    std::shared_ptr<const Diagram> m_diagram;
    std::array<ExportOptions, 3> m_parts; ///< by `ExportPart`
    QString m_name;
    BackgroundTask m_task;

    QComboBox* m_format;
    QComboBox* m_part;
    QDoubleSpinBox* m_scale;
    QComboBox* m_background;
    QLabel* m_size;
    Banner* m_problem;
};

} // namespace netlens::ui
