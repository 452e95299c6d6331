#include "core/model/builder.h"
#include "formats/pytorch/operators/catalog.h"
#include "tests/support/files.h"
#include "tests/support/inference.h"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <sstream>

namespace netlens::test {
namespace {

/// A model of the one call that a line of operator_calls.jsonl describes, without the types of its results.
class RecordedCall {
public:
    explicit RecordedCall(const nlohmann::json& line) {
        Node node{
            .op = m_builder.addOperator(torch::operatorInfo, line[0].get<std::string>(), line[1].get<std::string>())};
        for (const auto& [name, content] : line[2].items()) addArgument(node, m_builder.intern(name), content);
        node.outputs.push_back({"output"});
        for (const auto& result : line[3].is_array() ? line[3] : nlohmann::json::array({line[3]})) {
            node.outputs[0].values.push_back(m_builder.addValue("y"));
            if (result.is_object()) results.emplace_back(node.outputs[0].values.back(), typeIn(result));
        }
        m_builder.addNode(m_builder.addGraph("forward"), std::move(node));
        loaded = std::move(m_builder).finish();
    }

    std::shared_ptr<const Model> loaded;
    std::vector<std::pair<ValueId, Type>> results;

private:
    Type typeIn(const nlohmann::json& tensor) {
        return {dtypeNamed(m_builder.intern(tensor.begin().key())),
                shapeOf(tensor.front().get<std::vector<std::int64_t>>())};
    }

    Datum datumIn(const nlohmann::json& content) {
        if (content.is_boolean()) return content.get<bool>();
        if (content.is_number_integer()) return content.get<std::int64_t>();
        if (content.is_number()) return content.get<double>();
        if (content.is_string()) return m_builder.intern(content.get<std::string>());
        if (content.is_object()) return Str("x");
        if (!content.is_array()) return {};
        DatumList items;
        for (const auto& item : content) items.push_back(datumIn(item));
        return items;
    }

    void addArgument(Node& node, Str name, const nlohmann::json& content) {
        Port port{name};
        for (const auto& item : content.is_array() ? content : nlohmann::json::array({content})) {
            if (item.is_object()) port.values.push_back(m_builder.addValue("x", m_builder.addType(typeIn(item))));
        }
        if (port.values.empty() || (content.is_array() && port.values.size() < content.size())) {
            node.attributes.push_back({name, datumIn(content)});
        }
        if (!port.values.empty()) node.inputs.push_back(std::move(port));
    }

    ModelBuilder m_builder;
};

TEST(TorchRules, AgreeWithPyTorchOnItsOwnOperatorSamples) {
    std::istringstream lines(readData("shapes/operator_calls.jsonl"));
    int results = 0;
    int whole = 0;
    for (std::string text; std::getline(lines, text);) {
        const auto line = nlohmann::json::parse(text);
        const RecordedCall call(line);
        const auto model = inferred(*call.loaded);
        for (const std::string& warning : model->warnings)
            EXPECT_EQ(warning.find("cannot run"), std::string::npos) << text;
        for (const auto& [value, truth] : call.results) {
            const Type& found = model->typeOf(value);
            EXPECT_FALSE(contradicts(found, truth)) << "wrong " << describeType(found) << " for " << text;
            ++results;
            whole += found.dtype == truth.dtype && found.shape == truth.shape ? 1 : 0;
        }
        const Cost cost = costOf(*model);
        if (!line[4].is_null() && cost.withoutFlops == 0) {
            EXPECT_EQ(cost.flops, line[4].get<std::uint64_t>()) << text;
        }
    }
    EXPECT_GT(results, 1000);
    EXPECT_GT(whole, results * 0.9);
}

} // namespace
} // namespace netlens::test
