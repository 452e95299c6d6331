#include "core/model/weights.h"
#include "formats/common/modules/module_tree.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>

namespace netlens::test {
namespace {

using Totals = std::pair<std::uint64_t, std::uint64_t>;

Totals parametersAndBytes(const Model& model) {
    WeightCounter counter(model);
    for (TensorId id = 0; id < model.tensors.size(); ++id) counter.addTensor(id);
    return {counter.totals().parameters, counter.totals().bytes};
}

TEST(WeightTotals, RealFilesHaveTheirKnownParametersAndBytes) {
    const std::vector<std::pair<const char*, Totals>> files{
        {"checkpoint/row_and_column.pt", {8, 32}},  {"checkpoint/sparse_big.pt", {1, 20}},
        {"checkpoint/layer_names.pt", {60, 240}},   {"checkpoint/quantized_state_dict.pt", {146, 200}},
        {"checkpoint/random_state.pt", {10, 5032}}, {"checkpoint/dtensor.pt", {12, 48}},
        {"checkpoint/float4.pt", {16, 8}},          {"export/torchao_a.pt2", {4096, 4352}},
    };
    for (const auto& [name, totals] : files) EXPECT_EQ(parametersAndBytes(*loadData(name)), totals) << name;
}

TEST(WeightTotals, ViewsTakeNoMoreThanTheirStorage) {
    const Bytes storage = Bytes::owning(std::string(24, '\0'));
    const auto totalsOf = [&](std::vector<Tensor> views) {
        ModelBuilder builder;
        for (Tensor& view : views) {
            view.dtype = dtypeNamed("float32");
            view.data = storage;
            builder.addTensor(view);
        }
        return parametersAndBytes(builder.model());
    };
    EXPECT_EQ(totalsOf({{.shape = {2, 3}}, {.shape = {3, 2}, .strides = {1, 3}}, {.shape = {6}}}), Totals(6, 24));
    EXPECT_EQ(totalsOf({{.shape = {6}}, {.shape = {3}, .offset = 3}}).second, 24);
    EXPECT_EQ(totalsOf({{.shape = {1000, 2}, .strides = {0, 1}}}), Totals(2, 8));
}

TEST(WeightTotals, RolesAreEstimatedFromWholeNamesAndNeighbours) {
    const auto parametersAmong = [](const std::vector<Str>& names, Str dtype = "float32") {
        ModelBuilder builder;
        modules::ModuleTree tree(builder);
        for (const Str name : names)
            tree.addTensor(builder.addTensor({.name = name, .dtype = dtypeNamed(dtype), .shape = {1}}), false);
        std::move(tree).finish();
        return parametersAndBytes(builder.model()).first;
    };
    EXPECT_EQ(parametersAmong({"norm.scale", "optimizer_net.weight", "rng.bias", "rng_embedding"}), 4);
    EXPECT_EQ(
        parametersAmong({"q.scale", "q.zero_point", "fc.weight_scale", "optimizer.state.0.step", "bn.running_var"}), 0);
    EXPECT_EQ(parametersAmong({"fc.qweight", "fc.g_idx", "position_ids"}, "int32"), 1);
    EXPECT_EQ(parametersAmong({"fc.weight", "cuda_rng_state"}, "uint8"), 1);
}

} // namespace
} // namespace netlens::test
