// What is remembered from one run to the next.

#include "tests/ui/window/window_fixture.h"
#include "ui/window/lazy_dock.h"

#include <QAction>
#include <QSettings>

namespace netlens::ui {
namespace {

using testing::AllOf;
using testing::HasSubstr;

QSettings storedSettings() {
    return QSettings(QStringLiteral("netlens"), QStringLiteral("netlens"));
}

TEST_F(Window, RemembersOptionsDocksSizeAndRecentFiles) {
    storedSettings().clear();
    start(Preferences::read());
    openData(kCnn);
    for (const char* id : {"names", "leftToRight", "darkColours", "simpleView"}) choose(id);
    document().select({element("linear")});
    shown<LazyDock>("minimap")->close();
    window->resize(700, 500);
    window->close();
    window.reset();

    start(Preferences::read());
    EXPECT_EQ(window->size(), QSize(700, 500));
    press(Qt::CTRL | Qt::Key_1);
    ASSERT_NE(window->currentTab(), nullptr);
    EXPECT_TRUE(view().diagram()->style.showNames && view().diagram()->sideways() && view().paintOptions().theme->dark);
    EXPECT_TRUE(action("names").isChecked());
    EXPECT_FALSE(hierarchy().filter.simple);
    EXPECT_EQ(shown<LazyDock>("minimap"), nullptr);
    EXPECT_NE(shown<LazyDock>("outline"), nullptr);
    EXPECT_TRUE(shown<LazyDock>("model")->inFront());
}

TEST(Preferences, FromBeforeTheSimpleViewExistedOpenInIt) {
    for (const bool hidden : {false, true}) {
        storedSettings().clear();
        storedSettings().setValue("version", 1);
        storedSettings().setValue("view/hideBookkeeping", hidden);
        storedSettings().setValue("view/names", true);
        Preferences read = Preferences::read();
        EXPECT_TRUE(read.simpleView && read.style.showNames);
        read.overrideView(false);
        read.write();
        EXPECT_TRUE(Preferences::read().simpleView);
    }
}

TEST(Preferences, LeaveAloneWhatIsNotTheirs) {
    storedSettings().clear();
    Preferences().write();
    EXPECT_TRUE(storedSettings().allKeys().isEmpty());

    Preferences one = Preferences::read();
    Preferences another = Preferences::read();
    one.addRecentFile(QStringLiteral("/a"));
    one.write();
    another.addRecentFile(QStringLiteral("/b"));
    another.write();
    EXPECT_THAT(Preferences::read().recentFiles.join(u' ').toStdString(), AllOf(HasSubstr("/a"), HasSubstr("/b")));

    storedSettings().setValue("version", 2);
    Preferences later = Preferences::read();
    EXPECT_TRUE(later.recentFiles.isEmpty());
    later.write();
    EXPECT_EQ(storedSettings().value("version").toInt(), 2);
    storedSettings().clear();
}

} // namespace
} // namespace netlens::ui
