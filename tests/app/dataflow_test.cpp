#include "core/base/text.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <set>

namespace netlens::test {
namespace {

/// A literal of the program, or memory that a kernel is lent for its own use.
bool needsNoSource(const Model& model, ValueId id, const Node* reader) {
    if (model.values[id].facts && model.values[id].facts->literal) return true;
    if (reader == nullptr || model.format != "executorch") return false;
    // CMSIS-NN's kernels take scratch space last, and a copy overwrites its first argument.
    const Str op = model.operatorOf(*reader).name;
    if (op.starts_with("cortex_m::")) return reader->inputs.back().values.front() == id;
    return (op == "aten::copy_" || op == "executorch_prim::et_copy_index") &&
           reader->inputs.front().values.front() == id;
}

std::vector<std::string> valuesFromNowhere(const Model& model) {
    std::set<ValueId> inputs;
    for (const Graph& graph : model.graphs) {
        inputs.insert(graph.inputs.begin(), graph.inputs.end());
        for (const SignatureEntry& entry : graph.signature.inputs) inputs.insert(entry.value);
    }
    std::vector<std::string> lost;
    const auto check = [&](ValueId id, const Node* reader) {
        const Value& value = model.values[id];
        if (value.producer != kNone || value.tensor != kNone || inputs.contains(id) || needsNoSource(model, id, reader))
            return;
        lost.push_back(fmt::format("{} of {}", std::string_view(value.name),
                                   reader != nullptr ? std::string_view(reader->name) : "the outputs"));
    };
    for (const Node& node : model.nodes) {
        for (const Port& port : node.inputs) {
            for (const ValueId value : port.values) check(value, &node);
        }
    }
    for (const Graph& graph : model.graphs) {
        for (const ValueId value : graph.outputs) check(value, nullptr);
    }
    return lost;
}

TEST(Dataflow, EveryValueThatIsReadHasAProducerIsAnInputOrIsAWeight) {
    std::size_t checked = 0;
    forEachModel([&](const std::string& path, const std::shared_ptr<const Model>& model) {
        const auto saysSo = [](const std::string& warning) {
            return warning.starts_with("Nothing in the file produces");
        };
        if (std::ranges::any_of(model->warnings, saysSo)) return;
        EXPECT_THAT(valuesFromNowhere(*model), testing::IsEmpty()) << path;
        ++checked;
    });
    EXPECT_GT(checked, 100);
}

} // namespace
} // namespace netlens::test
