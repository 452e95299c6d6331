#include "ui/panels/shape_loss_button.h"

#include "core/analysis/shapes/losses.h"
#include "core/model/describe.h"
#include "ui/common/plain_text.h"
#include "ui/document/document.h"

#include <QMenu>

#include <map>

namespace netlens::ui {

ShapeLossButton::ShapeLossButton(Document& document, QWidget* parent) : QToolButton(parent), m_document(document) {
    setObjectName("shapeLosses");
    setAutoRaise(true);
    setToolTip(tr("Where shapes were lost"));
    hide();
    connect(this, &QToolButton::clicked, this, &ShapeLossButton::showList);
    connect(&document, &Document::changed, this, [this](const DocumentChange& change) {
        if (change.newHierarchy) showCount();
    });
}

void ShapeLossButton::showCount() {
    const std::size_t count = lossesIn(*m_document.model(), m_document.hierarchy()->graph).size();
    setText(tr("Shapes lost: %L1").arg(count));
    setVisible(count > 0);
    if (auto* open = findChild<QMenu*>()) open->close();
}

/// Lists the first few losses of each cause. The Model panel lists them all.
void ShapeLossButton::showList() {
    constexpr std::size_t kMostOfACause = 8;
    constexpr std::size_t kLongestName = 60;
    const Model& model = *m_document.model();
    std::map<ShapeLoss::Cause, std::vector<ShapeLoss>> byCause;
    for (const ShapeLoss& loss : lossesIn(model, m_document.hierarchy()->graph)) byCause[loss.cause].push_back(loss);
    auto* list = new QMenu(this);
    list->setAttribute(Qt::WA_DeleteOnClose);
    for (const auto& [cause, losses] : byCause) {
        list->addSeparator();
        list->addAction(toQString(describeCause(cause)))->setEnabled(false);
        for (const ShapeLoss& loss : std::span(losses).first(std::min(losses.size(), kMostOfACause))) {
            QString text = toQString(elided(nameOfLoss(model, loss), kLongestName));
            if (const NodeId node = model.values[loss.value].producer; node != kNone)
                text += u'\t' +
                        toQString(elided(shortOperatorName(model.operatorOf(model.nodes[node]).name), kLongestName));
            list->addAction(withoutMnemonics(text), this, [this, value = loss.value] {
                m_document.goTo({m_document.hierarchy()->elementOfValue(value)});
            });
        }
        if (losses.size() > kMostOfACause)
            list->addAction(tr("%L1 more are in the Model panel").arg(losses.size() - kMostOfACause))
                ->setEnabled(false);
    }
    list->popup(mapToGlobal(rect().bottomLeft()));
}

} // namespace netlens::ui
