#include "ui/window/icons.h"

#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QPixmapCache>
#include <QSvgRenderer>

// The macro only works outside a namespace.
static void registerIcons() {
    Q_INIT_RESOURCE(icons);
}

namespace netlens::ui {
namespace {

class SvgIconEngine : public QIconEngine {
public:
    SvgIconEngine(const char* name, bool tinted) : m_name(name), m_tinted(tinted) {}

    [[nodiscard]] QIconEngine* clone() const override { return new SvgIconEngine(m_name, m_tinted); }
    QList<QSize> availableSizes(QIcon::Mode /*mode*/, QIcon::State /*state*/) override { return {{64, 64}}; }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QColor tint = QGuiApplication::palette().color(
            mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active, QPalette::WindowText);
        const QString file = QStringLiteral(":/icons/%1.svg").arg(QLatin1String(m_name));
        const QString key = file + tint.name() + QString::number(size.width());
        QPixmap picture;
        if (size.isEmpty() || QPixmapCache::find(key, &picture)) return picture;

        registerIcons();
        picture = QPixmap(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        QSvgRenderer(file).render(&painter);
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        if (m_tinted) painter.fillRect(picture.rect(), tint);
        painter.end();
        QPixmapCache::insert(key, picture);
        return picture;
    }

private:
    const char* m_name;
    bool m_tinted;
};

} // namespace

QIcon tintedIcon(const char* name) {
    return QIcon(new SvgIconEngine(name, true));
}

QIcon applicationIcon() {
    return QIcon(new SvgIconEngine("netlens", false));
}

} // namespace netlens::ui
