#include "core/report/divergence_report.h"

#include "core/model/describe.h"
#include "core/report/text_table.h"

#include <cmath>

namespace netlens {
namespace {

constexpr std::size_t kMostGrowthRows = 10;
constexpr std::size_t kLongestComparedName = 120;

const Tensor& recordedTensor(const Divergence& divergence, std::size_t index, std::size_t side) {
    const Recording& recording = *divergence.recordings[side];
    return recording.arrays->tensors[recording.tensors[divergence.values[index].values[side]]];
}

std::string_view moduleOfCompared(const Divergence& divergence, std::size_t index) {
    for (const std::size_t side : compare::kSides) {
        const Model& model = *divergence.models[side];
        const NodeId node = model.values[divergence.values[index].values[side]].producer;
        if (node != kNone && model.nodes[node].scope != kNone) return model.scopes[model.nodes[node].scope].path;
    }
    return {};
}

class DivergenceJson {
public:
    DivergenceJson(JsonWriter& json, const Divergence& divergence, std::optional<double> tolerance)
        : m_json(json), m_divergence(divergence), m_tolerance(tolerance) {}

    void write() {
        m_json.key("first_divergence");
        if (const std::optional<std::size_t> first = m_divergence.first(m_tolerance)) {
            m_json.object([&] { nodeNames(*first); });
        } else {
            m_json.null();
        }
        const auto values = [&] {
            for (std::size_t index = 0; index < m_divergence.values.size(); ++index)
                m_json.object([&] { valueMembers(index); });
        };
        const auto members = [&] {
            for (const std::size_t side : compare::kSides)
                m_json.key(kKeys[side]).object([&] { recordingMembers(*m_divergence.recordings[side]); });
            m_json.key("values").array(values, kLinePerItem);
        };
        m_json.key("activations").object(members, kLinePerItem);
    }

private:
    static constexpr std::array kKeys{"a", "b"};

    void nodeNames(std::size_t index) {
        for (const std::size_t side : compare::kSides) m_json.key(kKeys[side]).string(m_divergence.nameOf(index, side));
    }

    void recordingMembers(const Recording& recording) {
        m_json.key("tensors").number(recording.names);
        m_json.key("matched").number(recording.matched);
    }

    void valueMembers(std::size_t index) {
        const ValueError& found = m_divergence.values[index];
        nodeNames(index);
        m_json.key("values").arrayOf(compare::kSides, [&](std::size_t side) {
            m_json.string(m_divergence.models[side]->values[found.values[side]].name);
        });
        m_json.key("group").string(moduleOfCompared(m_divergence, index));
        m_json.key("relative_norm").number(found.error.relative);
        m_json.key("max_abs_difference").number(found.error.largest);
        m_json.key("growth").number(found.growth());
        m_json.key("tolerance").number(m_tolerance.value_or(found.tolerance));
        m_json.key("diverges").boolean(found.diverges(m_tolerance));
        if (!found.otherShapes) return;
        m_json.key("shapes").arrayOf(compare::kSides, [&](std::size_t side) {
            m_json.arrayOf(recordedTensor(m_divergence, index, side).shape,
                           [&](std::int64_t size) { m_json.number(size); });
        });
    }

    JsonWriter& m_json;
    const Divergence& m_divergence;
    std::optional<double> m_tolerance;
};

} // namespace

std::string formatError(double error) {
    return fmt::format("{:.2g}", error);
}

std::string describeRecording(const Recording& recording) {
    std::string text = Text::tr("{0} of {1} tensors are on the graph.", recording.matched, recording.names);
    if (recording.matched < recording.names)
        text += " " + Text::tr("The first that is not is “{}”.", elided(recording.firstUnmatched, 80));
    // A plain file of tensors is listed as a module tree, and its notice says only that it holds no graph.
    if (recording.arrays->graphs.empty() && !recording.arrays->notice.empty())
        text += " " + printable(recording.arrays->notice);
    if (!recording.arrays->warnings.empty()) text += " " + elided(recording.arrays->warnings.front(), 300);
    return text;
}

std::string describeComparedNode(const Divergence& divergence, std::size_t index) {
    const std::string a = elided(divergence.nameOf(index, compare::kA), kLongestComparedName);
    const std::string b = elided(divergence.nameOf(index, compare::kB), kLongestComparedName);
    return a == b ? a : a + " ↔ " + b;
}

std::string describeError(const Divergence& divergence, std::size_t index, std::optional<double> tolerance) {
    const ValueError& found = divergence.values[index];
    if (found.otherShapes) {
        return Text::tr("The shapes differ: {0} and {1}.", describeType(recordedTensor(divergence, index, compare::kA)),
                        describeType(recordedTensor(divergence, index, compare::kB)));
    }
    if (std::isinf(found.error.largest)) return Text::tr("A NaN or an infinity is in one run only.");
    return Text::tr("Relative error {0}, tolerance {1}, largest difference {2}.", formatError(found.error.relative),
                    formatError(tolerance.value_or(found.tolerance)), formatError(found.error.largest));
}

std::string describeFirstDivergence(const Divergence& divergence, std::optional<double> tolerance) {
    const std::optional<std::size_t> first = divergence.first(tolerance);
    if (!first) return Text::tr("No divergence. Values that were compared: {}.", divergence.values.size());
    const std::string node = describeComparedNode(divergence, *first);
    const std::string_view module = moduleOfCompared(divergence, *first);
    const bool namesModule = module.empty() || node.find(module) != std::string::npos;
    const std::string place = namesModule ? node : fmt::format("{} ({})", node, elided(module, kLongestComparedName));
    return (divergence.isInput(*first) ? Text::tr("The runs had different inputs: {}.", place)
                                       : Text::tr("First divergence: {}.", place)) +
           " " + describeError(divergence, *first, tolerance);
}

std::string summarizeDivergence(const Divergence& divergence, std::optional<double> tolerance) {
    std::string text = formatSection(Text::tr("Recordings"), {{"A", describeRecording(*divergence.recordings.front())},
                                                              {"B", describeRecording(*divergence.recordings.back())}});
    TextRows rows{{Text::tr("Node"), Text::tr("Error before"), Text::tr("Error after")}};
    for (const std::size_t index : divergence.largestGrowth(kMostGrowthRows)) {
        const ValueError& found = divergence.values[index];
        rows.push_back(
            {describeComparedNode(divergence, index), formatError(found.inherited), formatError(found.error.relative)});
    }
    if (rows.size() > 1) text += formatSection(Text::tr("Where the error grows most"), rows, 1);
    return text + "\n" + describeFirstDivergence(divergence, tolerance) + "\n";
}

void writeDivergence(JsonWriter& json, const Divergence& divergence, std::optional<double> tolerance) {
    DivergenceJson(json, divergence, tolerance).write();
}

} // namespace netlens
