#pragma once

#include "core/model/describe.h"
#include "tests/support/files.h"
#include "tests/support/queries.h"

#include <gmock/gmock.h>

namespace netlens::executorch {

using test::attributeText;
using test::firstNodeWithOp;
using test::loadBytes;
using test::nodesWithOp;
using test::propertyText;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

inline std::string samplePath(std::string_view name) {
    return test::dataPath("executorch/" + std::string(name));
}

inline std::shared_ptr<const Model> sample(std::string_view name) {
    return test::loadFile(samplePath(name));
}

inline ValueId inputOf(const Node& node, std::size_t port = 0) {
    return node.inputs.at(port).values.at(0);
}

inline ValueId outputOf(const Node& node, std::size_t port = 0) {
    return node.outputs.at(port).values.at(0);
}

inline std::string typeText(const Model& model, ValueId value) {
    return describeType(model.typeOf(value));
}

/// The operator that made a value, or else the value's name.
inline std::string sourceOf(const Model& model, ValueId id) {
    const Value& value = model.values[model.resolve(id)];
    return std::string(value.producer == kNone ? value.name : model.operatorOf(model.nodes[value.producer]).name);
}

/// `sourceOf` for each of a node's inputs.
inline std::vector<std::string> sourcesOf(const Model& model, const Node& node) {
    std::vector<std::string> sources;
    for (const Port& port : node.inputs) {
        for (const ValueId value : port.values) sources.push_back(sourceOf(model, value));
    }
    return sources;
}

inline std::vector<std::string> opsOf(const Model& model, GraphId graph) {
    std::vector<std::string> ops;
    for (const NodeId node : model.graphs[graph].nodes)
        ops.emplace_back(shortOperatorName(model.operatorOf(model.nodes[node]).name));
    return ops;
}

inline const Tensor& weightOf(const Model& model, const Node& node, std::size_t port) {
    return model.tensors.at(model.values[inputOf(node, port)].tensor);
}

} // namespace netlens::executorch
