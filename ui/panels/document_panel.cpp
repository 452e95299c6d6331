#include "ui/panels/document_panel.h"

#include <QVBoxLayout>

namespace netlens::ui {

void DocumentPanel::setDocument(Document* document) {
    if (document != nullptr && document == m_document) return;
    if (m_document != nullptr) m_document->disconnect(this);
    m_document = document;
    if (document != nullptr) {
        connect(document, &Document::changed, this, &DocumentPanel::follow);
        connect(document, &Document::selectionChanged, this, &DocumentPanel::follow);
        connect(document, &Document::closing, this, [this] { setDocument(nullptr); });
    }
    adopt(nullptr);
    documentReplaced();
    follow();
}

void DocumentPanel::setContent(QWidget* content, const QString& accessibleName) {
    content->setAccessibleName(accessibleName);
    setFocusProxy(content);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(content);
}

void DocumentPanel::follow() {
    if (isVisible()) return catchUp();
    if (m_document == nullptr || m_document->hierarchy() != m_hierarchy) adopt(nullptr);
}

void DocumentPanel::adopt(std::shared_ptr<const Hierarchy> hierarchy) {
    if (hierarchy == m_hierarchy) return;
    m_hierarchy.swap(hierarchy);
    m_shownDiagram.reset();
    m_shownSelection.reset();
    showHierarchy();
}

void DocumentPanel::catchUp() {
    adopt(m_document == nullptr ? nullptr : m_document->hierarchy());
    if (m_hierarchy == nullptr) return;
    if (m_shownDiagram.lock() != m_document->diagram()) {
        m_shownDiagram = m_document->diagram();
        showDiagram();
    }
    if (m_shownSelection != m_document->selection()) {
        m_shownSelection = m_document->selection();
        showSelection();
    }
}

void DocumentPanel::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    catchUp();
}

} // namespace netlens::ui
