#pragma once

#include "core/model/describe.h"
#include "tests/support/archives.h"
#include "tests/support/files.h"
#include "tests/support/queries.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace netlens::test {

/// A TorchScript file whose root is of the class `M` in `source`. `fields` are its attributes as pickled keys and
/// values.
inline std::string scriptArchive(const std::string& source, const std::string& fields = "") {
    return makeArchive({{"m/data.pkl", "c__torch__\nM\n)\x81(" + fields + "db."},
                        {"m/constants.pkl", ")."},
                        {"m/code/__torch__.py", source}});
}

/// One line for each node, "y = add.Scalar(self=x, other=1)", then its subgraphs' lines; last the outputs.
inline std::string graphListing(const Model& model, GraphId graph, const std::string& indent = "") {
    std::string text;
    for (const NodeId id : model.graphs[graph].nodes) {
        const Node& node = model.nodes[id];
        std::vector<std::string> results;
        std::vector<std::string> arguments;
        for (const Port& port : node.outputs)
            for (const std::string& name : valueNames(model, port.values)) results.push_back(name);
        for (const Port& port : node.inputs)
            arguments.push_back(
                fmt::format("{}={}", std::string(port.name), fmt::join(valueNames(model, port.values), "+")));
        for (const Attribute& attribute : node.attributes)
            arguments.push_back(std::string(attribute.name) + "=" + describeDatum(model, attribute.value));
        const Operator& op = model.operatorOf(node);
        text += fmt::format("{}{}{}{}{}{}({})\n", indent, fmt::join(results, ", "), results.empty() ? "" : " = ",
                            shortOperatorName(op.name), op.overload.empty() ? "" : ".", std::string(op.overload),
                            fmt::join(arguments, ", "));
        for (const GraphId inner : node.subgraphs) text += graphListing(model, inner, indent + "  ");
    }
    return text + fmt::format("{}-> {}\n", indent, fmt::join(valueNames(model, model.graphs[graph].outputs), ", "));
}

inline std::string mainListing(const Model& model) {
    return graphListing(model, model.roots.at(0));
}

} // namespace netlens::test
