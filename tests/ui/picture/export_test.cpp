#include "core/io/output_file.h"
#include "tests/support/files.h"
#include "tests/support/graphs.h"
#include "ui/picture/arrange.h"
#include "ui/picture/export.h"
#include "ui/picture/painter_surface.h"
#include "ui/picture/png_writer.h"

#include <QPainter>
#include <QProcess>
#include <QStandardPaths>
#include <QSvgRenderer>
#include <QXmlStreamReader>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <random>

namespace netlens::ui {
namespace {

using testing::HasSubstr;

class PictureExport : public testing::Test {
protected:
    void draw(std::shared_ptr<const Model> model, DiagramStyle style = {}) {
        diagram = arrange({.model = std::move(model), .graph = 0, .style = style, .expansion = kExpandAll}, progress);
    }

    std::string save(const std::string& name, const ExportOptions& options = {}) {
        exportDiagram(*diagram, folder.path(name), exportFormatOf(name).value(), options, progress);
        return test::readFile(folder.path(name));
    }
    QImage savedImage(const std::string& name, const ExportOptions& options = {}) {
        return QImage::fromData(QByteArray::fromStdString(save(name, options)));
    }

    test::TemporaryFolder folder;
    Progress progress;
    std::shared_ptr<const Diagram> diagram;
};

struct SvgText {
    QString text;
    double y;
};

std::vector<SvgText> textsOf(const std::string& svg) {
    std::vector<SvgText> texts;
    QXmlStreamReader reader(QByteArray::fromStdString(svg));
    for (double shift = 0; !reader.atEnd();) {
        if (reader.readNext() != QXmlStreamReader::StartElement) continue;
        const QXmlStreamAttributes attributes = reader.attributes();
        if (reader.name() == u"g")
            shift = attributes.value(QLatin1String("transform")).toString().section(u' ', 1).remove(u')').toDouble();
        if (reader.name() == u"text")
            texts.push_back({reader.readElementText(), shift + attributes.value(QLatin1String("y")).toDouble()});
    }
    EXPECT_FALSE(reader.hasError()) << reader.errorString().toStdString();
    return texts;
}

double shareOfPixelsApart(const QImage& a, const QImage& b, int tolerance) {
    int apart = 0;
    for (int y = 0; y < a.height(); ++y) {
        for (int x = 0; x < a.width(); ++x)
            apart += std::abs(qGray(a.pixel(x, y)) - qGray(b.pixel(x, y))) > tolerance ? 1 : 0;
    }
    return apart / static_cast<double>(a.width() * a.height());
}

TEST_F(PictureExport, NamesStayTextInEveryFormat) {
    test::GraphMaker maker;
    maker.output(maker.node("<b>\"&amp;\\N\x01\xff", {maker.input("]]></text>")}));
    draw(maker.finish());
    const std::vector<SvgText> texts = textsOf(save("out.SVG"));
    EXPECT_THAT(texts, testing::Contains(testing::Field(&SvgText::text, QStringLiteral("<b>\"&amp;\\N\\x01\\xff"))));
    EXPECT_THAT(texts, testing::Contains(testing::Field(&SvgText::text, QStringLiteral("]]></text>"))));
    EXPECT_THAT(save("out.dot"), HasSubstr(R"([label="<b>\"&amp;amp;\\N\\x01\\xff",)"));
    EXPECT_EQ(nlohmann::json::parse(save("out.json"))["nodes"][1]["op"], "<b>\"&amp;\\N\x01\\xff");
}

TEST_F(PictureExport, GuessedEdgesDifferFromDataAndControlEdgesInEveryFormat) {
    const auto drawChain = [this](bool guessed) {
        test::GraphMaker maker;
        const ValueId closed = maker.node("closed", {maker.node("relu", {maker.input()})});
        maker.builder().node(1).edgesGuessed = guessed;
        maker.output(maker.node("tanh", {closed}));
        maker.builder().node(2).controlInputs = {0};
        draw(maker.finish());
    };
    const auto count = [this](const char* name, const char* text) {
        return QByteArray::fromStdString(save(name)).count(text);
    };
    const auto tinted = [this] {
        const QImage image = savedImage("out.png", {.scale = 2});
        int pixels = 0;
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) pixels += image.pixel(x, y) == Theme::get(false).guess ? 1 : 0;
        }
        return pixels;
    };
    drawChain(false);
    EXPECT_EQ(tinted(), 0);
    EXPECT_EQ(count("out.json", "guessed") + count("out.dot", "dotted") + count("out.svg", "1.5 3"), 0);

