// The commands on an open model: folding, following data, options, panels and export.

#include "tests/ui/window/window_fixture.h"
#include "ui/canvas/minimap.h"
#include "ui/panels/breadcrumb.h"
#include "ui/panels/infer_shapes_dialog.h"
#include "ui/tensor/tensor_inspector.h"
#include "ui/tensor/weights_table.h"
#include "ui/window/export_dialog.h"
#include "ui/window/lazy_dock.h"
#include "ui/window/screenshot.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QMenuBar>
#include <QMessageBox>
#include <QToolButton>
#include <QTreeWidget>

#include <filesystem>
#include <set>

namespace netlens::ui {
namespace {

class OpenWindow : public Window {
protected:
    void SetUp() override {
        start();
        openData(kCnn);
    }

    void clickOn(std::string_view name) { click(view().rectOf(element(name)).topLeft() + QPointF(40, 10)); }
    [[nodiscard]] bool inFront(const char* dock) const {
        return shown<LazyDock>(dock) && shown<LazyDock>(dock)->inFront();
    }

    /// Goes through the export dialog, which is open, as far as naming the file.
    void startExport(const std::string& path) {
        QTest::keyClick(shown<ExportDialog>(), Qt::Key_Return);
        pickFile(path);
    }
    std::string exported(const char* name) {
        startExport(folder.path(name));
        EXPECT_TRUE(eventually([this] { return shown<ExportDialog>() == nullptr; })) << banners();
        settle();
        return test::readFile(folder.path(name));
    }
};

TEST_F(OpenWindow, PanelsAreMadeWhenFirstSeenAndTheCanvasGetsMostOfTheWindow) {
    EXPECT_TRUE(inFront("outline") && inFront("minimap") && inFront("model"));
    EXPECT_GT(view().width(), window->width() * 0.55);
    for (const char* id : {"summary", "search", "selection", "signature", "costs", "tensor", "weightsTable", "memory"})
        EXPECT_TRUE(window->findChild<LazyDock*>(QLatin1String(id))->widget()->children().isEmpty()) << id;

    press(Qt::CTRL | Qt::SHIFT | Qt::Key_W);
    EXPECT_TRUE(shown<WeightsTable>()->isAncestorOf(QApplication::focusWidget()));
    press(Qt::Key_F6);
    EXPECT_TRUE(view().hasFocus());
    shown<LazyDock>("minimap")->close();
    choose("resetPanels");
    EXPECT_TRUE(inFront("outline") && inFront("minimap") && inFront("model"));
    EXPECT_EQ(shown<WeightsTable>(), nullptr);
}

TEST_F(OpenWindow, SelectingFillsThePanels) {
    clickOn("conv2d");
    EXPECT_EQ(document().selectedElement(), element("conv2d"));
    EXPECT_TRUE(inFront("selection"));
    EXPECT_TRUE(std::ranges::any_of(shown<Breadcrumb>()->findChildren<QToolButton*>(),
                                    [](const QToolButton* step) { return step->text().contains(u"features"); }));
    EXPECT_EQ(shown<TensorInspector>(), nullptr);

    click(view().rectOf(element("conv2d")).topLeft() + QPointF(20, Card::kHeaderHeight + Card::kRowHeight / 2.0));
    EXPECT_NE(shown<TensorInspector>(), nullptr);
    press(Qt::Key_Escape);
    EXPECT_TRUE(inFront("model"));
}

TEST_F(OpenWindow, FoldsByKeysMenusAndTheContextMenu) {
    press(Qt::CTRL | Qt::Key_Comma);
    EXPECT_FALSE(isOpen("features"));
    press(Qt::ALT | Qt::Key_1);
    EXPECT_TRUE(isOpen("features"));

    const QPoint point = onScreen("relu").toPoint();
    QContextMenuEvent ask(QContextMenuEvent::Mouse, point, view().viewport()->mapToGlobal(point));
    QApplication::sendEvent(view().viewport(), &ask);
    auto* menu = shown<QMenu>("contextMenu");
    ASSERT_NE(menu, nullptr);
    QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(&action("toggleGroup")).center());
    settle();
    EXPECT_FALSE(isOpen("features"));
    press(Qt::CTRL | Qt::Key_Period);
    EXPECT_TRUE(isOpen("features"));
}

TEST_F(OpenWindow, SearchOpensTheGroupsAroundAHit) {
    choose("foldAll");
    press(Qt::CTRL | Qt::Key_F);
    ASSERT_NE(qobject_cast<QLineEdit*>(QApplication::focusWidget()), nullptr);
    QTest::keyClicks(QApplication::focusWidget(), QStringLiteral("op:max_pool"));
    press(Qt::Key_Return);
    EXPECT_TRUE(eventually([this] { return isOpen("features"); }));
    EXPECT_EQ(document().selectedElement(), element("max_pool2d"));
}

TEST_F(OpenWindow, GoesBackAndForwardThroughSelections) {
    EXPECT_FALSE(action("back").isEnabled());
    clickOn("conv2d");
    press(Qt::Key_Down);
    press(Qt::Key_Down);
    ASSERT_EQ(document().selectedElement(), element("relu"));
    choose("simpleView");
    choose("foldAll");
    press(Qt::ALT | Qt::Key_Left);
    EXPECT_EQ(document().selectedElement(), element("batch_norm"));
    EXPECT_TRUE(isOpen("features"));
    QTest::mouseClick(view().viewport(), Qt::BackButton);
    EXPECT_EQ(document().selectedElement(), element("conv2d"));
    press(Qt::ALT | Qt::Key_Right);
    EXPECT_EQ(document().selectedElement(), element("batch_norm"));
    document().select({element("linear")});
    EXPECT_FALSE(action("forward").isEnabled());
}

TEST_F(OpenWindow, TracesAndNarrowsToTheNeighbourhood) {
    EXPECT_FALSE(action("neighbourhood").isEnabled());
    clickOn("conv2d");
    press(Qt::CTRL | Qt::Key_T);
    EXPECT_NE(view().paintOptions().trace, nullptr);
    const std::size_t all = hierarchy().elements.size();
    press(Qt::CTRL | Qt::Key_N);
    EXPECT_EQ(hierarchy().filter.only.size(), 3U);
    EXPECT_THAT(banners(), testing::HasSubstr("neighbourhood"));
    press(Qt::CTRL | Qt::Key_N);
    EXPECT_EQ(hierarchy().elements.size(), all);
    EXPECT_EQ(banners(), "");
}

TEST_F(OpenWindow, ViewOptionsKeepThePlaceAndHoldForEveryTab) {
    clickOn("relu");
    const QPointF before = onScreen("relu");
    for (const Qt::Key key : {Qt::Key_D, Qt::Key_I, Qt::Key_U, Qt::Key_H, Qt::Key_B, Qt::Key_K}) {
        press(Qt::CTRL | key);
        EXPECT_LT((onScreen("relu") - before).manhattanLength(), 8) << char(key);
    }
    const DiagramStyle wanted{true, false, true, false, Direction::LeftToRight};
    EXPECT_EQ(view().diagram()->style, wanted);
    EXPECT_TRUE(hierarchy().filter.simple);

    openData(kTwoModels);
    EXPECT_EQ(view().diagram()->style, wanted);
    press(Qt::CTRL | Qt::Key_K);
    choose("previousTab");
    EXPECT_FALSE(view().diagram()->sideways());

    choose("darkColours");
    EXPECT_TRUE(view().paintOptions().theme->dark);
    choose("systemColours");
    EXPECT_FALSE(view().paintOptions().theme->dark);
}

TEST_F(OpenWindow, ZoomsByKeysAndWheelAndSaysHowFar) {
    press(Qt::SHIFT | Qt::Key_Up);
    EXPECT_EQ(shown<QToolButton>("zoom")->text().toStdString(), "125%");
    press(Qt::SHIFT | Qt::Key_Backspace);
    press(Qt::CTRL | Qt::Key_Minus);
    EXPECT_EQ(shown<QToolButton>("zoom")->text().toStdString(), "80%");
    choose("fit");
    EXPECT_TRUE(view().visibleArea().contains(view().content()));

    const auto zoomAfterWheel = [this] {
        choose("actualSize");
        QWheelEvent wheel({100, 100}, {}, {}, {0, 120}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(view().viewport(), &wheel);
        return view().zoom();
    };
    EXPECT_EQ(zoomAfterWheel(), 1);
    press(Qt::CTRL | Qt::Key_M);
    EXPECT_GT(zoomAfterWheel(), 1);

    const QRectF before = view().visibleArea();
    QTest::mouseClick(shown<Minimap>(), Qt::LeftButton, {},
                      {shown<Minimap>()->width() / 2, shown<Minimap>()->height() - 20});
    EXPECT_GT(view().visibleArea().y(), before.y());
}

TEST_F(OpenWindow, CopiesANameAndAPicture) {
    clickOn("relu");
    press(Qt::CTRL | Qt::Key_C);
    EXPECT_EQ(QApplication::clipboard()->text().toStdString(), "relu");
    document().select({element("features")});
    press(Qt::CTRL | Qt::SHIFT | Qt::Key_C);
    ASSERT_TRUE(eventually([] { return !QApplication::clipboard()->image().isNull(); }));
    EXPECT_NEAR(QApplication::clipboard()->image().height(), 2 * view().rectOf(element("features")).height(), 100);
}

TEST_F(OpenWindow, ExportsInEveryFormat) {
    for (const auto& [name, start] : {std::pair("a.svg", "<svg"),
                                      {"a.png", "PNG"},
                                      {"a.pdf", "%PDF"},
                                      {"a.dot", "digraph"},
                                      {"a.json", "\"nodes\""}}) {
        press(Qt::CTRL | Qt::SHIFT | Qt::Key_E);
        EXPECT_THAT(exported(name).substr(0, 200), testing::HasSubstr(start));
    }
}

TEST_F(OpenWindow, ExportsTheSelectionOrTheViewWithScaleAndBackground) {
    document().select({element("features")});
    choose("exportSvg");
    EXPECT_THAT(exported("part.svg"),
                testing::AllOf(testing::HasSubstr("batch_norm"), testing::Not(testing::HasSubstr("flatten"))));

    choose("export");
    shown<QComboBox>("part")->setCurrentIndex(1);
    shown<QComboBox>("background")->setCurrentIndex(2);
    shown<QDoubleSpinBox>("scale")->setValue(0.5);
    const QImage picture = QImage::fromData(QByteArray::fromStdString(exported("view.png")));
    EXPECT_NEAR(picture.width(), view().viewport()->width() / 2.0, 1);
    EXPECT_EQ(picture.pixelColor(0, 0).alpha(), 0);
}

TEST_F(OpenWindow, AnExportThatFailsSaysWhyAndOneThatIsCancelledLeavesNothing) {
    choose("export");
    std::filesystem::create_symlink(folder.path("no/such/folder"), folder.path("lost.png"));
    startExport(folder.path("lost.png"));
    ASSERT_TRUE(eventually([this] { return !banners().empty(); }));
    EXPECT_THAT(banners(), testing::HasSubstr("lost.png"));

    const std::weak_ptr<const Diagram> diagram = view().diagram();
    shown<QDoubleSpinBox>("scale")->setValue(16);
    startExport(folder.path("large.png"));
    QTest::keyClick(shown<ExportDialog>(), Qt::Key_Escape);
    choose("close");
    // The export holds the diagram until it has stopped.
    ASSERT_TRUE(eventually([&] { return diagram.expired(); }));
    EXPECT_FALSE(std::filesystem::exists(folder.path("large.png")));
}

TEST_F(OpenWindow, OpensItsDialogs) {
    press(Qt::Key_F1);
    const QList<QTreeWidgetItem*> rows = shown<QDialog>()->findChild<QTreeWidget*>()->findItems(
        QStringLiteral("Ctrl+K"), Qt::MatchExactly | Qt::MatchRecursive, 1);
    ASSERT_EQ(rows.size(), 1);
    EXPECT_EQ(rows.front()->text(0).toStdString(), "Left to Right");
    shown<QDialog>()->reject();
    choose("about");
    EXPECT_TRUE(shown<QMessageBox>()->text().contains(u"netlens"));
    shown<QDialog>()->reject();
    choose("inferShapes");
    EXPECT_NE(shown<InferShapesDialog>(), nullptr);
}

TEST_F(OpenWindow, NoKeyMeansTwoThingsAndEveryControlHasAName) {
    std::set<QKeySequence> taken;
    for (const QAction* each : window->findChildren<QAction*>()) {
        for (const QKeySequence& keys : each->shortcuts())
            EXPECT_TRUE(taken.insert(keys).second) << keys.toString().toStdString();
    }
    for (const QWidget* widget : window->findChildren<QWidget*>()) {
        if (!widget->isVisible() || (widget->focusPolicy() & Qt::TabFocus) == 0 || widget->focusProxy()) continue;
        const bool named = !widget->accessibleName().isEmpty() || !widget->property("text").toString().isEmpty();
        // A dock's tab bar is Qt's, and its tabs have the names.
        EXPECT_TRUE(named || widget->inherits("QTabBar")) << widget->metaObject()->className();
    }
}

TEST_F(Window, AScreenshotShowsWhatIsNotPaintedYet) {
    open(test::dataPath("export/cnn_torch2.14.pt2"));
    const auto screenshot = [&] {
        saveScreenshot(*window, folder.path("a.png"));
        return QImage(QString::fromStdString(folder.path("a.png")));
    };
    const QImage before = screenshot();
    view().setZoom(2);
    const QImage after = screenshot();
    EXPECT_NE(after, before);
    QImage painted = window->grab().toImage().convertToFormat(after.format());
    painted.setDevicePixelRatio(1);
    EXPECT_EQ(after, painted);
}

} // namespace
} // namespace netlens::ui
