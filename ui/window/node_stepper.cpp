#include "ui/window/node_stepper.h"

#include "ui/common/plain_text.h"
#include "ui/window/icons.h"

#include <QHBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPainter>
#include <QToolButton>

namespace netlens::ui {

NodeStepper::NodeStepper(GraphView& view) : QFrame(&view), m_view(view), m_label(plainLabel()) {
    m_label->setWordWrap(false);
    m_label->setTextInteractionFlags(Qt::NoTextInteraction);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 3, 4, 3);
    layout->setSpacing(2);
    layout->addWidget(m_label);
    layout->addSpacing(8);
    const auto addButton = [&](const char* icon, const QString& name, const QKeySequence& key, auto run) {
        auto* button = new QToolButton;
        button->setObjectName(icon);
        button->setIcon(tintedIcon(icon));
        button->setAutoRaise(true);
        button->setFocusPolicy(Qt::NoFocus);
        button->setAccessibleName(name);
        button->setToolTip(QStringLiteral("%1 (%2)").arg(name, key.toString(QKeySequence::NativeText)));
        connect(button, &QToolButton::clicked, this, run);
        layout->addWidget(button);
    };
    addButton("back", tr("Previous node"), Qt::SHIFT | Qt::Key_F3, [this] { step(-1); });
    addButton("forward", tr("Next node"), Qt::Key_F3, [this] { step(1); });
    addButton("close", tr("Stop stepping"), Qt::Key_Escape, [this] { dismiss(); });
    connect(&view.document(), &Document::changed, this, &NodeStepper::followDocument);
    view.installEventFilter(this);
}

NodeStepper* NodeStepper::of(const GraphView* view) {
    auto* bar = view != nullptr ? view->findChild<NodeStepper*>() : nullptr;
    return bar != nullptr && !bar->m_nodes.empty() ? bar : nullptr;
}

void NodeStepper::choose(GraphView& view, const QString& title, const std::vector<NodeId>& nodes) {
    if (nodes.empty()) return;
    auto* bar = view.findChild<NodeStepper*>();
    if (bar == nullptr) bar = new NodeStepper(view);
    bar->m_title = title;
    if (bar->m_nodes == nodes) return bar->step(1);
    bar->m_nodes = nodes;
    bar->m_current = 0;
    view.markNodes(nodes);
    bar->goToCurrent();
    bar->show();
}

void NodeStepper::step(int direction) {
    m_current = (m_current + m_nodes.size() + direction) % m_nodes.size();
    goToCurrent();
}

void NodeStepper::dismiss() {
    m_nodes.clear();
    m_view.markNodes({});
    hide();
}

void NodeStepper::goToCurrent() {
    updateBar();
    Document& document = m_view.document();
    const std::shared_ptr<const Hierarchy> hierarchy = document.hierarchy();
    const ElementId element = hierarchy->elementOfNode[m_nodes[m_current]];
    m_awaitsWholeGraph = element == kNone && !hierarchy->filter.only.empty();
    if (m_awaitsWholeGraph) return document.setFilter({hierarchy->filter.simple});
    document.goTo({element});
}

void NodeStepper::followDocument(const DocumentChange& change) {
    if (m_nodes.empty() || !change.newHierarchy) return;
    for (NodeId& node : m_nodes) node = change.ids.node(node);
    std::erase(m_nodes, kNone);
    if (m_nodes.empty() || !change.ids.sameGraph()) return dismiss();
    m_current = std::min(m_current, m_nodes.size() - 1);
    m_view.markNodes(m_nodes);
    updateBar();
    if (!m_awaitsWholeGraph) return;
    // The selection moves later, because the document's other observers have yet to hear of this change.
    QTimer::singleShot(0, this, [this] {
        if (!m_nodes.empty()) goToCurrent();
    });
}

void NodeStepper::updateBar() {
    constexpr int kMargin = 20;
    const QString title = fontMetrics().elidedText(m_title, Qt::ElideRight, m_view.width() * 2 / 5);
    m_label->setText(tr("%3: %L1 of %L2").arg(m_current + 1).arg(m_nodes.size()).arg(title));
    layout()->activate();
    adjustSize();
    // The buttons stay under the pointer as the text changes.
    move(m_view.width() - width() - kMargin, m_view.height() - height() - kMargin);
}

bool NodeStepper::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (m_nodes.empty()) return false;
    if (event->type() == QEvent::Resize) updateBar();
    if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) dismiss();
    return false;
}

void NodeStepper::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(palette().link().color());
    painter.setBrush(palette().window());
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
}

} // namespace netlens::ui