    drawChain(true);
    EXPECT_GT(tinted(), 50);
    EXPECT_EQ(count("out.dot", "style=dotted"), 2);
    EXPECT_EQ(count("out.dot", "style=dashed"), 1);
    EXPECT_EQ(count("out.svg", R"(stroke-dasharray="1.5 3")"), 2);
    EXPECT_GT(count("out.svg", R"(stroke-dasharray="4 2")"), 0);
    std::vector<std::string> guessed;
    const nlohmann::json geometry = nlohmann::json::parse(save("out.json"));
    for (const nlohmann::json& edge : geometry["edges"]) {
        if (edge.value("guessed", false)) guessed.push_back(edge["value"]);
    }
    EXPECT_THAT(guessed, testing::UnorderedElementsAre("relu_0", "closed_1"));
}

TEST_F(PictureExport, SvgIsExactOverAMillionUnitsDown) {
    draw(test::residualModel(3400, false));
    const ElementId last = diagram->hierarchy->elementOfNode.back();
    ASSERT_GT(diagram->boxOf(last).y, 1'000'000);
    const std::vector<SvgText> texts = textsOf(save("tall.svg"));
    const auto yOf = [&](const char16_t* text) {
        return std::ranges::find(texts, QStringView(text), &SvgText::text)->y;
    };
    const ElementId first = diagram->hierarchy->elementOfNode.front();
    EXPECT_EQ(yOf(u"softmax") - yOf(u"embedding"), diagram->boxOf(last).y - diagram->boxOf(first).y);
}

TEST_F(PictureExport, SvgAndPngShowTheSamePicture) {
    draw(test::residualModel(2, true));
    const QImage png = savedImage("out.png");
    QImage svg(png.size(), QImage::Format_RGB32);
    QPainter painter(&svg);
    QSvgRenderer(QByteArray::fromStdString(save("out.svg"))).render(&painter);
    EXPECT_LT(shareOfPixelsApart(png, svg, 100), 0.01);
    svg.fill(Qt::white);
    EXPECT_GT(shareOfPixelsApart(png, svg, 100), 0.03);
}

TEST_F(PictureExport, PngBandsLeaveNoSeam) {
    draw(test::residualModel(25, true));
    const QImage banded = savedImage("out.png");
    ASSERT_GT(banded.height(), 8192);
    EXPECT_LT(shareOfPixelsApart(banded, renderDiagram(*diagram, {}), 8), 1e-5);
}

TEST_F(PictureExport, PngTilesLeaveNoSeam) {
    draw(test::residualModel(40, true), {.direction = Direction::LeftToRight});
    const QImage tiled = savedImage("out.png");
    ASSERT_GT(tiled.width(), 16384);
    const QRectF area = ExportOptions().areaOf(*diagram);
    QImage whole(tiled.size(), QImage::Format_RGB32);
    whole.fill(Qt::white);
    QPainter painter(&whole);
    painter.translate(-area.topLeft());
    PainterSurface surface(painter, area);
    paintDiagram(surface, *diagram, {}, {area}, area);
    EXPECT_LT(shareOfPixelsApart(tiled, whole, 32), 1e-4);
}

TEST_F(PictureExport, AWideFanKeepsEveryBranchAndShowsNoSeam) {
    test::GraphMaker maker;
    const ValueId input = maker.input();
    std::vector<ValueId> branches(3000);
    for (ValueId& branch : branches) branch = maker.node("relu", {input});
    maker.output(maker.node("cat", branches));
    draw(maker.finish());
    const QImage image = renderDiagram(*diagram, {.area = QRectF(0, 0, 17000, diagram->root().height)});
    int seen = 0;
    for (NodeId node = 0; node < branches.size(); ++node) {
        const Box box = diagram->boxOf(diagram->hierarchy->elementOfNode[node]);
        const QPoint below(box.x + box.width / 2, box.bottom() + 5);
        if (!image.rect().contains(below)) continue;
        ++seen;
        ASSERT_LT(qGray(image.pixel(below)), 200) << node;
    }
    EXPECT_GT(seen, 100);
    // Each tile leaves out other lines of the fan, which must not show where two meet.
    const auto column = [&](int x) { return image.copy(x, 0, 1, image.height()); };
    EXPECT_LT(shareOfPixelsApart(column(16383), column(16384), 24), 0.05);
}

TEST_F(PictureExport, HeedsScaleAndBackground) {
    draw(test::residualModel(1, true));
    const QImage plain = savedImage("plain.png");
    const QImage large = savedImage("large.png", {.scale = 2, .transparent = true});
    EXPECT_EQ(large.size(), 2 * plain.size());
    EXPECT_EQ(plain.pixel(0, 0), Theme::get(false).background);
    EXPECT_EQ(qAlpha(large.pixel(0, 0)), 0);
}

TEST_F(PictureExport, AnImageComesBackFromPngAsItWas) {
    draw(test::residualModel(1, true));
    const QImage picture = renderDiagram(*diagram, {}).convertToFormat(QImage::Format_RGB32);
    savePng(picture, folder.path("out.png"));
    EXPECT_EQ(QImage::fromData(QByteArray::fromStdString(test::readFile(folder.path("out.png")))), picture);
}

TEST_F(PictureExport, NoiseComesBackFromPngAsItWas) {
    QImage picture(701, 500, QImage::Format_RGB32);
    std::mt19937 random(1);
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x) picture.setPixel(x, y, random() | ~RGB_MASK);
    }
    savePng(picture, folder.path("out.png"));
    EXPECT_EQ(QImage::fromData(QByteArray::fromStdString(test::readFile(folder.path("out.png")))), picture);
}

