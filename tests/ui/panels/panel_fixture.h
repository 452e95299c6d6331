#pragma once

#include "tests/support/files.h"
#include "tests/support/layered_model.h"
#include "tests/support/queries.h"
#include "ui/document/document.h"

#include <QAbstractItemModelTester>
#include <QAbstractItemView>
#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QTest>

#include <gmock/gmock.h>

namespace netlens::ui {

/// A document for panels to observe.
class PanelFixture : public testing::Test {
protected:
    static void show(Document& target, std::shared_ptr<const Model> model, Expansion expansion = 0) {
        Progress progress;
        const GraphId graph = mainGraphOf(*model);
        target.setDiagram(arrange({.model = std::move(model), .graph = graph, .expansion = expansion}, progress));
    }

    /// Shows the panel at a dock's size, and has its item models checked at every change.
    template <typename Panel>
    void dock(Panel& panel) {
        for (const auto* items : panel.template findChildren<QAbstractItemView*>())
            new QAbstractItemModelTester(items->model(), QAbstractItemModelTester::FailureReportingMode::Fatal, &panel);
        panel.setDocument(&document);
        panel.resize(340, 800);
        panel.show();
    }

    template <typename Test>
    static bool eventually(Test test) {
        return QTest::qWaitFor(test, 30'000);
    }
    void settle() {
        ASSERT_TRUE(eventually([&] { return !document.layoutTask().running(); }));
    }

    [[nodiscard]] const Hierarchy& hierarchy() const { return *document.hierarchy(); }
    [[nodiscard]] ElementId element(std::string_view name) const { return test::elementNamed(hierarchy(), name); }
    [[nodiscard]] ValueId value(std::string_view name) const { return test::valueNamed(*hierarchy().model, name); }

    static std::string copyFrom(QWidget* widget) {
        QApplication::clipboard()->clear();
        QTest::keySequence(widget, QKeySequence::Copy);
        return QApplication::clipboard()->text().toStdString();
    }
    static bool comesToSay(const QWidget& panel, const char* words) {
        return eventually([&] {
            return std::ranges::any_of(panel.findChildren<QLabel*>(), [&](const QLabel* label) {
                return label->isVisible() && label->text().contains(QString::fromUtf8(words));
            });
        });
    }
    /// The first row, at any depth, whose text starts so.
    static QModelIndex rowOf(const QAbstractItemView& items, const char* start) {
        const QAbstractItemModel& model = *items.model();
        return model
            .match(model.index(0, 0), Qt::DisplayRole, QString::fromUtf8(start), 1,
                   Qt::MatchStartsWith | Qt::MatchRecursive)
            .value(0);
    }
    static void click(QAbstractItemView& items, const QModelIndex& row) {
        items.scrollTo(row);
        QTest::mouseClick(items.viewport(), Qt::LeftButton, {}, items.visualRect(row).center());
    }

    Document document;
};

} // namespace netlens::ui
