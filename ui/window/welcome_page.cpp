#include "ui/window/welcome_page.h"

#include "ui/common/plain_text.h"
#include "ui/window/appearance.h"
#include "ui/window/icons.h"

#include <QDir>
#include <QLabel>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>
#include <QStyledItemDelegate>
#include <QVBoxLayout>

namespace netlens::ui {
namespace {

constexpr int kWelcomeWidth = 560;
constexpr int kPathRole = Qt::UserRole;
constexpr int kFolderRole = Qt::UserRole + 1;

/// A file's name, and its folder in a fainter colour at the right.
class RecentFileDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        const QRect room =
            option.rect.adjusted(option.fontMetrics.horizontalAdvance(index.data().toString()) + 32, 0, -6, 0);
        painter->setPen(option.palette.color(
            option.state.testFlag(QStyle::State_Selected) ? QPalette::HighlightedText : QPalette::PlaceholderText));
        painter->drawText(
            room, Qt::AlignRight | Qt::AlignVCenter,
            option.fontMetrics.elidedText(index.data(kFolderRole).toString(), Qt::ElideMiddle, room.width()));
    }

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return {0, option.fontMetrics.height() + 12};
    }
};

QLabel* faintLabel(const QString& text) {
    QLabel* label = plainLabel(text);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

} // namespace

WelcomePage::WelcomePage(const QStringList& formats)
    : m_target(makeTarget(formats)), m_recentTitle(faintLabel(tr("Recent files"))), m_recent(new QListWidget) {
    m_recentTitle->setIndent(3);
    m_recent->setAccessibleName(m_recentTitle->text());
    m_recent->setItemDelegate(new RecentFileDelegate(m_recent));
    m_recent->viewport()->setAutoFillBackground(false);
    m_recent->viewport()->setCursor(Qt::PointingHandCursor);
    m_recent->setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContents);
    m_recent->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    const auto choose = [this](const QListWidgetItem* item) { Q_EMIT fileChosen(item->data(kPathRole).toString()); };
    connect(m_recent, &QListWidget::itemClicked, this, choose);
    connect(m_recent, &QListWidget::itemActivated, this, choose);

    auto* layout = new QVBoxLayout(this);
    layout->addStretch(2);
    for (QWidget* part : std::initializer_list<QWidget*>{m_target, m_recentTitle, m_recent}) {
        part->setFixedWidth(kWelcomeWidth);
        layout->addWidget(part, 0, Qt::AlignHCenter);
    }
    layout->insertSpacing(2, 20);
    layout->addStretch(3);
}

QWidget* WelcomePage::makeTarget(const QStringList& formats) {
    auto* icon = new QLabel;
    icon->setPixmap(applicationIcon().pixmap({72, 72}, devicePixelRatio()));
    QLabel* title = plainLabel(tr("Drop model files here"));
    QFont large = font();
    large.setPointSizeF(large.pointSizeF() * 1.7);
    title->setFont(large);
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    for (const auto& [text, request] : {std::pair(tr("Open a File…"), &WelcomePage::browseRequested),
                                        {tr("Try the Sample"), &WelcomePage::sampleRequested}}) {
        auto* button = new QPushButton(text);
        button->setAutoDefault(true);
        button->setMinimumSize(150, 32);
        connect(button, &QPushButton::clicked, this, request);
        buttons->addWidget(button);
        if (focusProxy() == nullptr) setFocusProxy(button);
    }
    buttons->addStretch();

    auto* target = new QWidget;
    auto* layout = new QVBoxLayout(target);
    layout->setContentsMargins(40, 44, 40, 40);
    layout->setSpacing(14);
    for (QLabel* label : {icon, title, faintLabel(formats.join(QStringLiteral(" · ")))}) {
        label->setAlignment(Qt::AlignCenter);
        layout->addWidget(label);
    }
    layout->addSpacing(4);
    layout->addLayout(buttons);
    target->setMinimumHeight(layout->totalHeightForWidth(kWelcomeWidth));
    return target;
}

void WelcomePage::setRecentFiles(const QStringList& paths) {
    m_recent->clear();
    for (const QString& path : paths) {
        const QFileInfo file(path);
        QString folder = file.path();
        if ((folder + u'/').startsWith(QDir::homePath() + u'/')) folder.replace(0, QDir::homePath().size(), u'~');
        auto* item = new QListWidgetItem(toQString(toPath(file.fileName())), m_recent);
        item->setData(kPathRole, path);
        item->setData(kFolderRole, toQString(toPath(folder)));
    }
    m_recentTitle->setVisible(!paths.isEmpty());
    m_recent->setVisible(!paths.isEmpty());
    m_recent->updateGeometry();
}

void WelcomePage::setDropping(bool dropping) {
    m_dropping = dropping;
    update();
}

void WelcomePage::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(m_dropping ? palette().link() : palette().mid(), 1.5, Qt::DashLine));
    painter.setBrush(m_dropping ? softHighlight(palette()) : palette().base().color());
    painter.drawRoundedRect(m_target->geometry(), 14, 14);
}

} // namespace netlens::ui
