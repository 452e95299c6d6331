#include "ui/panels/summary_panel.h"

#include "core/report/deployment_report.h"
#include "ui/common/plain_text.h"
#include "ui/panels/properties/property_tree.h"

namespace netlens::ui {

SummaryPanel::SummaryPanel(QWidget* parent) : DocumentPanel(parent), m_tree(new PropertyTree) {
    setContent(m_tree, tr("Summary"));
}

void SummaryPanel::showHierarchy() {
    const std::shared_ptr<const Model> model = hierarchy() != nullptr ? hierarchy()->model : nullptr;
    const GraphId graph = hierarchy() != nullptr ? hierarchy()->graph : kNone;
    if (model != nullptr && model == m_shownModel.lock() && graph == m_shownGraph) return;
    m_shownModel = model;
    m_shownGraph = graph;
    m_summarizing.cancel();
    m_tree->setProperties({});
    if (model == nullptr) return;
    if (graph == kNone) return showSections({});
    m_summarizing.start(
        [model, graph](Progress& progress) { return sectionsOf(*model, deploymentOf(*model, graph, progress)); },
        [this](std::vector<SummarySection> sections) { showSections(std::move(sections)); },
        [this](const QString& message) { showNote(message); });
}

void SummaryPanel::showNote(const QString& note) {
    m_tree->setProperties({{{}, note, Property::Style::Note}});
}

void SummaryPanel::showSections(std::vector<SummarySection> sections) {
    if (sections.empty()) return showNote(tr("This graph has no operators."));
    Properties headings;
    for (SummarySection& section : sections) {
        const auto rows = std::make_shared<const std::vector<SummarySection::Row>>(std::move(section.rows));
        headings.push_back(heading(toQString(section.title), rows->size(), [this, rows](std::size_t index) {
            const SummarySection::Row& row = (*rows)[index];
            Property property{toQString(row.figure), toQString(row.label), Property::Style::LinkRow,
                              toQStringLines(row.remark)};
            if (!row.nodes.empty())
                property.follow = [this, rows, &row] { Q_EMIT nodesChosen(toQString(row.label), row.nodes); };
            return property;
        }));
    }
    m_tree->setProperties(std::move(headings));
}

} // namespace netlens::ui
