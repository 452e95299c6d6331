#include "core/base/error.h"
#include "core/base/parse_number.h"
#include "core/model/describe.h"
#include "formats/profilers/formats.h"

namespace netlens::profilers {
namespace {

constexpr std::string_view kKernelEnding = "_kernel_time";

/// The name that a node or its result had before one step of the graph optimizer; nothing if it shows no such step.
std::optional<std::string> beforeOptimizing(const std::string& name) {
    if (name.starts_with("fused ")) return name.substr(name.find(' ') + 1);
    if (name.ends_with('/')) return name.substr(0, name.size() - 1);
    if (const std::size_t token = name.rfind("_token_"); token != std::string::npos) return name.substr(0, token);
    for (const std::string_view ending : {"_bn_nchwc", "_nchwc", "_quant", "_nhwc", "/duplicated"}) {
        if (name.ends_with(ending)) return name.substr(0, name.size() - ending.size());
    }
    const std::size_t slash = name.rfind('/');
    const bool isFusion = slash != std::string::npos && name.find("Fusion", slash) != std::string::npos;
    return isFusion ? std::optional(name.substr(0, slash)) : std::nullopt;
}

class OnnxRuntimeProfile : public Profile {
public:
    OnnxRuntimeProfile(const Source& source, Progress& progress) {
        std::unordered_map<std::string, std::size_t> positions;
        forEachTraceEvent(source, progress, [&](Json event) {
            std::string_view name = event["name"].string();
            m_runs += name == "model_run" ? 1 : 0;
            if (event["cat"].string() != "Node" || !name.ends_with(kKernelEnding)) return;
            name.remove_suffix(kKernelEnding.size());
            const auto [entry, added] = positions.try_emplace(std::string(name), m_kernels.size());
            if (added) m_kernels.push_back({entry->first});
            m_kernels[entry->second].microseconds += event["dur"].real().value_or(0);
        });
        if (m_kernels.empty()) throw Error(Text::tr("The profile has no times of operators."));
    }

    [[nodiscard]] ProfileMatch match(const Model& model, GraphId graph, std::optional<std::size_t>,
                                     Progress& progress) const override {
        const GraphNames known(model, graph);
        ProfileMatch match(model, graph);
        match.tool = "onnxruntime";
        match.unit = "ms";
        match.runs = std::max<std::size_t>(m_runs, 1);
        for (const Kernel& kernel : m_kernels) {
            progress.checkCancelled();
            const double time = kernel.microseconds / kMicrosecondsInMillisecond / match.runs;
            match.count(place(kernel.name, time, known, model, match), kernel.name, time);
        }
        return match;
    }

private:
    struct Kernel {
        std::string name;
        double microseconds = 0; ///< of all runs
    };

    /// Adds `time` to the node that a kernel came from, undoing the optimizer's renamings one by one. Returns whether
    /// there is such a node.
    static bool place(const std::string& kernel, double time, const GraphNames& known, const Model& model,
                      ProfileMatch& match) {
        constexpr int kMostSteps = 8;
        std::optional<std::string> name = kernel;
        for (int step = 0; name && step < kMostSteps; ++step, name = beforeOptimizing(*name)) {
            // Only nodes and values count: a name that matches a module's path has been cut too far.
            const bool isKnown = !known.find(GraphNames::Kind::Node, *name).empty() ||
                                 !known.find(GraphNames::Kind::Value, *name).empty();
            if (isKnown) return match.addByName(known, model, *name, time);
        }
        const NodeId node = unnamedNode(kernel, model, match.graph);
        if (node != kNone) addNumber(match.nodes[node], time);
        return node != kNone;
    }

    /// A node with no name is called by its operator and its place in the graph: "Relu_7".
    static NodeId unnamedNode(std::string_view name, const Model& model, GraphId graph) {
        const std::size_t mark = name.rfind('_');
        if (mark == std::string_view::npos || graph == kNone) return kNone;
        const std::vector<NodeId>& nodes = model.graphs[graph].nodes;
        const std::size_t index = parseNumber<std::size_t>(name.substr(mark + 1)).value_or(nodes.size());
        if (index >= nodes.size()) return kNone;
        const Node& node = model.nodes[nodes[index]];
        const std::vector<ValueId> results = valuesOf(node.outputs);
        const bool isUnnamed = !results.empty() && model.values[results.front()].name == node.name;
        return isUnnamed && shortOperatorName(model.operatorOf(node).name) == name.substr(0, mark) ? nodes[index]
                                                                                                   : kNone;
    }

    std::vector<Kernel> m_kernels;
    std::size_t m_runs = 0;
};

} // namespace

bool isOnnxRuntimeProfile(const Source& source) {
    const auto has = [&](std::string_view text) { return source.head().find(text) != std::string_view::npos; };
    return skipJsonLead(source.head()).starts_with('[') && has("\"cat\"") && (has("\"Session\"") || has(kKernelEnding));
}

std::shared_ptr<const Profile> readOnnxRuntimeProfile(const Source& source, Progress& progress) {
    return std::make_shared<OnnxRuntimeProfile>(source, progress);
}

} // namespace netlens::profilers
