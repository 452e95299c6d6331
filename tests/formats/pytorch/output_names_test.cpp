// The names under which a model's caller gets its outputs.

#include "core/model/notes.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>

namespace netlens::test {
namespace {

using testing::ElementsAre;

std::vector<std::string> outputNamesIn(const char* file) {
    const auto model = loadData(file);
    std::vector<std::string> names;
    for (const ValueId output : model->graphs[model->roots.front()].outputs)
        names.emplace_back(outputNameOf(*model, output));
    return names;
}

TEST(OutputNames, ComeFromDictsTuplesAndNamedTuples) {
    EXPECT_THAT(outputNamesIn("export/nested_outputs.pt2"),
                ElementsAre("cls_logits", "aux.boxes[0]", "aux.boxes[1]", "best.score", "best.index"));
    EXPECT_THAT(
        outputNamesIn("torchscript/control_scripted_torch2.14.pt"),
        ElementsAre("output[0].swapped", "output[0].box", "output[0].kind", "output[1].score", "output[1].index"));
    EXPECT_THAT(outputNamesIn("executorch/et060_xnnpack_partial.pte"), ElementsAre("output[0]", "output[1]"));
    EXPECT_THAT(outputNamesIn("export/cnn_torch2.14.pt2"), ElementsAre("softmax"));
}

} // namespace
} // namespace netlens::test
