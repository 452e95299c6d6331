#include "app/formats.h"
#include "core/base/text.h"
#include "core/report/tensor_text.h"
#include "tests/support/files.h"
#include "tests/support/inference.h"
#include "ui/common/language.h"
#include "ui/tensor/weights_model.h"
#include "ui/window/actions.h"
#include "ui/window/main_window.h"

#include <QDialogButtonBox>
#include <QMenuBar>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>

#include <gmock/gmock.h>

namespace netlens::ui {
namespace {

class Languages : public testing::Test {
protected:
    static void speak(const QString& code) {
        useLanguage(code);
        translateWidgets();
    }

    void TearDown() override {
        useLanguage(QStringLiteral("en"));
        QSettings().clear();
    }
};

TEST_F(Languages, TheFirstThatWeHaveIsChosen) {
    const auto best = [](const char* wanted) {
        return bestLanguage(QString::fromUtf8(wanted).split(u' ')).toStdString();
    };
    EXPECT_EQ(best("de-CH"), "de");
    EXPECT_EQ(best("fr-FR zh-Hans de"), "zh_CN");
    EXPECT_EQ(best("zh-SG"), "zh_CN");
    EXPECT_EQ(best("en-GB de"), "en");
    EXPECT_EQ(best("zh-TW"), "en");
    EXPECT_EQ(best("C"), "en");
}

TEST_F(Languages, EachIsBuiltInAndAnUnknownOneIsEnglish) {
    for (const Language& language : languages()) {
        speak(language.code);
        EXPECT_EQ(Text::tr("Nodes: {}", 3) == "Nodes: 3", language.code == u"en");
        EXPECT_EQ(MainWindow::tr("&File") == u"&File", language.code == u"en");
        EXPECT_EQ(Text::tr("In no catalogue: {}", 3), "In no catalogue: 3");
    }
    speak(QStringLiteral("xx"));
    EXPECT_EQ(Text::tr("Nodes: {}", 3), "Nodes: 3");
}

TEST_F(Languages, ShortFiguresAndWholeCountsUseTheLanguagesSeparators) {
    const auto figures = [] {
        Statistics statistics;
        statistics.count = 8;
        statistics.zeros.count = 1;
        return fmt::format("{}|{}|{}|{}|{}", formatCount(62'300), formatBytes(46'766'490), formatBytes(2048),
                           describeStatistics(dtypeNamed("float32"), statistics)[5].text, formatEstimate(0.25));
    };
    speak(QStringLiteral("de"));
    EXPECT_EQ(figures(), "62,3 K|44,6 MiB|2 KiB|1 (12,5%)|0.25");
    EXPECT_EQ(QLocale().toString(62'300).toStdString(), "62.300");
    for (const char* code : {"zh_CN", "en"}) {
        speak(QString::fromLatin1(code));
        EXPECT_EQ(figures(), "62.3 K|44.6 MiB|2 KiB|1 (12.5%)|0.25");
        EXPECT_EQ(QLocale().decimalPoint().toStdString(), ".");
    }
}

TEST_F(Languages, QtsOwnButtonsFollow) {
    speak(QStringLiteral("de"));
    const QDialogButtonBox buttons(QDialogButtonBox::Discard);
    EXPECT_EQ(buttons.button(QDialogButtonBox::Discard)->text().toStdString(), "Verwerfen");
}

/// Every value's type and the totals, with `inputs` written as for --input.
std::string inferredFacts(const std::shared_ptr<const Model>& loaded, const std::vector<std::string>& inputs = {}) {
    const auto model = test::inferred(*loaded, inputs);
    const Cost cost = test::costOf(*model);
    std::string facts = fmt::format("{} {} {}", cost.flops, cost.parameters, cost.activationBytes);
    for (ValueId value = 0; value < model->values.size(); ++value) {
        const Type& type = model->typeOf(value);
        facts.append("\n").append(type.dtype.name);
        for (const Dim& dim : type.shape.value_or(Shape()))
            facts += fmt::format(" {}{}", dim.size, std::string(dim.symbol));
    }
    return facts;
}

constexpr const char* kPaddedConvolution = R"(graph { name: "g"
    op { name: "x" type: "Data" output_desc { dtype: DT_FLOAT16 layout: "NHWC" shape { dim: [1,28,28,3] } } }
    op { name: "w" type: "Data" output_desc { dtype: DT_FLOAT16 layout: "FRACTAL_Z" shape { dim: [25,1,16,16] }
         attr { key: "origin_format" value { s: "HWCN" } }
         attr { key: "origin_shape" value { list { i: [5,5,3,8] } } } } }
    op { name: "conv" type: "Conv2D" input: "x:0" input: "w:0"
         output_desc { dtype: DT_FLOAT16 layout: "NHWC" shape { dim: [1,14,14,8] } } } })";

// A shape rule that looked up a property by its translated label would fail here.
TEST_F(Languages, ShapesAndCostsAreTheSameInAll) {
    const auto everything = [] {
        return std::vector{
            inferredFacts(test::loadData("torchscript/resnet18_traced_torch2.14.pt"), {"float32[1,3,224,224]"}),
            inferredFacts(test::loadData("executorch/et141_dynamic_shapes.pte")),
            inferredFacts(test::loadData("onnx/lstm.onnx")),
            inferredFacts(test::loadBytes(kPaddedConvolution)),
        };
    };
    const std::vector<std::string> english = everything();
    EXPECT_THAT(english.front(), testing::HasSubstr("float32 1 2 112 112"));
    EXPECT_THAT(english.back(), testing::StartsWith(std::to_string(2 * 14 * 14 * 8 * 75) + " "));
    for (const Language& language : languages()) {
        speak(language.code);
        EXPECT_EQ(everything(), english);
    }
}

TEST_F(Languages, SavedTablesKeepTheirEnglishKeys) {
    speak(QStringLiteral("de"));
    WeightsModel weights;
    weights.setModel(test::loadData("safetensors/dtypes.safetensors"));
    EXPECT_EQ(weights.headerData(WeightsModel::ElementType, Qt::Horizontal, Qt::DisplayRole).toString().toStdString(),
              "Typ");
    EXPECT_EQ(weights.tabulate({}, ','), "Name,Type,Shape,Elements,Bytes\n");
}

void expectDistinctKeys(const QList<QAction*>& actions) {
    QList<QKeySequence> taken;
    for (const QAction* action : actions) {
        const QKeySequence key = QKeySequence::mnemonic(action->text());
        EXPECT_TRUE(key.isEmpty() || !taken.contains(key)) << action->text().toStdString();
        EXPECT_FALSE(commandName(*action).endsWith(u')')) << action->text().toStdString();
        taken.append(key);
        if (action->menu() != nullptr) expectDistinctKeys(action->menu()->actions());
    }
}

TEST_F(Languages, NoMenuHasAKeyTwice) {
    for (const Language& language : languages()) {
        speak(language.code);
        const MainWindow window(allFormats());
        expectDistinctKeys(window.menuBar()->actions());
    }
}

TEST_F(Languages, TheMenuRemembersAChoiceAndOffersARestart) {
    MainWindow window(allFormats(), Preferences::read());
    const QList<QAction*> choices = window.findChild<QMenu*>(QStringLiteral("languages"))->actions();
    ASSERT_EQ(choices.size(), 4);
    choices.front()->trigger();
    EXPECT_EQ(window.findChild<QMessageBox*>(), nullptr);
    choices.back()->trigger();
    EXPECT_NE(window.findChild<QMessageBox*>(), nullptr);
    window.close();
    EXPECT_EQ(Preferences::read().language.toStdString(), "zh_CN");
}

} // namespace
} // namespace netlens::ui
