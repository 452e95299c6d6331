#include "app/formats.h"
#include "core/model/describe.h"
#include "tests/support/chain_format.h"
#include "tests/support/files.h"
#include "tests/support/layered_model.h"
#include "tests/support/queries.h"
#include "ui/document/document.h"
#include "ui/picture/paint.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QThread>

#include <gmock/gmock.h>

#include <filesystem>

namespace netlens::ui {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class OpenDocument : public testing::Test {
protected:
    template <typename Condition>
    [[nodiscard]] static bool eventually(Condition condition) {
        for (const QDeadlineTimer deadline(30'000); !condition(); QThread::msleep(1)) {
            if (deadline.hasExpired()) return false;
            QCoreApplication::processEvents();
        }
        return true;
    }
    void settle() {
        ASSERT_TRUE(eventually([this] { return !document->busy(); }));
    }

    void open(const FormatRegistry& formats, const std::string& path) {
        document =
            std::make_unique<Document>(formats, std::make_shared<Loading>(formats, ModelFile{path}, DiagramRequest()));
        QObject::connect(document.get(), &Document::changed, [this](const DocumentChange& change) {
            heard.emplace_back(change.newModel ? "model" : change.newHierarchy ? "hierarchy" : "diagram");
        });
        QObject::connect(document.get(), &Document::selectionChanged, [this] { heard.emplace_back("selection"); });
        QObject::connect(document->file(), &DocumentFile::rejected,
                         [this](const QString& message) { heard.push_back(message.toStdString()); });
        settle();
    }
    void openChain(const char* words) { open(test::chainFormats(), folder.write("a.chain", words)); }
    void reloadAs(const char* words) {
        folder.write("a.chain", words);
        document->file()->reload();
        settle();
    }

    [[nodiscard]] ElementId element(std::string_view name) const {
        return test::elementNamed(*document->hierarchy(), name);
    }
    [[nodiscard]] ValueId value(std::string_view name) const { return test::valueNamed(*document->model(), name); }
    [[nodiscard]] bool isOpen(std::string_view group) const { return document->diagram()->folds[element(group)]; }

    test::TemporaryFolder folder;
    std::vector<std::string> heard;
    std::unique_ptr<Document> document;
};

TEST_F(OpenDocument, SaysWhatEachChangeReplaces) {
    openChain("chain p.a p.b c");
    document->select({element("c")});
    document->setOpen(element("p"), false);
    settle();
    document->setFilter({.simple = true});
    settle();
    EXPECT_THAT(heard, ElementsAre("model", "selection", "diagram", "hierarchy"));
    EXPECT_FALSE(isOpen("p"));
    EXPECT_EQ(document->selectedElement(), element("c"));
}

TEST_F(OpenDocument, AnnouncesAChangedFileOnceWithAllIdsMapped) {
    openChain("chain p.a p.b c");
    document->select({element("c"), value("c.weight")});
    const Selection before = document->selection();
    const TensorId tensor = document->model()->values[before.value].tensor;
    const std::weak_ptr<const Model> old = document->model();
    QObject::connect(document.get(), &Document::changed, [&](const DocumentChange& change) {
        const Selection wanted{element("c"), value("c.weight")};
        EXPECT_NE(wanted, before);
        EXPECT_EQ(document->selection(), wanted);
        EXPECT_EQ((Selection{change.ids.element(before.element), change.ids.value(before.value)}), wanted);
        EXPECT_EQ(document->model()->tensors[change.ids.tensor(tensor)].name, "c.weight");
    });
    heard.clear();
    folder.write("a.chain", "chain new p.a p.b c");
    EXPECT_TRUE(eventually([&] { return old.expired(); }));
    EXPECT_THAT(heard, ElementsAre("model"));
}

TEST_F(OpenDocument, KeepsAFoldThatChangesWhileTheNewVersionIsLaidOut) {
    openChain("chain p.a p.b c");
    QObject::connect(document->file(), &DocumentFile::versionRead, [this] { document->setOpen(element("p"), false); });
    reloadAs("chain new p.a p.b c");
    EXPECT_EQ(document->model()->nodes.front().name, "new");
    EXPECT_FALSE(isOpen("p"));
    EXPECT_EQ(std::ranges::count(heard, "model"), 2);
}

TEST_F(OpenDocument, KeepsTheOldVersionIfTheNewOneCannotBeRead) {
    openChain("chain a b");
    const std::shared_ptr<const Model> old = document->model();
    std::filesystem::remove(folder.path("a.chain"));
    document->file()->reload();
    settle();
    EXPECT_EQ(document->model(), old);
    EXPECT_THAT(heard, ElementsAre("model", HasSubstr("earlier version")));
}

TEST_F(OpenDocument, BringsTheFoldsBackWhenAReloadEndsANeighbourhood) {
    openChain("chain a p.a p.b c");
    document->setOpen(element("p"), false);
    settle();
    document->setFilter({.only = {0}});
    settle();
    reloadAs("chain p.a p.b c");
    EXPECT_TRUE(document->hierarchy()->filter.only.empty());
    EXPECT_FALSE(isOpen("p"));
}

TEST_F(OpenDocument, HistoryLeadsThroughGraphsAndDropsThoseThatAreGone) {
    openChain("chain a b chain c d");
    document->select({element("b")});
    document->showGraph(1);
    settle();
    document->select({element("d")});
    reloadAs("chain new a b chain c d");
    document->stepHistory(-1);
    document->stepHistory(-1);
    settle();
    EXPECT_EQ(document->hierarchy()->graph, 0U);
    EXPECT_EQ(document->selectedElement(), element("b"));
    EXPECT_TRUE(document->canStepHistory(1));

    reloadAs("chain a b");
    EXPECT_FALSE(document->canStepHistory(1));
    EXPECT_TRUE(document->canStepHistory(-1));
}

TEST_F(OpenDocument, ShowsAModelWithNoGraphAsItIs) {
    openChain(" ");
    EXPECT_TRUE(document->model()->graphs.empty());
    EXPECT_EQ(document->hierarchy()->graph, kNone);
    EXPECT_TRUE(document->diagram()->root().children.empty());
    ASSERT_TRUE(eventually([this] { return document->requestCosts() != nullptr; }));
    EXPECT_EQ(document->requestCosts()->graph.operators, 0U);
    reloadAs("chain a");
    document->select({element("a")});
    reloadAs(" ");
    EXPECT_TRUE(document->selection().empty());
}

TEST_F(OpenDocument, CostsAndColoursLastAsLongAsTheHierarchy) {
    openChain("chain p.a p.b c");
    ASSERT_TRUE(eventually([this] { return document->requestCosts() != nullptr; }));
    const auto costs = document->requestCosts();
    document->setOverlay(std::make_shared<Overlay>(Overlay{document->hierarchy()}));
    document->expand(0);
    settle();
    EXPECT_EQ(document->requestCosts(), costs);
    EXPECT_NE(document->overlay(), nullptr);

    reloadAs("chain a");
    EXPECT_EQ(document->overlay(), nullptr);
    ASSERT_TRUE(eventually([this] { return document->requestCosts() != nullptr; }));
    EXPECT_EQ(document->requestCosts()->graph.operators, 1U);
}

TEST_F(OpenDocument, NoTaskCountsAsRunningOnceItHasEndedOrGone) {
    openChain("chain p.a p.b c");
    document->expand(0);
    document->expand(kExpandAll);
    EXPECT_TRUE(BackgroundTask::anyRunning());
    EXPECT_TRUE(eventually([] { return !BackgroundTask::anyRunning(); }));
    document->expand(0);
    document.reset();
    EXPECT_FALSE(BackgroundTask::anyRunning());
}

TEST_F(OpenDocument, AReloadInfersAgainAndStillAnnouncesOneModel) {
    const auto outputOf = [](const std::shared_ptr<const Model>& model) {
        return describeType(model->typeOf(model->graphs[model->roots[0]].outputs[0]));
    };
    open(allFormats(), test::dataPath("torchscript/cnn_traced_torch1.8.pt"));
    BackgroundTask task;
    QString outcome;
    const auto note = [&](const QString& text) { outcome = text; };
    document->inferShapes({parseInput("float32[7,3,16,16]")}, task, note, note);
    ASSERT_TRUE(eventually([&] { return !outcome.isEmpty(); }));
    EXPECT_THAT(outcome.toStdString(), HasSubstr("got a shape"));

    heard.clear();
    document->file()->reload();
    settle();
    EXPECT_THAT(heard, ElementsAre("model"));
    EXPECT_THAT(outputOf(document->model()), HasSubstr("float32[7,5]"));
    EXPECT_THAT(outputOf(document->loadedModel()), testing::Not(HasSubstr("[7,5]")));
}

} // namespace
} // namespace netlens::ui
