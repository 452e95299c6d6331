#include "tests/formats/executorch/writer.h"
#include "tests/support/archives.h"
#include "tests/support/files.h"
#include "tests/support/inference.h"
#include "tests/support/queries.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <map>

namespace netlens::executorch {
namespace {

/// A package as ExecuTorch's Core ML backend stores it.
std::string flatFolderOf(const test::ArchiveFiles& package) {
    std::string data;
    nlohmann::json nodes;
    std::map<std::filesystem::path, std::size_t> places;
    const auto placeOf = [&](const std::filesystem::path& path) {
        const auto [entry, isNew] = places.try_emplace(path, places.size());
        if (isNew) nodes.push_back({{"name", path.filename()}, {"children", nlohmann::json::object()}});
        return entry->second;
    };
    for (const auto& [name, content] : package) {
        std::filesystem::path path = "lowered_module/model.mlpackage/" + name;
        const std::size_t file = placeOf(path);
        nodes[file]["dataRegion"] = {{"offset", data.size()}, {"size", content.size()}};
        data += content;
        for (; path.has_parent_path(); path = path.parent_path()) {
            const std::size_t folder = placeOf(path.parent_path());
            nodes[folder]["children"][path.filename()] = placeOf(path);
        }
    }
    const std::string index = nlohmann::json{{"nodes", nodes}}.dump();
    return data + std::string(index.rbegin(), index.rend());
}

std::shared_ptr<const Model> programCalling(const test::ArchiveFiles& package, std::size_t padding = 0) {
    Writer writer;
    const int x = writer.planned();
    const int y = writer.planned();
    const int hidden = writer.planned();
    writer.delegate("CoreMLBackend", flatFolderOf(package) + std::string(padding, '\0'), {x, y, hidden});
    return test::loadBytes(writer.finish({x}, {y, hidden}));
}

test::ArchiveFiles attentionPackage() {
    return test::unpackArchive(test::readData("coreml/attention_int8_ios16.mlpackage.zip"));
}

TEST(ExecuTorchCoreMl, APackageOpensInPlace) {
    const auto model = programCalling(attentionPackage());
    const Node& call = test::firstNodeWithOp(*model, "CoreMLBackend");
    const Node& linear = test::firstNodeWithOp(*model, "linear");
    EXPECT_THAT(model->warnings, testing::IsEmpty());
    EXPECT_EQ(linear.graph, call.subgraphs.at(0));
    EXPECT_EQ(linear.backend, "CoreMLBackend");
    EXPECT_EQ(model->values[model->graphs[linear.graph].inputs.at(0)].boundTo, model->graphs[0].inputs[0]);
    EXPECT_EQ(model->resolve(model->graphs[0].outputs[0]), model->graphs[linear.graph].outputs.at(0));
    EXPECT_EQ(test::costOf(*model).flops, 90'624U);
}

TEST(ExecuTorchCoreMl, ADamagedPackageLeavesOneNodeAndAWarning) {
    test::ArchiveFiles package = attentionPackage();
    std::erase_if(package, [](const auto& file) { return file.first.ends_with("weight.bin"); });
    const auto model = programCalling(package);
    EXPECT_EQ(model->graphs.size(), 1U);
    EXPECT_THAT(model->warnings, testing::ElementsAre(testing::HasSubstr("weight.bin")));
}

TEST(ExecuTorchCoreMl, ZerosMayFollowTheIndex) {
    const auto model = programCalling(attentionPackage(), 33);
    EXPECT_THAT(model->warnings, testing::IsEmpty());
    EXPECT_EQ(test::costOf(*model).flops, 90'624U);
}

} // namespace
} // namespace netlens::executorch
