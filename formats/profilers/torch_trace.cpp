#include "formats/profilers/formats.h"
#include "formats/profilers/torch_placement.h"

#include <algorithm>
#include <cmath>

namespace netlens::profilers {
namespace {

class TorchTrace : public Profile {
public:
    explicit TorchTrace(TorchCalls trace) : m_trace(std::move(trace)) {}

    [[nodiscard]] ProfileMatch match(const Model& model, GraphId graph, std::optional<std::size_t> column,
                                     Progress& progress) const override {
        const GraphNames known(model, graph);
        ProfileMatch match(model, graph);
        match.tool = "torch.profiler";
        match.unit = "ms";
        if (m_trace.hasDeviceTimes) {
            match.columns = {{kHostTime, Text::tr("Time on the host")}, {kDeviceTime, Text::tr("Time on the device")}};
            match.column = column == kHostTime ? kHostTime : kDeviceTime;
        }
        // A mere list of modules is not in the order of their calls.
        const bool hasOrder = graph != kNone && !model.graphs[graph].onlyListsModules();
        placeTorchCalls(m_trace, model, hasOrder ? known.order() : std::vector<NodeId>(), match, progress);

        // A `record_function` range that is named after a node or a module overrides the time that was found by order.
        ProfileMatch named(model, graph);
        for (const auto& [name, times] : m_trace.annotations) {
            const double time = times[match.column] / kMicrosecondsInMillisecond / match.runs;
            if (named.addByName(known, model, name, time)) match.count(true, name, time);
        }
        const auto prefer = [](double own, double found) { return std::isnan(own) ? found : own; };
        std::ranges::transform(named.nodes, match.nodes, match.nodes.begin(), prefer);
        std::ranges::transform(named.scopes, match.scopes, match.scopes.begin(), prefer);
        return match;
    }

private:
    TorchCalls m_trace;
};

} // namespace

bool isTorchTrace(const Source& source) {
    const auto has = [&](std::string_view text) { return source.jsonHead().find(text) != std::string_view::npos; };
    return has("\"traceEvents\"") && (has("\"schemaVersion\"") || has("\"cpu_op\""));
}

std::shared_ptr<const Profile> readTorchTrace(const Source& source, Progress& progress) {
    return std::make_shared<TorchTrace>(readTorchCalls(source, progress));
}

} // namespace netlens::profilers
