#include "tests/support/files.h"
#include "tests/support/inference.h"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <filesystem>

// Inference on whole PyTorch models, against the types that their files store or that running them gives.
namespace netlens::test {
namespace {

struct Recovered {
    int values = 0;
    int whole = 0;
};

/// Takes away the tensor types that operators produce, infers them and compares. Custom operators keep theirs.
void stripAndInfer(const std::string& path, Recovered& recovered) {
    const auto truth = loadFile(path);
    Model stripped = *truth;
    std::vector<ValueId> taken;
    for (ValueId id = 0; id < truth->values.size(); ++id) {
        const Value& value = truth->values[id];
        if (value.producer == kNone || !truth->typeOf(id).shape) continue;
        const Operator& op = truth->operatorOf(truth->nodes[value.producer]);
        if (truth->nodes[value.producer].backend == "VulkanBackend") continue; // it narrows indices to int32
        if (!op.name.starts_with("aten::") && !op.name.starts_with("higher_order::")) continue;
        // ExecuTorch's bounds are not shapes.
        if (std::ranges::any_of(*truth->typeOf(id).shape, [](Dim dim) { return dim.size >= 0 && !dim.isStatic(); }))
            return;
        stripped.values[id].type = kNone;
        taken.push_back(id);
    }
    const auto model = inferred(stripped);
    EXPECT_EQ(model->warnings, truth->warnings) << path;
    for (const ValueId id : taken) {
        const Type& found = model->typeOf(id);
        const Type& stored = truth->typeOf(id);
        EXPECT_FALSE(contradicts(found, stored)) << path << ": " << truth->values[id].name << " is "
                                                 << describeType(stored) << ", not " << describeType(found);
        ++recovered.values;
        recovered.whole += found.dtype == stored.dtype && found.shape == stored.shape ? 1 : 0;
    }
}

Recovered stripAndInferAll(const std::string& folder, std::string_view extension) {
    Recovered recovered;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.path().extension() == extension) stripAndInfer(entry.path(), recovered);
    }
    return recovered;
}

TEST(TorchInference, RecoversTheTypesThatExportsStore) {
    const Recovered recovered = stripAndInferAll(corpusPath("made/export").value_or(dataPath("export")), ".pt2");
    EXPECT_GT(recovered.values, 100);
    EXPECT_GT(recovered.whole, recovered.values * 0.8);
}

TEST(TorchInference, RecoversTheTypesOfExecuTorchKernels) {
    const Recovered recovered =
        stripAndInferAll(corpusPath("made/executorch").value_or(dataPath("executorch")), ".pte");
    EXPECT_GT(recovered.values, 100);
    EXPECT_GT(recovered.whole, recovered.values * 0.8);
}

} // namespace
} // namespace netlens::test
