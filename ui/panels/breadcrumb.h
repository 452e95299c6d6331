#pragma once

#include "ui/panels/document_panel.h"

class QToolButton;

namespace netlens::ui {

/// The groups around the selection as a line of buttons, each of which goes to its group. Those that do not fit are in
/// a menu at the start.
class Breadcrumb : public DocumentPanel {
    Q_OBJECT

public:
    explicit Breadcrumb(QWidget* parent = nullptr);

    [[nodiscard]] QSize sizeHint() const override;

private:
    void showHierarchy() override;
    void showSelection() override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

    QToolButton* addButton();
    void place();
    void goToStep(std::size_t step);
    [[nodiscard]] QString titleOf(std::size_t step) const;

    std::vector<ElementId> m_path;       ///< from the root to the selection
    std::vector<QToolButton*> m_buttons; ///< reused, so that none is deleted while it is being clicked
    QToolButton* m_overflow;
    std::size_t m_firstShown = 0;
};

} // namespace netlens::ui
