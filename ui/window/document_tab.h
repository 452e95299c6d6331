#pragma once

#include "ui/document/document.h"
#include "ui/window/tab.h"

class QComboBox;
class QLabel;
class QLayout;
class QToolButton;

namespace netlens::ui {

class Banner;
class ChoiceBar;

/// One model file: its document, and a canvas with the bars above it.
class DocumentTab : public Tab {
    Q_OBJECT

public:
    DocumentTab(const FormatRegistry& formats, std::shared_ptr<Loading> loading);

    [[nodiscard]] const ModelFile& file() const override { return m_document.file()->modelFile(); }
    [[nodiscard]] QString title() const override;
    [[nodiscard]] GraphView* view() const override { return m_view; }
    [[nodiscard]] bool busy() const override { return m_document.busy(); }
    void reload() override;

Q_SIGNALS:
    // Exactly one of these three ends the first load.
    void opened();
    void refused(const QString& cause);
    void abandoned();

private:
    [[nodiscard]] QWidget* makeHeader();
    [[nodiscard]] QLayout* makeCanvas();
    void observeDocument();
    void updateForModel();
    void updateForGraph();
    void listWarnings();

    Document m_document;
    GraphView* m_view;
    QComboBox* m_graphs;
    QLabel* m_boxCount;
    QToolButton* m_warnings;
    ChoiceBar* m_choices;
    Banner* m_notice;
    Banner* m_neighbourhood;
    Banner* m_problem;
    QLabel* m_message;
};

} // namespace netlens::ui
