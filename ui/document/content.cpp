#include "ui/document/content.h"

#include "core/analysis/shapes/infer.h"
#include "ui/base/qt_strings.h"
#include "ui/document/model_file.h"

#include <QCoreApplication>
#include <QStringList>

#include <algorithm>

namespace netlens::ui {
namespace {

/// Says how many node outputs of the graph `root` have a shape now, and adds the first new warnings. Values that are
/// known not to be tensors do not count.
QString summarizeInference(const Model& loaded, const Model& result, GraphId root) {
    qulonglong values = 0;
    qulonglong shaped = 0;
    qulonglong gained = 0;
    for (ValueId id = 0; id < result.values.size(); ++id) {
        const NodeId producer = result.values[id].producer;
        const Type& type = result.typeOf(id);
        if (producer == kNone || !type.other.empty() || result.rootOf(producer) != root) continue;
        ++values;
        shaped += type.shape ? 1 : 0;
        gained += type.shape != loaded.typeOf(id).shape ? 1 : 0;
    }
    QStringList lines{QCoreApplication::translate("Document", "Values that got a shape: %L1. Now %L2 of %L3 have one.")
                          .arg(gained)
                          .arg(shaped)
                          .arg(values)};
    constexpr std::size_t kMostWarnings = 5;
    const auto added = std::span(result.warnings).subspan(loaded.warnings.size());
    for (const std::string& warning : added.first(std::min(added.size(), kMostWarnings)))
        lines << toQString(elided(warning, 300));
    return lines.join(u'\n');
}

/// Translates `wanted` into the ids of `model`. If its graph is gone, the result asks for the main graph.
DiagramRequest remapRequest(DiagramRequest wanted, const Content& shown, std::shared_ptr<const Model> model,
                            const IdMap& ids) {
    DiagramRequest fresh{
        .graph = ids.graph(wanted.graph), .filter = {.simple = wanted.filter.simple}, .style = wanted.style};
    if (fresh.graph == kNone) {
        fresh.graph = mainGraphOf(*model);
        fresh.model = std::move(model);
        return fresh;
    }
    std::vector<NodeId>& only = wanted.filter.only;
    const bool wasNeighbourhood = !only.empty();
    for (NodeId& node : only) node = ids.node(node);
    std::erase(only, kNone);
    if (wasNeighbourhood && only.empty()) {
        // All nodes of the neighbourhood are gone. Its groups are all open, so keeping its folds would open the whole
        // model.
        wanted = fresh;
        wanted.savedFolds = shown.foldsBeforeNeighbourhood;
    }
    wanted.model = std::move(model);
    wanted.graph = fresh.graph;
    return wanted;
}

} // namespace

ContentUpdate withVersion(const Content& shown, DiagramRequest wanted, std::shared_ptr<const Model> loaded,
                          Progress& progress) {
    ContentUpdate update{.content = {.loaded = loaded}};
    if (!isAnotherModel(*shown.loaded, *loaded)) update.ids = IdMap::byName(*shown.loaded, *loaded);
    std::shared_ptr<const Model> model = std::move(loaded);
    if (const GraphId graph = shown.inference ? update.ids.graph(shown.inference->graph) : kNone; graph != kNone) {
        update.content.inference = {graph, shown.inference->inputs};
        try {
            model = inferShapes(*model, shown.inference->inputs, progress, graph);
        } catch (const Error& error) {
            update.message = toQString(error.what());
        }
    }
    if (model == update.content.loaded) model = withEvidentShapes(std::move(model), progress);
    update.content.diagram = arrange(remapRequest(std::move(wanted), shown, std::move(model), update.ids), progress);
    return update;
}

ContentUpdate withInference(const Content& shown, DiagramRequest wanted, const InferenceInputs& inference,
                            Progress& progress) {
    wanted.model = inferShapes(*shown.loaded, inference.inputs, progress, inference.graph);
    return {{arrange(wanted, progress), shown.loaded, inference},
            IdMap::identity(),
            summarizeInference(*shown.loaded, *wanted.model, inference.graph)};
}

} // namespace netlens::ui
