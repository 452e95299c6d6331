#include "core/io/load_context.h"
#include "core/io/output_file.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

namespace netlens {
namespace {

class OutputFileTest : public testing::Test {
protected:
    static void expectRefusal(const std::string& path, const char* cause) {
        EXPECT_THAT([&] { writeOutputFile(path, "new content"); },
                    testing::ThrowsMessage<OutputError>(testing::HasSubstr(cause)));
    }

    test::TemporaryFolder folder;
};

TEST_F(OutputFileTest, NothingChangesBeforeCommit) {
    const std::string path = folder.write("out", "old");
    OutputFile(path).write(std::string(100'000, 'x'));
    EXPECT_EQ(test::readFile(path), "old");
    EXPECT_EQ(folder.entryCount(), 1);
}

TEST_F(OutputFileTest, KeepsPermissionsAndFollowsLinks) {
    using std::filesystem::perms;
    const std::string path = folder.write("out", "old");
    std::filesystem::permissions(path, perms::owner_all);
    std::filesystem::create_symlink("out", folder.path("link"));
    std::filesystem::create_symlink("later", folder.path("dangling"));
    writeOutputFile(folder.path("link"), "new");
    writeOutputFile(folder.path("dangling"), "made");
    EXPECT_EQ(test::readFile(path), "new");
    EXPECT_EQ(test::readFile(folder.path("later")), "made");
    EXPECT_EQ(std::filesystem::status(path).permissions(), perms::owner_all);
    EXPECT_TRUE(std::filesystem::is_symlink(folder.path("link")));
    EXPECT_EQ(folder.entryCount(), 4);
}

TEST_F(OutputFileTest, NamesTheCauseOfAFailure) {
    std::filesystem::create_symlink("loop", folder.path("loop"));
    expectRefusal(folder.path("no/such/folder"), "No such file");
    expectRefusal(folder.path(), "directory");
    expectRefusal(folder.path("loop"), "symbolic links");
}

TEST_F(OutputFileTest, RunningOutOfRoomKeepsTheOldFile) {
    const std::string path = folder.write("out", "old");
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    const rlimit small{4, limit.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    expectRefusal(path, "too large");
    setrlimit(RLIMIT_FSIZE, &limit);
    std::signal(SIGXFSZ, handler);
    EXPECT_EQ(test::readFile(path), "old");
    EXPECT_EQ(folder.entryCount(), 1);
}

TEST_F(OutputFileTest, AReadOnlyFolderKeepsTheOldFile) {
    using std::filesystem::perms;
    constexpr uid_t kNobody = 65534;
    const std::string path = folder.write("out", "old");
    std::filesystem::permissions(path, perms::all);
    std::filesystem::permissions(folder.path(),
                                 perms::all & ~(perms::owner_write | perms::group_write | perms::others_write));
    // Permissions do not bind root.
    const uid_t user = ::geteuid();
    if (user == 0 && ::seteuid(kNobody) != 0) GTEST_SKIP() << "there is no user but root";
    expectRefusal(path, "Permission denied");
    expectRefusal(folder.path("new"), "Permission denied");
    ASSERT_EQ(::seteuid(user), 0);
    std::filesystem::permissions(folder.path(), perms::owner_all);
    EXPECT_EQ(test::readFile(path), "old");
    EXPECT_EQ(folder.entryCount(), 1);
}

TEST_F(OutputFileTest, NeverReplacesAFileThatAModelWasReadFrom) {
    const std::string weights = folder.write("weights.bin", "weights");
    Progress progress;
    ASSERT_FALSE(LoadContext(folder.write("model", ""), progress).openSibling("weights.bin").missing());
    std::filesystem::create_hard_link(weights, folder.path("hard"));
    std::filesystem::create_symlink(weights, folder.path("soft"));
    for (const char* name : {"weights.bin", "hard", "soft"}) expectRefusal(folder.path(name), "A model was read");
    EXPECT_EQ(test::readFile(weights), "weights");
}

} // namespace
} // namespace netlens
