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

    /// Shows the side `sides.own`, or B − A if that was the user's last choice.
    void setSides(TensorSides sides);
    /// Turns to the side `TensorSides::own`, and goes to its element at a row-major position.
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
