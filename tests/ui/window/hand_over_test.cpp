#include "app/formats.h"
#include "tests/support/files.h"
#include "tests/ui/common/waiting.h"
#include "ui/window/desktop_files.h"
#include "ui/window/document_tab.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QDir>
#include <QFileOpenEvent>
#include <QTest>

#include <gmock/gmock.h>

#include <fstream>
#include <future>

namespace netlens::ui {
namespace {

class HandOver : public testing::Test {
protected:
    using Paths = std::vector<std::string>;

    /// From another thread, while this one runs the event loop.
    bool send(const Paths& paths) {
        auto taken =
            std::async(std::launch::async, [&] { return handOver(mailboxes, paths, std::chrono::minutes(1)); });
        while (taken.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready) QApplication::processEvents();
        return taken.get();
    }

    static Mailbox::Receiver into(Paths& received) {
        return [&received](const Paths& paths) { received.insert(received.end(), paths.begin(), paths.end()); };
    }

    test::TemporaryFolder folder;
    std::filesystem::path mailboxes = folder.path("mailboxes");
    Paths first;
    Paths second;
};

TEST_F(HandOver, PathsArriveAbsoluteAndByteForByte) {
    const Mailbox mailbox(mailboxes, into(first));
    ASSERT_TRUE(send({"/模型 a\n.om", "/not\xFFutf8", "near.pt"}));
    EXPECT_EQ(first, (Paths{"/模型 a\n.om", "/not\xFFutf8", std::filesystem::current_path() / "near.pt"}));
}

TEST_F(HandOver, ManyPathsArriveTogether) {
    const Mailbox mailbox(mailboxes, into(first));
    const Paths many(5000, "/" + std::string(200, 'x'));
    ASSERT_TRUE(send(many));
    EXPECT_EQ(first, many);
}

TEST_F(HandOver, GoesToTheMailboxUsedLastThatIsStillThere) {
    Mailbox older(mailboxes, into(first));
    {
        Mailbox newer(mailboxes, into(second));
        EXPECT_TRUE(send({"/a"}));
        older.markUsed();
        EXPECT_TRUE(send({"/b"}));
        newer.markUsed();
    }
    EXPECT_TRUE(send({"/c"}));
    EXPECT_EQ(first, (Paths{"/b", "/c"}));
    EXPECT_EQ(second, Paths{"/a"});
}

TEST_F(HandOver, TheMailboxOfAKilledWindowIsRemovedAndTakesNothing) {
    EXPECT_FALSE(send({"/a"}));
    std::filesystem::create_directories(mailboxes / "1");
    // A lock file names its process, its program and its host; no process has this number.
    std::ofstream(mailboxes / "1/owner") << "2000000000\nnetlens\n"
                                         << QSysInfo::machineHostName().toStdString() << "\n";
    EXPECT_FALSE(send({"/a"}));
    EXPECT_TRUE(std::filesystem::is_empty(mailboxes));
}

TEST_F(HandOver, AHungWindowTakesNothingEvenOnceItWakes) {
    const Mailbox mailbox(mailboxes, into(first));
    EXPECT_FALSE(handOver(mailboxes, {"/given up"}, std::chrono::milliseconds(10)));
    EXPECT_TRUE(send({"/later"}));
    EXPECT_EQ(first, Paths{"/later"});
}

TEST_F(HandOver, AWindowThatClosesMeanwhileTakesNothing) {
    auto mailbox = std::make_unique<Mailbox>(mailboxes, into(first));
    const std::filesystem::path inside = *std::filesystem::directory_iterator(mailboxes);
    auto taken = std::async(std::launch::async, [&] { return handOver(mailboxes, {"/a"}, std::chrono::minutes(1)); });
    while (QDir(inside).entryList({QStringLiteral("*.letter")}).isEmpty()) std::this_thread::yield();
    mailbox.reset();
    EXPECT_FALSE(taken.get());
    EXPECT_TRUE(std::filesystem::is_empty(mailboxes));
}

TEST_F(HandOver, DoesWithoutAUsableFolder) {
    for (const std::string& path : {std::string(), folder.write("file", ""), folder.path(std::string(300, 'x'))}) {
        mailboxes = path;
        const Mailbox mailbox(mailboxes, into(first));
        EXPECT_FALSE(send({"/a"})) << path;
    }
}

TEST_F(HandOver, FilesFromTheDesktopBecomeTabsOnce) {
    MainWindow window(allFormats());
    DesktopFiles files(window);
    files.openMailbox(mailboxes);
    const std::string odd = folder.write("odd" + test::kNotUtf8 + ".om", test::readData("om/edges.om"));
    const std::string other = test::dataPath("onnx/lstm.onnx");
    const auto current = [&] { return static_cast<DocumentTab*>(window.currentTab())->path(); };

    ASSERT_TRUE(send({odd}));
    QFileOpenEvent event(QString::fromStdString(other));
    QApplication::sendEvent(QApplication::instance(), &event);
    EXPECT_EQ(current(), other);
    ASSERT_TRUE(send({odd}));
    ASSERT_TRUE(eventually([&] { return !window.busy(); }));
    EXPECT_EQ(current(), odd);
    EXPECT_EQ(window.findChildren<DocumentTab*>().size(), 2);
}

} // namespace
} // namespace netlens::ui
