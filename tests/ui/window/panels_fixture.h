#pragma once

#include "tests/ui/window/window_fixture.h"
#include "ui/base/background_task.h"
#include "ui/panels/properties/property_tree.h"
#include "ui/window/lazy_dock.h"

#include <QAbstractButton>

namespace netlens::ui {

/// The window on a small screen, with ways to reach the rows of its panels.
class SmallWindow : public Window {
protected:
    static constexpr const char* kCompiled = "om/ge_proto_compiled.txt";

    void SetUp() override {
        start();
        window->resize(1366, 768);
    }

    void waitForPanels() {
        ASSERT_TRUE(eventually([] { return !BackgroundTask::anyRunning(); }));
        settle();
    }

    /// Brings a dock to the front, and gives its first visible widget of this type. Throws if there is none.
    template <typename Widget>
    [[nodiscard]] Widget& partOf(const char* dock) {
        auto* found = window->findChild<LazyDock*>(QLatin1String(dock));
        found->bringToFront();
        waitForPanels();
        for (QWidget* part : found->widget()->findChildren<QWidget*>()) {
            if (auto* wanted = dynamic_cast<Widget*>(part); wanted != nullptr && part->isVisible()) return *wanted;
        }
        throw std::runtime_error(std::string("no such part in ") + dock);
    }

    /// The first row, at any depth, whose text starts with `start`. Throws if there is none.
    [[nodiscard]] static QModelIndex rowOf(const QAbstractItemView& items, const char* start) {
        const QAbstractItemModel& model = *items.model();
        const QModelIndexList rows = model.match(model.index(0, 0), Qt::DisplayRole, QString::fromUtf8(start), 1,
                                                 Qt::MatchStartsWith | Qt::MatchCaseSensitive | Qt::MatchRecursive);
        if (rows.isEmpty()) throw std::runtime_error(std::string("no row ") + start);
        return rows.front();
    }

    void clickRow(QAbstractItemView& items, const char* start) {
        const QModelIndex row = rowOf(items, start);
        items.scrollTo(row);
        const auto* tree = qobject_cast<PropertyTree*>(&items);
        QTest::mouseClick(items.viewport(), Qt::LeftButton, {},
                          (tree != nullptr ? tree->valueRect(row) : items.visualRect(row)).center());
        waitForPanels();
    }

    void clickButton(const char* text) {
        const QList<QAbstractButton*> buttons = window->findChildren<QAbstractButton*>();
        const auto found = std::ranges::find_if(buttons, [&](const QAbstractButton* button) {
            return button->isVisible() && button->text() == QString::fromUtf8(text);
        });
        ASSERT_NE(found, buttons.end()) << text;
        QTest::mouseClick(*found, Qt::LeftButton);
        waitForPanels();
    }

    [[nodiscard]] std::string selectedNode() const {
        const ElementId selected = document().selectedElement();
        const NodeId node = selected != kNone ? hierarchy().elements[selected].node : kNone;
        return node != kNone ? std::string(hierarchy().model->nodes[node].name) : std::string();
    }
};

} // namespace netlens::ui
