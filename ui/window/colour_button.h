#pragma once

#include <QToolButton>

class QComboBox;

namespace netlens::ui {

/// "Colour by" on the toolbar: a menu of the Costs panel's list, which is asked for only when the menu first opens.
class ColourButton : public QToolButton {
    Q_OBJECT

public:
    explicit ColourButton(std::function<QComboBox&()> choices);

    /// Keeps the button's text in step with the list.
    void follow(const QComboBox& choices);

Q_SIGNALS:
    void chosen();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void showChoice(const QString& choice);
    void fillMenu(QComboBox& choices);
};

} // namespace netlens::ui
