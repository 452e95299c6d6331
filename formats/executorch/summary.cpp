#include "formats/executorch/summary.h"

#include "core/model/notes.h"
#include "core/model/weights.h"
#include "formats/executorch/delegates/xnnpack_rules.h"
#include "formats/executorch/reading.h"

namespace netlens::executorch {
namespace {

struct BackendUse {
    std::vector<NodeId> calls;
    std::vector<NodeId> operators;
    std::map<std::uint64_t, std::uint64_t> blobSizes; ///< by offset, since calls share blobs
};

Attributes describeUse(const BackendUse& use, WeightCounter& weights) {
    Attributes facts;
    const auto add = [&](Label label, Datum value) { facts.push_back({label, std::move(value)}); };
    if (!use.operators.empty()) add(Label::of("Operators"), static_cast<std::int64_t>(use.operators.size()));
    if (!use.calls.empty()) {
        std::uint64_t blobs = 0;
        for (const auto& [offset, size] : use.blobSizes) blobs += size;
        add(Label::of("Calls"), static_cast<std::int64_t>(use.calls.size()));
        add(Label::of("Compiled size"), ByteCount{blobs});
    }
    weights.reset();
    for (const NodeId node : use.operators) weights.addNode(node);
    for (const NodeId node : use.calls) weights.addNode(node);
    if (weights.totals().bytes > 0) add(Label::of("Weights"), ByteCount{weights.totals().bytes});
    return facts;
}

} // namespace

void Summary::addSections(ModelBuilder& builder) const {
    const Model& model = builder.model();
    std::map<Str, BackendUse> uses;
    for (const auto& [call, blob] : m_calls) {
        BackendUse& use = uses[model.nodes[call].backend];
        use.calls.push_back(call);
        use.blobSizes.emplace(blob.offsetInStore(), blob.size());
        for (const GraphId graph : model.nodes[call].subgraphs) {
            use.operators.insert(use.operators.end(), model.graphs[graph].nodes.begin(),
                                 model.graphs[graph].nodes.end());
        }
    }

    WeightCounter weights(model);
    Attributes backends;
    for (const auto& [backend, use] : uses) backends.push_back({backend, describeUse(use, weights)});
    if (!m_kernels.empty()) backends.push_back({kPortable, describeUse({.operators = m_kernels}, weights)});
    builder.addSection(Text::tr("Delegation"), std::move(backends));
    if (uses.contains(kXnnpack))
        builder.addSection(Text::tr("Backends"), {{kBackendOperations, Attributes{{kXnnpack, xnnOperations()}}}}, true);
}

} // namespace netlens::executorch
