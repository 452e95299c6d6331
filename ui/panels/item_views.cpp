#include "ui/panels/item_views.h"

#include "core/report/csv.h"
#include "ui/picture/theme.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QClipboard>
#include <QKeyEvent>
#include <QMenu>

#include <algorithm>

namespace netlens::ui {
namespace {

class CopyFilter : public QObject {
public:
    CopyFilter(QWidget* widget, std::function<QString()> text, std::function<void(QMenu&)> extend)
        : QObject(widget), m_widget(widget), m_text(std::move(text)), m_extend(std::move(extend)) {
        widget->installEventFilter(this);
    }

    bool eventFilter(QObject*, QEvent* event) override {
        if (event->type() == QEvent::ContextMenu) {
            showMenu(static_cast<QContextMenuEvent*>(event)->globalPos());
        } else if (!isCopyKey(event)) {
            return false;
        }
        if (event->type() == QEvent::KeyPress) copyText(m_text());
        event->accept();
        return true;
    }

private:
    static bool isCopyKey(QEvent* event) {
        return (event->type() == QEvent::KeyPress || event->type() == QEvent::ShortcutOverride) &&
               static_cast<QKeyEvent*>(event)->matches(QKeySequence::Copy);
    }

    void showMenu(QPoint at) {
        auto* menu = new QMenu(m_widget);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->addAction(QCoreApplication::translate("Panels", "&Copy"), QKeySequence::Copy, this,
                        [this] { copyText(m_text()); });
        if (m_extend) m_extend(*menu);
        menu->popup(at);
    }

    QWidget* m_widget;
    std::function<QString()> m_text;
    std::function<void(QMenu&)> m_extend;
};

QString selectedRowsText(const QAbstractItemView& view) {
    const QAbstractItemModel& model = *view.model();
    QItemSelection ranges = view.selectionModel()->selection();
    std::ranges::sort(ranges, {}, &QItemSelectionRange::top);
    std::string text;
    for (const QItemSelectionRange& range : ranges) {
        std::vector<std::string> cells(model.columnCount(range.parent()));
        for (int row = range.top(); row <= range.bottom(); ++row) {
            for (int column = 0; column < std::ssize(cells); ++column)
                cells[column] = model.index(row, column, range.parent()).data().toString().toStdString();
            text += csvLine(cells, '\t');
        }
    }
    return QString::fromStdString(text);
}

} // namespace

void offerCopy(QWidget* widget, std::function<QString()> text, std::function<void(QMenu&)> extend) {
    new CopyFilter(widget, std::move(text), std::move(extend));
}

void offerCopyOfRows(QAbstractItemView* view) {
    offerCopy(view, [view] { return selectedRowsText(*view); });
}

int adjacentRow(int current, int direction, int count) {
    if (current < 0) return direction > 0 ? 0 : count - 1;
    return (current + direction + count) % count;
}

void copyText(const QString& text) {
    if (!text.isEmpty()) QApplication::clipboard()->setText(text);
}

QColor faintColour(const QPalette& palette) {
    return blend(palette.base().color().rgb(), palette.text().color().rgb(), 0.62F);
}

QColor selectionTint(const QPalette& palette) {
    return blend(palette.base().color().rgb(), palette.color(QPalette::Active, QPalette::Highlight).rgb(), 0.25F);
}

} // namespace netlens::ui
