#include "core/report/comparison_report.h"

#include "core/analysis/compare/changes.h"
#include "core/analysis/compare/wording.h"
#include "core/report/text_table.h"

#include <algorithm>

namespace netlens::compare {
namespace {

using Differences = std::vector<const Difference*>;

template <typename RowOf>
std::string shortTable(const Differences& differences, TextRows rows, std::size_t firstNumeric, RowOf rowOf) {
    if (differences.empty()) return {};
    for (const Difference* difference : firstItems(differences)) rows.push_back(rowOf(*difference));
    return formatTable(rows, firstNumeric) + formatRest(differences.size(), kMostListedRows) + "\n";
}

class JsonReport {
public:
    JsonReport(const Comparison& comparison, const TextSink& sink) : m_comparison(comparison), m_json(sink) {}

    void write(const std::function<void(JsonWriter&)>& addMembers) {
        m_json.object(
            [&] {
                m_json.key("same").boolean(m_comparison.same());
                m_json.key("complete").boolean(m_comparison.complete());
                m_json.key("structure_compared").boolean(m_comparison.structureCompared);
                m_json.key("nodes").object([&] { writeTally(tallyNodes(m_comparison)); });
                m_json.key("weights").object([&] {
                    writeTally(tallyWeights(m_comparison));
                    m_json.key("unread").number(m_comparison.unreadWeights);
                });
                m_json.key("unparsed").arrayOf(m_comparison.unparsedParts, [&](Str name) { m_json.string(name); });
                m_json.key("prefixes").object([&] { writeTexts(m_comparison.prefixes); });
                m_json.key("lifted").boolean(m_comparison.lifted.has_value());
                writeLifted(m_comparison.lifted.value_or(LiftedFindings()));
                writeDifferences("differences", m_comparison.differences);
                writeDifferences("undecided", m_comparison.undecided);
                if (addMembers) addMembers(m_json);
            },
            kLinePerItem);
    }

private:
    static constexpr std::array kSideKeys{"a", "b"};

    void writeLifted(const LiftedFindings& findings) {
        static constexpr std::array kRewrites{
            "decomposed", "fused",     "batch_norm_folded", "precomputed",           "transposed",
            "cast",       "quantized", "blocked",           "activations_quantized", "delegated"};
        m_json.key("conversions").arrayOfObjects(findings.rewrites, [&](const Rewrite& rewrite) {
            m_json.key("kind").string(kRewrites[static_cast<std::size_t>(rewrite.kind)]);
            m_json.key("count").number(rewrite.count);
            if (rewrite.error) m_json.key("relative_norm").number(*rewrite.error);
        });
        m_json.key("compared_at").arrayOf(findings.chosenInputs, [&](const std::string& input) {
            m_json.string(input);
        });
    }

    void writeDifferences(std::string_view key, const std::vector<Difference>& differences) {
        const auto members = [&](const Difference& difference) { writeDifference(difference); };
        m_json.key(key).arrayOfObjects(differences, members, kLinePerItem);
    }

    void writeTally(const Tally& tally) {
        m_json.key("added").number(tally.added);
        m_json.key("removed").number(tally.removed);
        m_json.key("changed").number(tally.changed);
        m_json.key("same").number(tally.same);
    }

    void writeTexts(const std::array<std::string, 2>& texts) {
        for (const std::size_t side : kSides) m_json.key(kSideKeys[side]).string(texts[side]);
    }

