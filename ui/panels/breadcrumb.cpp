#include "ui/panels/breadcrumb.h"

#include "ui/common/plain_text.h"
#include "ui/panels/item_views.h"

#include <QMenu>
#include <QPainter>
#include <QToolButton>

#include <algorithm>

namespace netlens::ui {
namespace {

constexpr int kCrumbGap = 12;

} // namespace

Breadcrumb::Breadcrumb(QWidget* parent) : DocumentPanel(parent), m_overflow(addButton()) {
    setAccessibleName(tr("Path to the selection"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    auto* menu = new QMenu(this);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        menu->clear();
        for (std::size_t step = 0; step < m_firstShown; ++step)
            menu->addAction(withoutMnemonics(titleOf(step)), this, [this, step] { goToStep(step); });
    });
    m_overflow->setText(QStringLiteral("…"));
    m_overflow->setAccessibleName(tr("Outer groups"));
    m_overflow->setMenu(menu);
    m_overflow->setPopupMode(QToolButton::InstantPopup);
    offerCopy(this, [this] {
        QStringList titles;
        for (std::size_t step = 0; step < m_path.size(); ++step) titles << titleOf(step);
        return titles.join(QStringLiteral(" / "));
    });
}

QSize Breadcrumb::sizeHint() const {
    return {200, m_overflow->sizeHint().height()};
}

QToolButton* Breadcrumb::addButton() {
    auto* button = new QToolButton(this);
    button->setAutoRaise(true);
    button->setToolButtonStyle(Qt::ToolButtonTextOnly);
    button->hide();
    return button;
}

QString Breadcrumb::titleOf(std::size_t step) const {
    const std::string title = elementTitle(*hierarchy(), m_path[step]);
    return title.empty() && step == 0 ? tr("Model") : toQString(title);
}

void Breadcrumb::showHierarchy() {
    m_path.clear();
    place();
}

void Breadcrumb::showSelection() {
    m_path.clear();
    const ElementId selected = document()->selectedElement();
    for (ElementId id = selected == kNone ? Hierarchy::kRoot : selected; id != kNone;
         id = hierarchy()->elements[id].parent)
        m_path.push_back(id);
    std::ranges::reverse(m_path);
    for (std::size_t step = 0; step < m_path.size(); ++step) {
        if (step == m_buttons.size()) {
            m_buttons.push_back(addButton());
            setTabOrder(step == 0 ? m_overflow : m_buttons[step - 1], m_buttons[step]);
            connect(m_buttons.back(), &QToolButton::clicked, this, [this, step] { goToStep(step); });
        }
        m_buttons[step]->setText(withoutMnemonics(titleOf(step)));
    }
    place();
}

void Breadcrumb::place() {
    const auto widthOf = [](const QToolButton* button) { return button->sizeHint().width() + kCrumbGap; };
    int needed = -kCrumbGap;
    for (std::size_t step = 0; step < m_path.size(); ++step) needed += widthOf(m_buttons[step]);
    if (needed > width()) needed += widthOf(m_overflow);
    for (m_firstShown = 0; needed > width() && m_firstShown + 1 < m_path.size(); ++m_firstShown)
        needed -= widthOf(m_buttons[m_firstShown]);

    int x = 0;
    const auto put = [&](QToolButton* button, bool shown) {
        button->setVisible(shown);
        if (!shown) return;
        button->setGeometry(x, 0, std::min(button->sizeHint().width(), width() - x), height());
        x += widthOf(button);
    };
    put(m_overflow, m_firstShown > 0);
    for (std::size_t step = 0; step < m_buttons.size(); ++step)
        put(m_buttons[step], step >= m_firstShown && step < m_path.size());
    update();
}

void Breadcrumb::goToStep(std::size_t step) {
    if (step < m_path.size()) document()->goTo({m_path[step]});
}

void Breadcrumb::resizeEvent(QResizeEvent*) {
    place();
}

void Breadcrumb::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setPen(faintColour(palette()));
    for (std::size_t step = std::max<std::size_t>(m_firstShown, 1); step < m_path.size(); ++step) {
        painter.drawText(QRect(m_buttons[step]->x() - kCrumbGap, 0, kCrumbGap, height()), Qt::AlignCenter,
                         QStringLiteral("›"));
    }
}

} // namespace netlens::ui
