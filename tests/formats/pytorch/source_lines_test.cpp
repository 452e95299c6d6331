// Which line of Python made a node.

#include "core/model/stack_trace.h"
#include "tests/support/archives.h"
#include "tests/support/files.h"
#include "tests/support/queries.h"

#include <gmock/gmock.h>

namespace netlens::test {
namespace {

using testing::ElementsAre;

std::vector<std::string> framesOfFirst(const Model& model, std::string_view op) {
    std::vector<std::string> texts;
    for (const SourceFrame& frame : framesOf(stackTraceOf(firstNodeWithOp(model, op))))
        texts.push_back(fmt::format("{}|{}|{}", frame.location(), frame.function, frame.code));
    return texts;
}

TEST(SourceLines, ScriptedCodeGivesTheLineAndItsCallers) {
    const auto model = loadData("torchscript/control_scripted_torch2.14.pt");
    EXPECT_THAT(framesOfFirst(*model, "aten::sigmoid"),
                ElementsAre("./pytorch_script.py:68|swish|return x * torch.sigmoid(x * beta)",
                            "./pytorch_script.py:89|forward|x = swish(layer(x))"));
}

TEST(SourceLines, TracedCodeGivesTheStackInsideTheTracerInBothLayouts) {
    for (const char* file : {"torchscript/cnn_traced_torch1.8.pt", "torchscript/cnn_traced_torch2.14.pt"}) {
        const std::vector<std::string> frames = framesOfFirst(*loadData(file), "aten::_convolution");
        ASSERT_EQ(frames.size(), 4U) << file;
        EXPECT_THAT(frames.front(), testing::MatchesRegex("./torch/nn/modules/conv.py:[0-9]+._conv_forward."));
        EXPECT_EQ(frames.back(), "./pytorch_zoo.py:27|forward|");
    }
}

TEST(SourceLines, DamagedOrHugeDebugInformationCostsOnlyTheLines) {
    ArchiveFiles files = unpackArchive(readData("torchscript/control_scripted_torch2.14.pt"));
    for (auto& [name, content] : files) name.insert(0, "model/");
    const auto debug =
        std::ranges::find(files, "model/code/__torch__/pytorch_script.py.debug_pkl", &ArchiveFiles::value_type::first);
    ASSERT_NE(debug, files.end());
    for (const auto& [content, cause] :
         {std::pair(debug->second.substr(0, 300), "damaged"), {std::string(33U << 20U, 'x'), "too large"}}) {
        debug->second = content;
        const auto model = loadBytes(makeArchive(files));
        EXPECT_THAT(framesOfFirst(*model, "aten::sigmoid"), testing::IsEmpty());
        EXPECT_THAT(model->warnings, ElementsAre(testing::HasSubstr(cause)));
        EXPECT_FALSE(model->partial);
    }
}

TEST(SourceLines, FramesAreToldApartByTheirPaths) {
    using enum SourceFrame::Owner;
    const std::vector<SourceFrame> frames =
        framesOf("Traceback:\r\n  File \"C:\\me\\torch\\net.py\", line 7, in run\r\n    y = f(x)\r\n    ^^^^\r\n"
                 "File \"/v/site-packages/timm/vit.py\", line 8, in forward\n"
                 "File \"C:\\v\\Lib\\site-packages\\torch\\nn\\functional.py\", line 9\nFile \"<eval_with_key>.3\", "
                 "line 1, in f");
    ASSERT_EQ(frames.size(), 4U);
    EXPECT_THAT((std::array{frames[0].owner(), frames[1].owner(), frames[2].owner(), frames[3].owner()}),
                ElementsAre(Framework, Framework, Package, User));
    EXPECT_EQ(frames[3].code, "y = f(x)");
    EXPECT_EQ(frames[3].function, "run");
}

} // namespace
} // namespace netlens::test