    void writeDifference(const Difference& difference) {
        static constexpr std::array kKinds{"added", "removed", "changed", "undecided"};
        static constexpr std::array kSubjects{"graph", "input", "output", "nodes", "weight"};
        const Model& model = *m_comparison.models[difference.side()];
        m_json.key("kind").string(kKinds[static_cast<std::size_t>(difference.kind)]);
        m_json.key("subject").string(kSubjects[static_cast<std::size_t>(difference.subject)]);
        m_json.key("name").string(difference.name);
        if (m_comparison.lifted) m_json.key("module").string(difference.module);
        m_json.optionalString("reason", difference.reason);
        if (const GraphId graph = difference.graphs[difference.side()]; graph != kNone)
            m_json.key("graph").string(model.graphs[graph].name);
        m_json.key("items").arrayOfObjects(difference.items,
                                           [&](const Difference::Item& item) { writeItem(difference.subject, item); });
        if (!difference.weights.empty())
            m_json.key("weights").arrayOf(difference.weights,
                                          [&](TensorId id) { m_json.string(model.tensors[id].name); });
        if (!difference.figures) return;
        m_json.key("differing_elements").number(difference.figures->differing);
        m_json.key("max_abs_difference").number(difference.figures->largest);
        m_json.key("relative_norm").number(difference.figures->relativeNorm);
        m_json.key("cosine").number(difference.figures->cosine);
        const auto& nans = difference.figures->nans;
        if (nans[kA] + nans[kB] == 0) return;
        m_json.key("nan").object([&] {
            for (const std::size_t side : kSides) m_json.key(kSideKeys[side]).number(nans[side]);
        });
    }

    void writeItem(Difference::Subject subject, const Difference::Item& item) {
        static constexpr std::array kAspects{"operator", "attribute", "shape", "dtype", "type",   "input",
                                             "output",   "backend",   "name",  "kind",  "values", "layout"};
        for (const std::size_t side : kSides) {
            m_json.key(kSideKeys[side]);
            if (item.ids[side] == kNone) {
                m_json.null();
            } else {
                m_json.object([&] { writeSubject(*m_comparison.models[side], subject, item.ids[side]); });
            }
        }
        m_json.key("changes").arrayOfObjects(item.changes, [&](const Change& change) {
            m_json.key("aspect").string(kAspects[static_cast<std::size_t>(change.aspect)]);
            m_json.key("name").string(change.name);
            writeTexts(change.texts);
        });
    }

    void writeSubject(const Model& model, Difference::Subject subject, std::uint32_t id) {
        switch (subject) {
        case Difference::Subject::Graph: return m_json.key("name").string(model.graphs[id].name);
        case Difference::Subject::Input:
        case Difference::Subject::Output: return m_json.key("name").string(model.values[id].name);
        case Difference::Subject::Weight: return m_json.key("name").string(model.tensors[id].name);
        case Difference::Subject::Nodes: break;
        }
        const Node& node = model.nodes[id];
        m_json.key("name").string(node.name);
        m_json.key("op").string(model.operatorOf(node).name);
        m_json.key("group").string(node.scope == kNone ? Str() : model.scopes[node.scope].path);
    }

    const Comparison& m_comparison;
    JsonWriter m_json;
};

} // namespace

std::string summarize(const Comparison& comparison) {
    Differences plain;
    Differences measured;
    for (const Difference& difference : comparison.differences)
        (difference.figures ? measured : plain).push_back(&difference);
    const auto figuresOf = [](const Difference& difference) { return difference.figures.value_or(WeightFigures()); };
    std::ranges::stable_sort(measured, std::greater(), [&](const Difference* difference) {
        const WeightFigures figures = figuresOf(*difference);
        return figures.rank(figures.relativeNorm);
    });

    const auto plainRow = [&](const Difference& difference) {
        return std::vector{std::string(markOf(difference.kind)), describeSubject(difference),
                           describePlace(comparison, difference), describeDetails(comparison, difference)};
    };
    std::string text = shortTable(plain, {}, std::string::npos, plainRow);
    const std::array<std::string, 3> headings = figureHeadings();
    const TextRows heading{{"", Text::tr("Weight"), Text::tr("Change"), headings[0], headings[1], headings[2]}};
    text += shortTable(measured, heading, 3, [&](const Difference& difference) {
        std::vector row{std::string(markOf(difference.kind)), describePlace(comparison, difference),
                        describeDetails(comparison, difference)};
        for (const std::string& figure : describeFigures(figuresOf(difference))) row.push_back(figure);
        return row;
    });
    Differences undecided;
    for (const Difference& difference : comparison.undecided) undecided.push_back(&difference);
    text += shortTable(undecided, {}, std::string::npos, plainRow);
    for (const std::string& line : describeTotals(comparison)) text += line + "\n";
    return text;
}

void writeJson(const Comparison& comparison, const TextSink& sink, const std::function<void(JsonWriter&)>& addMembers) {
    JsonReport(comparison, sink).write(addMembers);
}

} // namespace netlens::compare
