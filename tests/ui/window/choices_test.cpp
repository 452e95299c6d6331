// Files that offer several models, or several files of weights.

#include "core/io/registry.h"
#include "tests/support/single_format.h"
#include "tests/ui/window/window_fixture.h"
#include "ui/compare/compare_view.h"
#include "ui/window/choice_bar.h"
#include "ui/window/tab.h"

#include <QAction>
#include <QComboBox>
#include <QLabel>

namespace netlens::ui {
namespace {

using testing::HasSubstr;
using testing::Not;

/// Offers three models, of which the last cannot be read, and two files of weights. A model's two nodes have its name.
class BundleFormat : public Format {
public:
    [[nodiscard]] Match match(const Source& /*source*/) const override { return Match::Certain; }

    void read(const Source& /*source*/, LoadContext& context, ModelBuilder& builder) const override {
        const auto offer = [&](Choice choice) {
            for (const Str file : choice.files) choice.picked = context.isPicked(file) ? file : choice.picked;
            builder.addChoice(choice);
            return choice.picked;
        };
        const Str model = offer({"Model", {"actor", "<b>critic&\x1b", "broken"}, "actor"});
        if (model == "broken") throw Error("It is damaged.");
        offer({"Weights", {"early", "late"}});
        const GraphId graph = builder.addGraph("main");
        for (const Str name : {model, Str("head")})
            builder.addNode(graph, {.name = name, .op = builder.addOperator(nullptr, "step")});
    }
};

class Choices : public Window {
protected:
    void SetUp() override {
        start(test::registryWithOnly<BundleFormat>());
        open(folder.write("a.bundle", "x"));
    }

    [[nodiscard]] QList<QComboBox*> lists() const {
        return window->currentTab()->findChildren<QComboBox*>(QStringLiteral("choice"));
    }
    void pick(int list, int file) {
        lists()[list]->setCurrentIndex(file);
        Q_EMIT lists()[list]->activated(file);
        settle();
    }
    [[nodiscard]] std::string hints() const {
        std::string text;
        for (const QLabel* label : shown<ChoiceBar>()->findChildren<QLabel*>()) text += label->text().toStdString();
        return text;
    }
    static std::string picksOf(const GraphView& canvas) {
        const std::vector<Choice>& choices = canvas.diagram()->hierarchy->model->choices;
        return fmt::format("{:.9}+{}", std::string_view(choices[0].picked), std::string_view(choices[1].picked));
    }
};

TEST_F(Choices, ListTheirFilesAsPlainTextAndAskForAMissingAnswer) {
    ASSERT_EQ(lists().size(), 2);
    EXPECT_EQ(lists()[0]->currentText().toStdString(), "actor");
    EXPECT_EQ(lists()[0]->itemText(1).toStdString(), "<b>critic&\\x1b");
    EXPECT_EQ(lists()[1]->currentIndex(), -1);
    EXPECT_THAT(hints(), HasSubstr("until you choose"));

    lists()[1]->setFocus();
    press(Qt::Key_Down);
    EXPECT_EQ(picksOf(view()), "actor+early");
    EXPECT_THAT(hints(), Not(HasSubstr("until you choose")));
    EXPECT_TRUE(lists()[1]->hasFocus());
}

TEST_F(Choices, OtherWeightsKeepTheSelectionAndAnotherModelDoesNot) {
    document().select({element("head")});
    pick(1, 1);
    EXPECT_EQ(document().selectedElement(), element("head"));
    pick(0, 1);
    EXPECT_EQ(picksOf(view()), "<b>critic+late");
    EXPECT_TRUE(document().selection().empty());
    EXPECT_FALSE(action("back").isEnabled());
    pick(1, 0);
    choose("reload");
    EXPECT_EQ(picksOf(view()), "<b>critic+early");
}

TEST_F(Choices, APickThatCannotBeReadIsTakenBack) {
    pick(0, 2);
    EXPECT_EQ(banners(), "broken cannot be opened. It is damaged.");
    EXPECT_EQ(lists()[0]->currentIndex(), 0);
    choose("reload");
    EXPECT_EQ(banners(), "");
    EXPECT_EQ(picksOf(view()), "actor+");
}

TEST_F(Choices, AComparisonStartsFromThePicksAndLetsEachSidePickItsOwn) {
    pick(0, 1);
    choose("compare");
    pickFile(folder.write("b.bundle", "x"));
    settle();
    const auto both = [this] {
        return picksOf(*shown<CompareView>()->view(0)) + " " + picksOf(*shown<CompareView>()->view(1));
    };
    EXPECT_EQ(both(), "<b>critic+ <b>critic+");
    ASSERT_EQ(lists().size(), 4);
    pick(2, 0);
    choose("reload");
    EXPECT_EQ(both(), "<b>critic+ actor+");
    pick(2, 2);
    EXPECT_THAT(banners(), HasSubstr("It is damaged."));
    EXPECT_EQ(lists()[2]->currentIndex(), 0);
}

} // namespace
} // namespace netlens::ui
