#include "ui/window/view_commands.h"

#include "ui/common/plain_text.h"
#include "ui/window/export_dialog.h"
#include "ui/window/preferences.h"

#include <QActionGroup>
#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QToolBar>
#include <QToolButton>

#include <cmath>

namespace netlens::ui {
namespace {

constexpr int kNeighbourhoodSteps = 2;
constexpr int kDepthsOffered = 6;
constexpr double kMostCopiedPixels = 16e6;

} // namespace

ViewCommands::ViewCommands(Preferences& preferences, QObject* parent) : QObject(parent), m_preferences(preferences) {}

QAction* ViewCommands::add(QMenu* menu, const ActionSpec& spec, std::function<void()> run) {
    m_needDiagram.append(addCommand(menu, spec, std::move(run)));
    return m_needDiagram.back();
}

QAction* ViewCommands::addOption(QMenu* menu, const ActionSpec& spec, bool& option) {
    return addSwitch(menu, spec, option, [this, &option](bool on) {
        option = on;
        applyOptions();
    });
}

void ViewCommands::fillEditMenu(QMenu* menu) {
    m_copyName = add(menu, {"copyName", tr("&Copy Name"), {Qt::CTRL | Qt::Key_C}}, [this] { copyName(); });
    // The shortcut is the canvas's alone, because in a panel the same key copies from the panel.
    m_copyName->setShortcutContext(Qt::WidgetShortcut);
    m_copyImage =
        add(menu, {"copyImage", tr("Copy as &Image"), {Qt::CTRL | Qt::SHIFT | Qt::Key_C}}, [this] { copyImage(); });
}

void ViewCommands::fillViewMenu(QMenu* menu) {
    DiagramStyle& style = m_preferences.style;
    m_simpleView =
        addOption(menu, {"simpleView", tr("Sim&ple View"), {Qt::CTRL | Qt::Key_B}, "simple"}, m_preferences.simpleView);
    menu->addSeparator();
    addOption(menu, {"attributes", tr("&Attributes"), {Qt::CTRL | Qt::Key_D}}, style.showAttributes);
    addOption(menu, {"weights", tr("&Weights"), {Qt::CTRL | Qt::Key_I}}, style.showWeights);
    addOption(menu, {"names", tr("&Names"), {Qt::CTRL | Qt::Key_U}}, style.showNames);
    addOption(menu, {"shapes", tr("&Shapes"), {Qt::CTRL | Qt::Key_H}}, style.showShapes);
    addSwitch(menu, {"leftToRight", tr("&Left to Right"), {Qt::CTRL | Qt::Key_K}},
              style.direction == Direction::LeftToRight, [this](bool on) {
                  m_preferences.style.direction = on ? Direction::LeftToRight : Direction::TopDown;
                  applyOptions();
              });
    menu->addSeparator();
    m_zoomIn = add(menu, {"zoomIn", tr("Zoom &In"), {Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal}, "zoom-in"},
                   [this] { m_view->zoomIn(); });
    m_zoomOut =
        add(menu, {"zoomOut", tr("Zoom &Out"), {Qt::CTRL | Qt::Key_Minus}, "zoom-out"}, [this] { m_view->zoomOut(); });
    m_actualSize =
        add(menu, {"actualSize", tr("Actual Si&ze"), {Qt::CTRL | Qt::Key_0}}, [this] { m_view->setZoom(1); });
    m_fit =
        add(menu, {"fit", tr("&Fit in Window"), {Qt::CTRL | Qt::SHIFT | Qt::Key_F}, "fit"}, [this] { m_view->fit(); });
    addOption(menu, {"wheelZooms", tr("&Mouse Wheel Zooms"), {Qt::CTRL | Qt::Key_M}}, m_preferences.wheelZooms);
    menu->addSeparator();
    addSchemeMenu(menu->addMenu(tr("&Colours")));
}

void ViewCommands::addSchemeMenu(QMenu* menu) {
    auto* group = new QActionGroup(menu);
    const auto offer = [&](const ActionSpec& spec, Scheme scheme) {
        group->addAction(addSwitch(menu, spec, m_preferences.scheme == scheme, [this, scheme](bool) {
            m_preferences.scheme = scheme;
            applyScheme(scheme);
        }));
    };
    offer({"systemColours", tr("As the &System")}, Scheme::System);
    offer({"lightColours", tr("&Light")}, Scheme::Light);
    offer({"darkColours", tr("&Dark")}, Scheme::Dark);
}

void ViewCommands::fillGraphMenu(QMenu* menu) {
    m_back = add(menu, {"back", tr("&Back"), {Qt::ALT | Qt::Key_Left}, "back"}, [this] { stepHistory(-1); });
    m_forward =
        add(menu, {"forward", tr("&Forward"), {Qt::ALT | Qt::Key_Right}, "forward"}, [this] { stepHistory(1); });
    menu->addSeparator();
    addFolding(menu);
    menu->addSeparator();
    m_trace = add(menu, {"trace", tr("&Trace Data Flow"), {Qt::CTRL | Qt::Key_T}, "trace"},
                  [this] { m_view->setTracing(m_trace->isChecked()); });
    m_trace->setCheckable(true);
    m_neighbourhood =
        add(menu, {"neighbourhood", tr("Show Only the &Neighbourhood"), {Qt::CTRL | Qt::Key_N}, "neighbourhood"},
            [this] { showNeighbourhood(m_neighbourhood->isChecked()); });
    m_neighbourhood->setCheckable(true);
}

void ViewCommands::addFolding(QMenu* menu) {
    m_toggle = add(menu, {"toggleGroup", tr("Fold or Unfold &Group")}, [this] {
        const ElementId group = groupAtSelection();
        m_document->setOpen(group, !m_document->diagram()->folds[group]);
    });
    const auto offer = [this](QMenu* in, const ActionSpec& spec, Expansion expansion) {
        return add(in, spec, [this, expansion] { m_document->expand(expansion); });
    };
    m_unfoldAll = offer(menu, {"unfoldAll", tr("&Unfold All"), {Qt::CTRL | Qt::Key_Period}, "unfold"}, kExpandAll);
    m_foldAll = offer(menu, {"foldAll", tr("Fold &All"), {Qt::CTRL | Qt::Key_Comma}, "fold"}, 0);
    offer(menu, {"overview", tr("Fold to an &Overview"), {Qt::ALT | Qt::Key_0}}, {});
    QMenu* depths = menu->addMenu(tr("Unfold to &Depth"));
    for (int depth = 1; depth <= kDepthsOffered; ++depth)
        offer(depths, {"depth", tr("Depth %1").arg(depth), {Qt::ALT | Qt::Key(Qt::Key_0 + depth)}}, depth);
}

void ViewCommands::fillToolBar(QToolBar* bar) {
    for (const QList<QAction*>& group : {QList{m_back, m_forward}, QList{m_simpleView}, QList{m_unfoldAll, m_foldAll},
                                         QList{m_trace, m_neighbourhood}}) {
        bar->addSeparator();
        bar->addActions(group);
    }
    bar->addSeparator();
    bar->addAction(m_zoomOut);
    m_zoom = new QToolButton;
    m_zoom->setObjectName("zoom");
    m_zoom->setAutoRaise(true);
    m_zoom->setFocusPolicy(Qt::NoFocus);
    m_zoom->setMinimumWidth(56);
    m_zoom->setToolTip(commandName(*m_actualSize));
    connect(m_zoom, &QToolButton::clicked, m_actualSize, &QAction::trigger);
    bar->addWidget(m_zoom);
    bar->addActions({m_zoomIn, m_fit});
}

QList<QAction*> ViewCommands::contextActions() const {
    return {m_toggle,        m_unfoldAll, m_foldAll, nullptr,    m_trace,
            m_neighbourhood, m_fit,       nullptr,   m_copyName, m_copyImage};
}

void ViewCommands::setView(GraphView* view) {
    if (m_view != nullptr) {
        m_view->disconnect(this);
        m_view->removeEventFilter(this);
        m_view->viewport()->removeEventFilter(this);
    }
    if (m_document != nullptr) m_document->disconnect(this);
    m_view = view;
    m_document = view != nullptr ? &view->document() : nullptr;
    if (view != nullptr) {
        connect(m_document, &Document::selectionChanged, this, &ViewCommands::updateActions);
        connect(m_document, &Document::changed, this, &ViewCommands::applyOptions);
        connect(view, &ZoomView::visibleAreaChanged, this, &ViewCommands::updateZoom);
        view->installEventFilter(this);
        view->viewport()->installEventFilter(this);
        view->addAction(m_copyName);
    }
    applyOptions();
    updateZoom();
}

void ViewCommands::applyOptions() {
    updateActions();
    if (!hasDiagram()) return;
    const NodeFilter filter = m_document->hierarchy()->filter;
    m_document->setDiagramStyle(m_preferences.style);
    if (filter.simple != m_preferences.simpleView) m_document->setFilter({m_preferences.simpleView, filter.only});
}

void ViewCommands::updateActions() {
    if (!hasDiagram()) {
        for (QAction* action : m_needDiagram) action->setEnabled(false);
        return;
    }
    const bool narrowed = !m_document->hierarchy()->filter.only.empty();
    const QHash<QAction*, bool> conditions{
        {m_back, m_document->canStepHistory(-1)},
        {m_forward, m_document->canStepHistory(1)},
        {m_toggle, groupAtSelection() != Hierarchy::kRoot},
        {m_copyName, !m_document->selection().empty()},
        {m_neighbourhood, narrowed || m_document->selectedElement() != kNone},
    };
    for (QAction* action : m_needDiagram) action->setEnabled(conditions.value(action, true));
    m_trace->setChecked(m_view->tracing());
    m_neighbourhood->setChecked(narrowed);
}

void ViewCommands::updateZoom() {
    const double percent = hasDiagram() ? m_view->zoom() * 100 : 100;
    m_zoom->setText(tr("%1%").arg(QLocale().toString(percent, percent < 1 ? 'g' : 'f', percent < 1 ? 1 : 0)));
    m_zoom->setEnabled(hasDiagram());
}

ElementId ViewCommands::groupAtSelection() const {
    if (m_document->selectedElement() == kNone) return Hierarchy::kRoot;
    const ElementId shown = m_document->diagram()->visible(m_document->selectedElement());
    const Element& element = m_document->hierarchy()->elements[shown];
    return element.isGroup() ? shown : element.parent;
}

void ViewCommands::showNeighbourhood(bool on) {
    NodeFilter filter{m_preferences.simpleView};
    if (on && m_document->selectedElement() != kNone)
        filter.only = neighbourhoodOf(*m_document->hierarchy(), m_document->selectedElement(), kNeighbourhoodSteps);
    m_neighbourhood->setChecked(!filter.only.empty());
    m_document->setFilter(filter);
}

void ViewCommands::stepHistory(int step) {
    m_document->stepHistory(step);
    updateActions();
}

void ViewCommands::copyName() {
    const Hierarchy& hierarchy = *m_document->hierarchy();
    const Model& model = *hierarchy.model;
    const Selection selection = m_document->selection();
    const auto nameOf = [&](const Element& element) -> std::string_view {
        if (element.node != kNone) return model.nodes[element.node].name;
        if (element.value != kNone) return model.values[element.value].name;
        if (element.unit != kNone && element.scope == kNone)
            return model.nodes[hierarchy.lifting->units[element.unit].mainNode()].name;
        return element.scope != kNone ? model.scopes[element.scope].path : element.name;
    };
    const std::string_view name = selection.value != kNone ? std::string_view(model.values[selection.value].name)
                                                           : nameOf(hierarchy.elements[selection.element]);
    const bool useTitle = name.empty() && selection.element != kNone;
    QGuiApplication::clipboard()->setText(useTitle ? toQString(elementTitle(hierarchy, selection.element))
                                                   : toQString(name));
}

void ViewCommands::copyImage() {
    const ExportPart part = suggestedPart(*m_view, ExportPart::View);
    ExportOptions options = exportOptionsFor(*m_view, part);
    const QRectF area = options.areaOf(*m_document->diagram());
    const double sharp = std::max(2.0, m_view->devicePixelRatio()) * (part == ExportPart::View ? m_view->zoom() : 1);
    options.scale = std::min(sharp, std::sqrt(kMostCopiedPixels / (area.width() * area.height())));
    m_copying.start([diagram = m_document->diagram(), options](Progress&) { return renderDiagram(*diagram, options); },
                    [](const QImage& image) { QGuiApplication::clipboard()->setImage(image); },
                    [this](const QString& message) { Q_EMIT failed(message); });
}

/// Handles Netron's zoom keys, and returns whether `keys` is one. They are not shortcuts of the window, because in a
/// list they extend the selection.
bool ViewCommands::zoomByKey(QKeyCombination keys) {
    if (keys == (Qt::SHIFT | Qt::Key_Down)) {
        m_zoomOut->trigger();
    } else if (keys == (Qt::SHIFT | Qt::Key_Backspace)) {
        m_actualSize->trigger();
    } else if (keys == (Qt::SHIFT | Qt::Key_Up)) {
        m_zoomIn->trigger();
    } else {
        return false;
    }
    return true;
}

bool ViewCommands::eventFilter(QObject* watched, QEvent* event) {
    if (watched == m_view) {
        return event->type() == QEvent::KeyPress && zoomByKey(static_cast<QKeyEvent*>(event)->keyCombination());
    }
    if (event->type() == QEvent::Wheel && m_preferences.wheelZooms) {
        auto* wheel = static_cast<QWheelEvent*>(event);
        if (!wheel->modifiers().testFlag(Qt::ShiftModifier)) wheel->setModifiers(Qt::ControlModifier);
    }
    if (event->type() == QEvent::MouseButtonRelease) {
        const Qt::MouseButton button = static_cast<QMouseEvent*>(event)->button();
        if (button == Qt::BackButton) m_back->trigger();
        if (button == Qt::ForwardButton) m_forward->trigger();
    }
    return false;
}

} // namespace netlens::ui