TEST_F(PictureExport, TooLargeAPictureIsRefusedAndTheOldFileStays) {
    draw(test::residualModel(100, true));
    folder.write("out.png", "old");
    EXPECT_THAT([&] { save("out.png", {.scale = 50}); }, testing::ThrowsMessage<OutputError>(HasSubstr("--scale")));
    progress.cancel();
    EXPECT_THROW(save("out.png"), Cancelled);
    EXPECT_EQ(test::readFile(folder.path("out.png")), "old");
    EXPECT_EQ(folder.entryCount(), 1);
}

TEST_F(PictureExport, PdfTakesAsManyPagesAsItNeeds) {
    draw(test::residualModel(50, true));
    const int pages = diagram->root().height / 14400 + 1;
    ASSERT_GT(pages, 1);
    EXPECT_EQ(QByteArray::fromStdString(save("out.pdf")).count("/Type /Page\n"), pages);
}

/// Reads PDFs back with Poppler's programs.
class PdfExport : public PictureExport {
protected:
    void SetUp() override {
        if (QStandardPaths::findExecutable(QStringLiteral("pdftoppm")).isEmpty()) GTEST_SKIP() << "needs poppler-utils";
    }

    /// Saves the PDF and returns what `command` prints. The word "PDF" in the command stands for the file.
    QByteArray outputOf(const char* command, const ExportOptions& options = {}) {
        save("out.pdf", options);
        QStringList words = QProcess::splitCommand(QString::fromLatin1(command));
        words.replaceInStrings(u"PDF", QString::fromStdString(folder.path("out.pdf")));
        QProcess process;
        process.start(words.front(), words.mid(1));
        EXPECT_TRUE(process.waitForFinished());
        EXPECT_EQ(process.readAllStandardError().toStdString(), "");
        return process.readAllStandardOutput();
    }

    void drawNodesNamed(std::initializer_list<std::string_view> names) {
        test::GraphMaker maker;
        ValueId value = maker.input();
        for (const std::string_view name : names) value = maker.node(name, {value});
        maker.output(value);
        draw(maker.finish());
    }
};

TEST_F(PdfExport, TextCanBeCopiedInAnyScript) {
    drawNodesNamed({"fi(n)", "Größe×2", "卷积层", "𠀀x", "שלום", "e\u0301"});
    const std::string text = outputOf("pdftotext PDF -").toStdString();
    for (const char* name : {"fi(n)", "Größe×2", "卷积层", "𠀀x", "שלום", "e\u0301"})
        EXPECT_THAT(text, HasSubstr(name));
}

TEST_F(PdfExport, EveryNodeOfALongModelIsOnSomePage) {
    draw(test::residualModel(50, true));
    const std::string text = outputOf("pdftotext PDF -").toStdString();
    for (int layer = 0; layer < 50; ++layer) EXPECT_THAT(text, HasSubstr(fmt::format("down{}\n", layer)));
}

TEST_F(PdfExport, LooksLikeTheImage) {
    const auto shareApart = [&] {
        const ExportOptions options{.scale = 4};
        const QImage image = renderDiagram(*diagram, options);
        const QImage page = QImage::fromData(outputOf("pdftoppm -r 72 PDF", options));
        EXPECT_EQ(page.size(), image.size());
        return page.size() == image.size() ? shareOfPixelsApart(page, image, 128) : 1;
    };
    draw(test::residualModel(2, true));
    EXPECT_LT(shareApart(), 1e-3);
    drawNodesNamed({"Größe", "שלום", "سلام"});
    EXPECT_LT(shareApart(), 1e-3);
}

TEST_F(PictureExport, GeometryFollowsTheDirectionAndTagsHaveNoPoints) {
    draw(test::residualModel(20, false), {.direction = Direction::LeftToRight});
    const nlohmann::json geometry = nlohmann::json::parse(save("out.json"));
    std::map<std::string, nlohmann::json> boxes;
    for (const nlohmann::json& node : geometry["nodes"]) boxes[node["id"]] = node;
    EXPECT_EQ(boxes.size(), 2 + 102 + 1);
    for (const nlohmann::json& edge : geometry["edges"]) {
        ASSERT_EQ(edge["points"].empty(), edge["value"] == "mask");
        if (edge["points"].empty()) continue;
        const nlohmann::json& from = boxes.at(edge["from"]);
        EXPECT_EQ(edge["points"].front()[0], from["x"].get<int>() + from["width"].get<int>());
        EXPECT_EQ(edge["points"].back()[0], boxes.at(edge["to"])["x"]);
    }
}

} // namespace
} // namespace netlens::ui
