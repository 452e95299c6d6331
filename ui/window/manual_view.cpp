#include "ui/window/manual_view.h"

#include "ui/window/bundled_files.h"

#include <QDesktopServices>
#include <QDirIterator>
#include <QHBoxLayout>
#include <QListWidget>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace netlens::ui {
namespace {

constexpr int kWidestPicture = 660;

/// As GitHub names a heading in a link.
QString anchorOf(const QString& heading) {
    static const QRegularExpression kDropped(QStringLiteral("[^\\w\\- ]"));
    return heading.toLower().remove(kDropped).replace(u' ', u'-');
}

class ManualBrowser : public QTextBrowser {
public:
    ManualBrowser() {
        setOpenLinks(false);
        document()->setDocumentMargin(16);
        connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
            if (link.scheme() == u"https") QDesktopServices::openUrl(link);
            const QUrl target = source().resolved(link);
            if (link.isRelative() && target.path().endsWith(u".md") && QFile::exists(u':' + target.path()))
                setSource(target);
        });
    }

protected:
    void doSetSource(const QUrl& url, QTextDocument::ResourceType type) override {
        QTextBrowser::doSetSource(url, type);
        int anchor = 0;
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            restyle(block);
            if (block.blockFormat().headingLevel() > 0 && anchorOf(block.text()) == url.fragment())
                anchor = block.position();
        }
        for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
            if (auto* table = qobject_cast<QTextTable*>(frame)) restyle(*table);
        }
        QTextCursor cursor(document());
        cursor.setPosition(anchor);
        if (anchor > 0) verticalScrollBar()->setValue(verticalScrollBar()->value() + cursorRect(cursor).top());
    }

    QVariant loadResource(int type, const QUrl& name) override {
        QVariant content = QTextBrowser::loadResource(type, name);
        if (type != QTextDocument::ImageResource) return content;
        QImage picture = QImage::fromData(content.toByteArray());
        const int most = qRound(kWidestPicture * devicePixelRatio());
        if (picture.width() > most) picture = picture.scaledToWidth(most, Qt::SmoothTransformation);
        picture.setDevicePixelRatio(std::max(1.0, picture.width() / double{kWidestPicture}));
        return picture;
    }

private:
    static void restyle(const QTextBlock& block) {
        QTextBlockFormat format = block.blockFormat();
        if (format.headingLevel() == 0) return;
        format.setTopMargin(16);
        format.setBottomMargin(6);
        QTextCursor(block).setBlockFormat(format);
    }

    void restyle(QTextTable& table) const {
        QTextTableFormat format = table.format();
        format.setBorderBrush(palette().mid());
        format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
        format.setBorderCollapse(true);
        format.setCellPadding(4);
        format.setTopMargin(6);
        format.setBottomMargin(6);
        table.setFormat(format);
    }
};

/// The first heading of each page, the guide first and the formats last.
void listPages(QListWidget& list) {
    QStringList paths;
    for (QDirIterator pages(QStringLiteral(":/docs"), {QStringLiteral("*.md")}, QDir::Files,
                            QDirIterator::Subdirectories);
         pages.hasNext();)
        paths << pages.next();
    std::ranges::sort(
        paths, {}, [](const QString& path) { return std::tuple(path != u":/docs/guide.md", path.count(u'/'), path); });
    for (const QString& path : paths) {
        QFile page(path);
        if (!page.open(QIODevice::ReadOnly)) continue;
        auto* item = new QListWidgetItem(QString::fromUtf8(page.readLine()).section(u' ', 1).trimmed(), &list);
        item->setData(Qt::UserRole, QUrl(QStringLiteral("qrc") + path));
    }
}

} // namespace

ManualView::ManualView(const QString& page) {
    registerBundledFiles();
    auto* contents = new QListWidget;
    contents->setAccessibleName(tr("Pages"));
    contents->setFixedWidth(220);
    contents->setWordWrap(true);
    contents->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    listPages(*contents);
    auto* browser = new ManualBrowser;
    browser->setAccessibleName(tr("Manual"));
    connect(contents, &QListWidget::currentItemChanged, browser, [browser](const QListWidgetItem* item) {
        if (item != nullptr) browser->setSource(item->data(Qt::UserRole).toUrl());
    });
    connect(browser, &QTextBrowser::sourceChanged, contents, [contents](const QUrl& url) {
        const QSignalBlocker blocker(contents);
        for (int row = 0; row < contents->count(); ++row) {
            if (contents->item(row)->data(Qt::UserRole).toUrl().path() == url.path()) contents->setCurrentRow(row);
        }
    });
    browser->setSource(QUrl(QStringLiteral("qrc:/docs/") + page));
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(contents);
    layout->addWidget(browser, 1);
}

} // namespace netlens::ui
