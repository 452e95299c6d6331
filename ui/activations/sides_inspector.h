#pragma once

#include "ui/activations/tensor_sides.h"
#include "ui/base/background_task.h"

#include <QWidget>

class QLabel;
class QTabBar;

namespace netlens::ui {

class TensorInspector;

/// The inspector, with a choice of A, B and B − A above it where a tensor has two sides.
class SidesInspector : public QWidget {
    Q_OBJECT

public:
    explicit SidesInspector(QWidget* parent = nullptr);

    /// Shows the own side, but stays with B − A once the user has chosen that.
    void setSides(TensorSides sides);
    /// Of the own side, at a row-major position.
    void showElement(quint64 position);

private:
    void showChosen();

    TensorSides m_sides;
    bool m_wantsDifference = false;
    QTabBar* m_choice;
    QLabel* m_failure;
    TensorInspector* m_inspector;
    BackgroundTask m_subtracting;
};

} // namespace netlens::ui
