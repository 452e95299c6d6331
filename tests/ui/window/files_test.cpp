// Opening, closing and reloading files.

#include "core/io/registry.h"
#include "tests/support/single_format.h"
#include "tests/ui/window/window_fixture.h"
#include "ui/window/lazy_dock.h"
#include "ui/window/tab.h"
#include "ui/window/welcome_page.h"

#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QListWidget>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QThread>
#include <QToolButton>

#include <filesystem>

namespace netlens::ui {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// How many reads of an "endless" toy file are running.
std::atomic<int> endlessReads = 0;

/// Reads files that start with "toy". The words "notice", "warning" and "graph" each add that to the model, and
/// "endless" makes the read last until it is cancelled.
class ToyFormat : public Format {
public:
    [[nodiscard]] Match match(const Source& source) const override {
        return source.hasAt(0, "toy") ? Match::Certain : Match::No;
    }

    void read(const Source& source, LoadContext& context, ModelBuilder& builder) const override {
        const auto says = [&](const char* word) { return source.head().find(word) != std::string_view::npos; };
        if (says("endless")) {
            ++endlessReads;
            while (!context.progress().cancelled()) QThread::msleep(1);
            --endlessReads;
            context.progress().checkCancelled();
        }
        if (says("notice")) builder.setNotice("A <b>notice</b>.");
        if (says("warning")) builder.warn("A part is missing.");
        if (says("graph")) builder.addGraph("main");
    }
};

const FormatRegistry& toyFormats() {
    return test::registryWithOnly<ToyFormat>();
}

TEST_F(Window, TheDocksLeaveRoomForTheDiagramOnASmallScreen) {
    window->resize(740, 600);
    openData(kCnn);
    EXPECT_EQ(window->width(), 740);
    EXPECT_GE(view().width(), 360);
}

TEST_F(Window, OpensFromTheFileDialogAndReturnsToTheWelcomePage) {
    ASSERT_NE(shown<WelcomePage>(), nullptr);
    EXPECT_FALSE(action("export").isEnabled());
    press(Qt::CTRL | Qt::Key_O);
    EXPECT_THAT(shown<QFileDialog>()->nameFilters().front().toStdString(),
                AllOf(HasSubstr("*.pt2"), HasSubstr("*.om")));
    pickFile(test::dataPath(kCnn));
    settle();
    EXPECT_EQ(shown<WelcomePage>(), nullptr);
    EXPECT_THAT(window->windowTitle().toStdString(), HasSubstr("cnn_torch2.14.pt2"));
    EXPECT_TRUE(view().hasFocus());
    EXPECT_TRUE(view().visibleArea().contains(view().rectOf(element("conv2d"))));

    press(Qt::CTRL | Qt::Key_W);
    auto* recent = shown<QListWidget>();
    ASSERT_NE(recent, nullptr);
    QTest::mouseClick(recent->viewport(), Qt::LeftButton, {}, recent->visualItemRect(recent->item(0)).center());
    settle();
    EXPECT_EQ(window->currentTab()->title().toStdString(), "cnn_torch2.14.pt2");
}

TEST_F(Window, DroppedFilesOpenATabEachAndARefusedOneSaysWhy) {
    QMimeData dropped;
    QList<QUrl> urls{QUrl(QStringLiteral("about:blank"))};
    for (const std::string& path : {test::dataPath(kCnn), test::dataPath(kTwoModels), folder.write("<b>模型.pt", "")})
        urls.append(QUrl::fromLocalFile(QString::fromStdString(path)));
    dropped.setUrls(urls);
    // Qt 6.4 has only this constructor.
    QT_IGNORE_DEPRECATIONS(QDragEnterEvent enter(QPoint(600, 400), Qt::MoveAction | Qt::CopyAction, &dropped,
                                                 Qt::LeftButton, Qt::ShiftModifier);)
    QDropEvent drop({600, 400}, Qt::MoveAction | Qt::CopyAction, &dropped, Qt::LeftButton, Qt::ShiftModifier);
    QCoreApplication::sendEvent(window.get(), &enter);
    QCoreApplication::sendEvent(window.get(), &drop);
    settle();
    EXPECT_EQ(drop.dropAction(), Qt::CopyAction);
    ASSERT_EQ(tabs().count(), 2);
    EXPECT_THAT(banners(), AllOf(HasSubstr("<b>模型.pt"), HasSubstr("The file is empty")));

    EXPECT_EQ(tabs().currentIndex(), 1);
    press(Qt::CTRL | Qt::Key_PageDown);
    EXPECT_EQ(tabs().currentIndex(), 0);
    openData(kTwoModels);
    EXPECT_EQ(tabs().currentIndex(), 1);
    EXPECT_EQ(tabs().count(), 2);
}

TEST_F(Window, CancelStopsTheLoadAndKeepsWhatWasOpen) {
    start(toyFormats());
    open(folder.write("first.toy", "toy graph"));
    window->open(QString::fromStdString(folder.write("second.toy", "toy endless")));
    ASSERT_TRUE(eventually([this] { return endlessReads == 1 && shown<QPushButton>() != nullptr; }));
    QTest::mouseClick(shown<QPushButton>(), Qt::LeftButton);
    EXPECT_TRUE(eventually([] { return endlessReads == 0; }));
    EXPECT_EQ(tabs().count(), 1);
    EXPECT_EQ(window->currentTab()->title().toStdString(), "first.toy");
    EXPECT_EQ(banners(), "");

    window->open(QString::fromStdString(folder.path("second.toy")));
    ASSERT_TRUE(eventually([] { return endlessReads == 1; }));
    window.reset();
    EXPECT_TRUE(eventually([] { return endlessReads == 0; }));
}

TEST_F(Window, ACancelledReloadSaysThatTheViewIsOutOfDate) {
    start(toyFormats());
    open(folder.write("a.toy", "toy graph"));
    folder.write("a.toy", "toy endless");
    ASSERT_TRUE(eventually([this] { return endlessReads == 1 && shown<QPushButton>() != nullptr; }));
    QTest::mouseClick(shown<QPushButton>(), Qt::LeftButton);
    EXPECT_THAT(banners(), HasSubstr("earlier version"));
    EXPECT_TRUE(eventually([] { return endlessReads == 0; }));
}

TEST_F(Window, TellsApartNamesThatAreNotUtf8) {
    if (test::kNotUtf8.empty()) GTEST_SKIP() << "this system has no such names";
    start(toyFormats());
    const std::string first = folder.write("\xfe.toy", "toy graph");
    for (const std::string& path : {first, folder.write("\xff.toy", "toy graph"), folder.path("./\xfe.toy")}) {
        window->openPath(path);
        settle();
    }
    EXPECT_EQ(tabs().count(), 2);
    EXPECT_EQ(window->currentTab()->path(), first);
    EXPECT_EQ(window->findChild<QAction*>(QStringLiteral("recent")), nullptr);
}

TEST_F(Window, NamesComparedFilesFromWhereTheirPathsPart) {
    start(toyFormats());
    window->compareFiles({std::filesystem::relative(folder.write("run1/a.toy", "toy graph"))},
                         {folder.write("run2/a.toy", "toy graph")});
    settle();
    EXPECT_EQ(window->currentTab()->title().toStdString(), "run1/a.toy ↔ run2/a.toy");
}

TEST_F(Window, SaysWhatAModelLacks) {
    start(toyFormats());
    open(folder.write("a.toy", "toy notice warning"));
    EXPECT_THAT(shown<QLabel>("message")->text().toStdString(), HasSubstr("no graph"));
    EXPECT_EQ(banners(), "A <b>notice</b>.");
    EXPECT_THAT(shown<QToolButton>("warnings")->text().toStdString(), HasSubstr("1"));
    shown<QToolButton>("warnings")->click();
    EXPECT_EQ(shown<QPlainTextEdit>()->toPlainText().toStdString(), "A part is missing.");
    shown<QDialog>()->reject();
    EXPECT_TRUE(document().model()->graphs.empty());
    for (LazyDock* dock : window->findChildren<LazyDock*>()) dock->bringToFront();
    for (const char* id : {"unfoldAll", "fit", "names", "copyImage", "reload", "inferShapes"}) choose(id);
    shown<QDialog>()->reject();
    EXPECT_EQ(banners(), "A <b>notice</b>.");

    open(folder.write("b.toy", "toy graph"));
    EXPECT_THAT(shown<QLabel>("message")->text().toStdString(), HasSubstr("empty"));
    EXPECT_EQ(shown<QToolButton>("warnings"), nullptr);
    for (const char* id : {"unfoldAll", "fit", "trace", "names", "simpleView", "copyImage", "reload"}) choose(id);
    EXPECT_EQ(banners(), "");
}

TEST_F(Window, AClosedTabsModelIsFreed) {
    openData(kCnn);
    document().select({element("conv2d")});
    for (LazyDock* dock : window->findChildren<LazyDock*>()) dock->bringToFront();
    const std::weak_ptr<const Model> model = hierarchy().model;
    choose("close");
    EXPECT_TRUE(eventually([&] { return model.expired(); }));
}

TEST_F(Window, ReloadsOnceTheFileIsWholeAndKeepsPlaceAndFolds) {
    const std::string next = test::readData("export/cnn_torch2.8.pt2");
    const std::string path = folder.write("model.pt2", test::readData(kCnn));
    open(path);
    document().setOpen(element("features"), false);
    settle();
    document().select({element("linear")});
    view().hold(view().rectOf(element("linear")).center(), {300, 300}, 1.5);
    std::shared_ptr<const Model> old = hierarchy().model;

    folder.write("model.pt2", next.substr(0, next.size() / 2));
    ASSERT_TRUE(eventually([this] { return !banners().empty(); }));
    EXPECT_EQ(hierarchy().model, old);

    folder.write("model.pt2", next);
    ASSERT_TRUE(eventually([&] { return hierarchy().model != old; }));
    EXPECT_EQ(banners(), "");
    old = hierarchy().model;
    std::filesystem::rename(folder.write("new", test::readData(kCnn)), path);
    ASSERT_TRUE(eventually([&] { return hierarchy().model != old; }));
    EXPECT_FALSE(isOpen("features"));
    EXPECT_EQ(document().selectedElement(), element("linear"));
    EXPECT_EQ(view().zoom(), 1.5);
    EXPECT_LT((onScreen("linear") - QPointF(300, 300)).manhattanLength(), 4);
}

TEST_F(Window, AShorterFileWithNewWarningsWaitsForTheUser) {
    start(toyFormats());
    open(folder.write("a.toy", "toy graph, and all of the rest"));
    folder.write("a.toy", "toy graph warning");
    ASSERT_TRUE(eventually([this] { return !banners().empty(); }));
    EXPECT_TRUE(hierarchy().model->warnings.empty());
    press(Qt::Key_F5);
    EXPECT_EQ(hierarchy().model->warnings.size(), 1U);
    EXPECT_EQ(banners(), "");
}

TEST_F(Window, ChoosesAGraphAndKeepsItThroughAReload) {
    openData(kTwoModels);
    auto* chooser = shown<QComboBox>();
    ASSERT_EQ(chooser->count(), 2);
    QTest::keyClick(chooser, Qt::Key_Down);
    settle();
    EXPECT_EQ(hierarchy().graph, hierarchy().model->roots[1]);
    choose("reload");
    EXPECT_EQ(hierarchy().graph, hierarchy().model->roots[1]);
    choose("back");
    EXPECT_EQ(hierarchy().graph, hierarchy().model->roots[0]);
    EXPECT_EQ(chooser->currentIndex(), 0);
}

} // namespace
} // namespace netlens::ui
