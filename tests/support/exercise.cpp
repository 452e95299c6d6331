#include "tests/support/exercise.h"

#include "core/analysis/compare/comparison.h"
#include "core/analysis/cost/cost.h"
#include "core/analysis/memory/arena_use.h"
#include "core/analysis/parts/cut.h"
#include "core/analysis/shapes/infer.h"
#include "core/analysis/tensor/content.h"
#include "core/analysis/tensor/small_values.h"
#include "core/layout/edges.h"
#include "core/layout/graphviz/pool.h"
#include "core/model/operator_help.h"
#include "core/report/report.h"
#include "tests/support/diagrams.h"
#include "tests/support/files.h"
#include "tests/support/simple_view.h"

namespace netlens::test {
namespace {

/// Reads each tensor in every way but as it is stored, which `writeReports` does.
void readInOtherWays(const Model& model, Progress& progress) {
    for (TensorId id = 0; id < model.tensors.size(); ++id) {
        for (const Reading reading : readingsOf(model.tensors[id])) {
            if (reading == Reading::Stored) continue;
            try {
                const TensorContent content(model, id, reading, progress);
                static_cast<void>(content.histogram(content.statistics(progress), 16, progress));
            } catch (const Error&) {
                break;
            }
        }
    }
}

std::shared_ptr<const Model> withInferredShapes(const std::shared_ptr<const Model>& model, Progress& progress) {
    try {
        return inferShapes(*model, {}, progress);
    } catch (const Error&) {
        return model;
    }
}

void writeReports(const Model& model, Progress& progress) {
    CostTable costs(model, progress);
    const Report report{.model = model, .findings = surveyTensors(model, progress), .costs = &costs};
    writeJson(report, [](std::string_view) {});
    static_cast<void>(summarize(report));
    for (const Graph& graph : model.graphs) {
        const MemoryPlan& plan = graph.memoryPlan;
        for (std::uint32_t arena = 0; arena < plan.arenas.size(); ++arena) static_cast<void>(measureArena(plan, arena));
    }
}

void compareWithItself(const std::shared_ptr<const Model>& model, Progress& progress) {
    if (!model->hasOperators()) return;
    try {
        static_cast<void>(compare::compareModels(model, model, progress, compare::Level::Lifted));
    } catch (const Error&) {
        // A weight's bytes may fail to inflate.
    }
}

void askForHelp(const Model& model) {
    for (const Node& node : model.nodes) {
        if (const auto help = model.operatorOf(node).info.help) static_cast<void>(help(model, node));
    }
}

/// Saves the model's first and last node, each as a part. The first may lie in a subgraph.
void saveParts(const Model& model, Progress& progress) {
    if (model.partWriter == nullptr || model.nodes.empty()) return;
    for (const NodeId node : {NodeId{0}, static_cast<NodeId>(model.nodes.size() - 1)}) {
        try {
            model.partWriter->write(model, partOfNodes(model, {&node, 1}), "/dev/null", progress);
        } catch (const Error&) {
            continue;
        }
    }
}

void layOutUnfolded(std::shared_ptr<const Hierarchy> hierarchy, Progress& progress) {
    LayoutRequest request{.hierarchy = std::move(hierarchy), .style = {.showAttributes = true}};
    static_cast<void>(overviewFolds(*request.hierarchy));
    request.folds = foldsFor(*request.hierarchy, kExpandAll);
    request.measure = fixedPitchWidth;
    static_cast<void>(traceEdges(*layOut(request, GraphvizPool::shared(), progress)));
}

} // namespace

std::string exercise(std::string content) {
    std::shared_ptr<const Model> model;
    try {
        model = loadBytes(std::move(content));
    } catch (const Error& error) {
        // The registry gives this message for an exception that is no `Error`, which means that a reader lacks a check.
        if (std::string_view(error.what()).starts_with("The file cannot be read")) throw;
        return error.what();
    }
    Progress progress;
    readInOtherWays(*model, progress);
    model = withInferredShapes(model, progress);
    writeReports(*model, progress);
    askForHelp(*model);
    compareWithItself(model, progress);
    saveParts(*model, progress);
    for (const GraphId graph : model->roots) {
        layOutUnfolded(buildHierarchy(model, graph, {}, progress, cachedSmallTensors()), progress);
        layOutUnfolded(simpleView(model, graph), progress);
    }
    return {};
}

} // namespace netlens::test
