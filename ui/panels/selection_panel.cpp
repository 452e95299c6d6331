#include "ui/panels/selection_panel.h"

#include "core/analysis/deployment/fallbacks.h"
#include "core/analysis/tensor/content.h"
#include "core/analysis/tensor/element_reader.h"
#include "core/model/stack_trace.h"
#include "ui/common/palette.h"
#include "ui/common/plain_text.h"
#include "ui/panels/item_views.h"
#include "ui/panels/properties/property_tree.h"
#include "ui/panels/properties/selection_sheet.h"
#include "ui/panels/properties/source_rows.h"
#include "ui/picture/theme.h"

#include <QFileInfo>

#include <utility>

namespace netlens::ui {
namespace {

QString firstValuesOf(const Model& model, TensorId tensor, Progress& progress) {
    constexpr std::uint64_t kFirstValues = 24;
    const ElementReader reader(TensorContent(model, tensor, Reading::Stored, progress).elements());
    QStringList texts = toQStrings(reader.texts(0, std::min(reader.count(), kFirstValues)));
    if (reader.count() > kFirstValues) texts << QStringLiteral("…");
    return u'[' + texts.join(QStringLiteral(", ")) + u']';
}

} // namespace

SelectionPanel::SelectionPanel(QWidget* parent) : DocumentPanel(parent), m_tree(new PropertyTree) {
    setContent(m_tree, tr("Selection"));
}

void SelectionPanel::documentReplaced() {
    if (document() == nullptr) return;
    connect(document(), &Document::costsReady, this, &SelectionPanel::addCost);
}

void SelectionPanel::showHierarchy() {
    m_reading.cancel();
    m_findingFallbacks.cancel();
    m_backends.reset();
    m_awaitsCost = kNone;
    m_tree->setProperties({});
}

void SelectionPanel::showSelection() {
    m_reading.cancel();
    const ModelRows rows(*document(), this, [this](TensorId tensor) { Q_EMIT tensorChosen(tensor); });
    SelectionSheet sheet = describeSelection(*document(), Theme::get(isDark(palette())), rows);
    if (sheet.node != kNone) addOrigin(sheet);
    m_tree->setProperties(std::move(sheet.rows));
    m_deferredRow = sheet.deferredRow;
    m_awaitsCost = sheet.costOf;
    addCost();
    if (sheet.valuesOf != kNone) readFirstValues(sheet.valuesOf);
}

void SelectionPanel::addOrigin(SelectionSheet& sheet) {
    const auto insert = [&](Property section) {
        if (section.childCount == 0) return;
        sheet.rows.insert(sheet.rows.begin() + sheet.originRow, std::move(section));
        ++sheet.originRow;
        ++sheet.deferredRow;
    };
    const Node& node = hierarchy()->model->nodes[sheet.node];
    if (m_backends == nullptr && !node.backend.empty()) findFallbacks();
    if (const Fallback* fallback = m_backends != nullptr ? m_backends->fallbackOf(sheet.node) : nullptr)
        insert(heading(tr("Not delegated"), {{{}, toQStringLines(describeFinding(*fallback))}}));
    const DocumentFile* file = document()->file();
    const QString path = file != nullptr ? fromPath(file->modelFile().path) : QString();
    insert(sourceSection(stackTraceOf(node), {this, QFileInfo(path).path(),
                                              [this](const QString& query) { Q_EMIT searchRequested(query); }}));
}

void SelectionPanel::findFallbacks() {
    if (m_findingFallbacks.running()) return;
    m_findingFallbacks.start(
        [shown = hierarchy()](Progress& progress) { return summarizeBackends(*shown->model, shown->graph, progress); },
        [this](BackendSummary found) {
            m_backends = std::make_shared<const BackendSummary>(std::move(found));
            if (!m_backends->fallbacks.empty()) showSelection();
        },
        [this](const QString& message) {
            m_tree->insert(0, {{}, message, Property::Style::Warning});
        });
}

void SelectionPanel::addCost() {
    if (m_awaitsCost == kNone) return;
    const std::shared_ptr<const HierarchyCosts> costs = document()->requestCosts();
    if (costs == nullptr) return;
    const ElementId element = std::exchange(m_awaitsCost, kNone);
    const QString title = hierarchy()->isPartial(element) ? tr("Cost of the part that is shown") : tr("Cost");
    const Cost& cost = costs->elements[element];
    Properties rows = ModelRows::cost(cost);
    if (hasEncodedWeights(*hierarchy()->model))
        ModelRows::addBits(rows, bitsPerWeight(WeightTotals{cost.parameters, cost.weightBytes}));
    m_tree->insert(m_deferredRow, heading(title, std::move(rows)));
}

void SelectionPanel::readFirstValues(TensorId tensor) {
    const auto show = [this](Property::Style style) {
        return [this, style](const QString& text) {
            m_tree->insert(m_deferredRow, heading(tr("First values"), {{{}, text, style}}));
        };
    };
    m_reading.start(
        [model = hierarchy()->model, tensor](Progress& progress) { return firstValuesOf(*model, tensor, progress); },
        show(Property::Style::Code), show(Property::Style::Warning));
}

} // namespace netlens::ui
