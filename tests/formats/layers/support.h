#pragma once

#include "core/analysis/shapes/interpreter.h"
#include "core/analysis/tensor/element_reader.h"
#include "core/operations/names.h"
#include "tests/formats/common/protobuf/wire_writer.h"
#include "tests/support/files.h"
#include "tests/support/inference.h"
#include "tests/support/queries.h"
#include "tests/support/simple_view.h"
#include "tests/support/weights.h"

#include <gmock/gmock.h>

// For the tests of the formats that are built on formats/common/layers.
namespace netlens::test {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

inline std::string outputTypeOf(const Model& model, const std::vector<std::string>& inputs = {}) {
    return typeText(*inferred(model, inputs), model.graphs[0].outputs.back());
}

inline std::string simpleTitlesOf(std::string_view dataFile) {
    return boxTitles(*simpleView(loadData(dataFile)));
}

/// What `read` makes of the first node with that operator, after shapes were inferred.
template <typename Read>
auto readFirst(const Model& stored, std::string_view op, Read read) {
    const std::shared_ptr<const Model> model = inferred(stored);
    Progress progress;
    shapes::Interpreter facts(*model, progress);
    return read(shapes::Call(facts, firstNodeWithOp(*model, op)));
}

template <typename Op>
Op firstOperation(const Model& model, std::string_view op) {
    return std::get<Op>(readFirst(model, op, ops::operationOf).value());
}

/// Checks each shape that the file stores against the one that the operator's rule gives, and returns how many.
inline int countShapesLikeStored(const Model& model) {
    Progress progress;
    shapes::Interpreter facts(model, progress);
    for (const GraphId root : model.roots) facts.runRoot(root, shapes::exampleFacts(model, model.graphs[root]));
    int count = 0;
    for (const Node& node : model.nodes) {
        const OperatorRules* rules = model.operatorOf(node).info.rules;
        if (rules == nullptr || rules->shape == nullptr || !node.subgraphs.empty() || node.outputs.empty()) continue;
        const auto stored = shapes::factOfType(model.typeOf(node.outputs[0].values.at(0))).shape;
        try {
            const shapes::Fact result = rules->shape({facts, node});
            const shapes::Sizes found = (result.isList() ? result.asItems().at(0) : result).asShape();
            const auto mayBeEqual = [](const auto& a, const auto& b) { return !a.known() || !b.known() || a == b; };
            EXPECT_TRUE(!stored || std::ranges::equal(found, *stored, mayBeEqual)) << node.name;
            count += stored ? 1 : 0;
        } catch (const shapes::Misfit&) {
            ADD_FAILURE() << node.name;
        } catch (const shapes::Undecided&) {
            continue;
        }
    }
    return count;
}

} // namespace netlens::test
