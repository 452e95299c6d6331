#pragma once

#include <QToolButton>

namespace netlens::ui {

class Document;

/// Says at how many places of the shown graph inference lost a shape, and lists them in a menu that leads to each. It
/// is hidden while there are none. The document must outlive its use.
class ShapeLossButton : public QToolButton {
    Q_OBJECT

public:
    explicit ShapeLossButton(Document& document, QWidget* parent = nullptr);

private:
    void showCount();
    void showList();

    Document& m_document;
};

} // namespace netlens::ui
