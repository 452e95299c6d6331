// The window as the built program shows it.

#include "tests/support/files.h"
#include "tests/support/program.h"
#include "ui/picture/theme.h"

#include <QImage>

#include <gmock/gmock.h>

#include <filesystem>

namespace netlens::ui {
namespace {

class WindowProgram : public testing::Test {
protected:
    [[nodiscard]] test::ProgramRun run(std::vector<std::string> arguments) const {
        return test::runLimitedNetlens(
            "export QT_QPA_PLATFORM=offscreen XDG_CONFIG_HOME='" + folder.path("config") + "'", std::move(arguments));
    }

    [[nodiscard]] QImage screenshot(const char* name, const char* expansion) const {
        const test::ProgramRun ran = run({model, "--expand", expansion, "--screenshot", folder.path(name)});
        EXPECT_EQ(ran.status, 0);
        EXPECT_EQ(ran.out + ran.err, "");
        return QImage(QString::fromStdString(folder.path(name))).convertToFormat(QImage::Format_RGB32);
    }

    static void expectOneLine(const test::ProgramRun& ran, int status, const char* words) {
        EXPECT_EQ(ran.status, status);
        EXPECT_THAT(ran.err, testing::HasSubstr(words));
        EXPECT_EQ(std::ranges::count(ran.err, '\n'), 1) << ran.err;
    }

    test::TemporaryFolder folder;
    std::string model = test::dataPath("export/cnn_torch2.14.pt2");
};

std::ptrdiff_t pixelsOf(const QImage& picture, QRgb colour) {
    const auto* pixels = reinterpret_cast<const QRgb*>(picture.constBits());
    return std::count(pixels, pixels + picture.sizeInBytes() / sizeof(QRgb), colour);
}

TEST_F(WindowProgram, AScreenshotShowsTheDiagramAndIgnoresTheUsersSettings) {
    const std::string settings = "[General]\nversion=1\n[view]\nscheme=dark\n";
    const std::string path = folder.write("config/netlens/netlens.conf", settings);
    const QRgb pooling = Theme::get(false).colourOf(Category::Pooling);
    const QImage unfolded = screenshot("all.png", "all");
    EXPECT_GT(pixelsOf(unfolded, pooling), 500);
    EXPECT_GT(pixelsOf(unfolded, Theme::get(false).background), 100'000);
    const QImage folded = screenshot("none.BMP", "none");
    EXPECT_EQ(folded.size(), unfolded.size());
    EXPECT_EQ(pixelsOf(folded, pooling), 0);
    EXPECT_EQ(test::readFile(path), settings);
}

TEST_F(WindowProgram, EachFailureIsOneLine) {
    expectOneLine(run({folder.write("empty.pt", ""), "--screenshot", folder.path("a.png")}), 1,
                  "empty.pt: The file is empty");
    EXPECT_FALSE(std::filesystem::exists(folder.path("a.png")));
    expectOneLine(run({model, "--screenshot", folder.path("no/a.png")}), 1, "no/a.png");
    expectOneLine(run({model, "--screenshot", folder.path("a.gif")}), 2, ".png or .bmp");
    expectOneLine(run({model, "--pick", "other.pt", "--screenshot", folder.path("a.png")}), 2, "cannot be picked");
    expectOneLine(test::runNetlens({model}), 1, "no display");
}

} // namespace
} // namespace netlens::ui
