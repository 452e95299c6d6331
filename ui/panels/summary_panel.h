#pragma once

#include "ui/panels/document_panel.h"

namespace netlens {
struct SummarySection;
}

namespace netlens::ui {

class PropertyTree;

/// What runs where and in which type, what was fused or fell back, and the peak of memory: see docs/deployment.md.
class SummaryPanel : public DocumentPanel {
    Q_OBJECT

public:
    explicit SummaryPanel(QWidget* parent = nullptr);

Q_SIGNALS:
    /// The user has chosen a row.
    void nodesChosen(const QString& title, const std::vector<netlens::NodeId>& nodes);

private:
    void showHierarchy() override;
    void showSections(std::vector<SummarySection> sections);
    void showNote(const QString& note);

    PropertyTree* m_tree;
    BackgroundTask m_summarizing;
    // What the rows describe. Another hierarchy of the same graph needs no new summary.
    std::weak_ptr<const Model> m_shownModel;
    GraphId m_shownGraph = kNone;
};

} // namespace netlens::ui
