#pragma once

#include "tests/support/files.h"
#include "tests/support/layered_model.h"
#include "tests/support/queries.h"
#include "tests/ui/common/waiting.h"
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

    void settle() {
        ASSERT_TRUE(eventually([&] { return !document.layoutTask().running(); }));
    }

    [[nodiscard]] const Hierarchy& hierarchy() const { return *document.hierarchy(); }
    [[nodiscard]] ElementId element(std::string_view name) const { return test::elementNamed(hierarchy(), name); }
    [[nodiscard]] ValueId value(std::string_view name) const { return test::valueNamed(*hierarchy().model, name); }
    /// A selection of each element and of each value.
    [[nodiscard]] std::vector<Selection> allSelections() const {
        std::vector<Selection> all;
        for (ElementId id = 0; id < hierarchy().elements.size(); ++id) all.push_back({id});
        for (ValueId id = 0; id < hierarchy().model->values.size(); ++id) all.push_back({kNone, id});
        return all;
    }

    static std::string copyFrom(QWidget* widget) {
        QApplication::clipboard()->clear();
        QTest::keySequence(widget, QKeySequence::Copy);
        return QApplication::clipboard()->text().toStdString();
    }
    /// The first row, at any depth, whose text starts with `start` in any case. Invalid if there is none.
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
