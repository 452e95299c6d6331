#include "tests/support/files.h"
#include "tests/support/program.h"

#include <gmock/gmock.h>

namespace netlens::test {
namespace {

using testing::HasSubstr;

constexpr const char* kGerman = "LANG=de_AT.UTF-8";
constexpr const char* kChinese = "LANG=zh_CN.UTF-8";

TEST(ProgramLanguage, FollowsTheSystemInErrors) {
    const TemporaryFolder folder;
    const auto refusal = [path = folder.write("empty.pt", "")](std::vector<std::string> variables) {
        return runNetlens({"info", path}, std::move(variables)).err;
    };
    EXPECT_THAT(refusal({kGerman}), HasSubstr("Die Datei ist leer."));
    EXPECT_THAT(refusal({kChinese}), HasSubstr("文件为空。"));
    EXPECT_THAT(refusal({"LANG=fr_FR.UTF-8"}), HasSubstr("The file is empty."));
    EXPECT_THAT(refusal({"LANG=fr_FR.UTF-8", "LANGUAGE=fr:de"}), HasSubstr("Die Datei ist leer."));
    EXPECT_THAT(refusal({kGerman, "LANGUAGE=de", "LC_ALL=C"}), HasSubstr("The file is empty."));
}

TEST(ProgramLanguage, ReachesAFileThatLoadsBeforeTheWindowExists) {
    const TemporaryFolder folder;
    const ProgramRun run = runNetlens({folder.write("empty.pt", ""), "--screenshot", folder.path("window.png")},
                                      {kGerman, "QT_QPA_PLATFORM=offscreen"});
    EXPECT_THAT(run.err, HasSubstr("Die Datei ist leer."));
}

TEST(ProgramLanguage, CoversHelpAndWrongUsage) {
    EXPECT_THAT(runNetlens({"info", "--help"}, {kGerman}).out, HasSubstr("\n\nOptionen:\n  --json"));
    EXPECT_THAT(runNetlens({"export", "a.pt", "--scale"}, {kGerman}).err, HasSubstr("„--scale“ braucht einen Wert"));
    EXPECT_THAT(runNetlens({"info", "--stats=1"}, {kGerman}).err, HasSubstr("„--stats“ nimmt keinen Wert"));
}

TEST(ProgramLanguage, LeavesJsonAlone) {
    const TemporaryFolder folder;
    for (const char* file : {"om/attributes.om", "executorch/et060_opaque_mps_delegate.pte"}) {
        const auto machineOutput = [&, path = dataPath(file)](const char* language) {
            EXPECT_EQ(runNetlens({"export", path, "-o", folder.path("geometry.json")}, {language}).status, 0);
            return runNetlens({"info", path, "--json"}, {language}).out + readFile(folder.path("geometry.json"));
        };
        const std::string english = machineOutput("LANG=C");
        EXPECT_THAT(english, HasSubstr("\"sections\""));
        EXPECT_EQ(machineOutput(kGerman), english);
        EXPECT_EQ(machineOutput(kChinese), english);
    }
}

} // namespace
} // namespace netlens::test
