#pragma once

#include "ui/document/document.h"

#include <QWidget>

namespace netlens::ui {

/// A widget that observes one document. What changes while it is hidden waits until it is shown.
class DocumentPanel : public QWidget {
    Q_OBJECT

public:
    /// The document may be null, and may be destroyed before the panel.
    void setDocument(Document* document);

protected:
    using QWidget::QWidget;

    [[nodiscard]] Document* document() const { return m_document; }
    /// What the panel shows: the document's hierarchy, or null. A hidden panel does not keep an outdated one.
    [[nodiscard]] const std::shared_ptr<const Hierarchy>& hierarchy() const { return m_hierarchy; }
    /// For a panel that is a single widget: fills the panel with it, and passes the focus on to it.
    void setContent(QWidget* content, const QString& accessibleName);
    /// Brings the panel up to date even if it is hidden.
    void catchUp();

    // These three are called in this order, each only after a change.
    /// `hierarchy()` has been replaced, perhaps by null. The old one lives until this returns.
    virtual void showHierarchy() {}
    /// The folds or the style have changed. `hierarchy()` is not null.
    virtual void showDiagram() {}
    /// The selection has changed. `hierarchy()` is not null.
    virtual void showSelection() {}

    /// Called by `setDocument`, also while hidden. Connections from the old document to the panel are already undone.
    virtual void documentReplaced() {}

    void showEvent(QShowEvent* event) override;

private:
    void follow();
    void adopt(std::shared_ptr<const Hierarchy> hierarchy);

    Document* m_document = nullptr;
    std::shared_ptr<const Hierarchy> m_hierarchy;
    std::weak_ptr<const Diagram> m_shownDiagram;
    std::optional<Selection> m_shownSelection;
};

} // namespace netlens::ui
