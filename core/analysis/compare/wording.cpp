#include "core/analysis/compare/wording.h"

#include "core/analysis/compare/changes.h"
#include "core/model/describe.h"

#include <algorithm>
#include <cmath>

namespace netlens::compare {
namespace {

using Subject = Difference::Subject;

constexpr std::size_t kLongestName = 120;
constexpr std::size_t kMostListed = 4;

std::string aspectLabel(const Change& change) {
    switch (change.aspect) {
    case Change::Aspect::Operator: return Text::tr("operator");
    case Change::Aspect::Shape: return Text::tr("shape");
    case Change::Aspect::DType: return Text::tr("dtype");
    case Change::Aspect::Type: return Text::tr("type");
    case Change::Aspect::Input: return Text::tr("input");
    case Change::Aspect::Output: return Text::tr("outputs");
    case Change::Aspect::Backend: return Text::tr("backend");
    case Change::Aspect::Name: return Text::tr("name");
    case Change::Aspect::Kind: return Text::tr("kind");
    case Change::Aspect::Values: return Text::tr("values");
    case Change::Aspect::Layout: return Text::tr("layout");
    case Change::Aspect::Attribute: break;
    }
    return {};
}

std::string describeChange(const Change& change) {
    std::string label = aspectLabel(change);
    label.append(label.empty() || change.name.empty() ? "" : " ").append(change.name);
    const auto& [a, b] = change.texts;
    if (a.empty() && b.empty()) return change.aspect == Change::Aspect::Values ? label : Text::tr("{} differs", label);
    return fmt::format("{}: {} → {}", label, a.empty() ? "–" : a, b.empty() ? "–" : b);
}

template <typename Items, typename Describe>
std::string listFew(const Items& items, std::string_view separator, Describe describe) {
    std::string text;
    for (std::size_t i = 0; i < std::min(items.size(), kMostListed + 1); ++i)
        text.append(i == 0 ? "" : separator).append(i == kMostListed ? "…" : describe(items[i]));
    return text;
}

/// The path of the innermost scope around all of the nodes.
std::string_view commonScopePath(const Model& model, const Difference& difference) {
    const auto scopeOf = [&](const Difference::Item& item) { return model.nodes[item.ids[difference.side()]].scope; };
    const auto holds = [&](ScopeId outer, ScopeId scope) {
        while (scope != kNone && model.scopes[scope].path != model.scopes[outer].path)
            scope = model.scopes[scope].parent;
        return scope != kNone;
    };
    ScopeId common = scopeOf(difference.items.front());
    for (const Difference::Item& item : difference.items) {
        while (item.ids[difference.side()] != kNone && common != kNone && !holds(common, scopeOf(item)))
            common = model.scopes[common].parent;
    }
    return common == kNone ? Str() : model.scopes[common].path;
}

void addLiftedTotals(const Comparison& comparison, const LiftedFindings& findings, std::vector<std::string>& lines) {
    const Tally& operations = findings.operations;
    const Tally weights = tallyWeights(comparison);
    lines.push_back(Text::tr("Operations: {0} added, {1} removed, {2} changed, {3} the same.", operations.added,
                             operations.removed, operations.changed, operations.same));
    lines.push_back(Text::tr("Weights: {0} added, {1} removed, {2} changed, {3} the same.", weights.added,
                             weights.removed, weights.changed, weights.same));
    if (!comparison.undecided.empty()) lines.push_back(Text::tr("Undecided: {}.", comparison.undecided.size()));
    std::string done;
    for (const Rewrite& rewrite : findings.rewrites)
        done.append(done.empty() ? "" : "; ").append(describeRewrite(rewrite));
    if (!done.empty()) lines.push_back(Text::tr("The conversion: {}.", done));
    if (std::ranges::count(findings.rewrites, Rewrite::Kind::QuantizedActivations, &Rewrite::kind) > 0)
        lines.push_back(Text::tr("Only recordings can show whether the quantized ranges suit your data."));
    const auto text = [](const std::string& input) { return input; };
    if (!findings.chosenInputs.empty())
        lines.push_back(Text::tr("Compared at the sizes {}.", listFew(findings.chosenInputs, ", ", text)));
}

} // namespace

std::string_view markOf(Difference::Kind kind) {
    static constexpr auto kMarks = std::to_array<std::string_view>({"+", "−", "~", "?"});
    return kMarks[static_cast<std::size_t>(kind)];
}

std::string describeSubject(const Difference& difference) {
    switch (difference.subject) {
    case Subject::Graph: return Text::tr("Graph");
    case Subject::Input: return Text::tr("Input");
    case Subject::Output: return Text::tr("Output");
    case Subject::Weight: return Text::tr("Weight");
    case Subject::Nodes: break;
    }
    return difference.items.size() == 1 ? Text::tr("Node") : Text::tr("{} nodes", difference.items.size());
}

std::string describePlace(const Comparison& comparison, const Difference& difference) {
    const Model& model = *comparison.models[difference.side()];
    std::string place = elided(difference.name, kLongestName);
    const auto addModule = [&](std::string_view path) {
        if (difference.name.find(path) == std::string::npos) place += " (" + elided(path, kLongestName) + ")";
    };
    if (difference.subject == Subject::Weight) addModule(difference.module);
    if (difference.subject == Subject::Graph || difference.subject == Subject::Weight) return place;
    if (difference.subject == Subject::Nodes) {
        if (place.empty()) place = operatorText(model, difference.items.front().ids[difference.side()]);
        if (difference.items.size() > 1) place += " …";
        addModule(comparison.lifted ? difference.module : commonScopePath(model, difference));
    }
    if (model.roots.size() < 2) return place;
    return elided(model.graphs[difference.graphs[difference.side()]].name, kLongestName) + ": " + place;
}

std::string describeDetails(const Comparison& comparison, const Difference& difference) {
    const Difference::Item& first = difference.items.front();
    std::string changes = listFew(first.changes, "; ", describeChange);
    if (difference.kind == Difference::Kind::Undecided)
        return changes.empty() ? difference.reason : fmt::format("{} ({})", changes, difference.reason);
    if (!changes.empty() || difference.kind == Difference::Kind::Changed) return changes;
    const std::size_t side = difference.side();
    const Model& model = *comparison.models[side];
    switch (difference.subject) {
    case Subject::Graph: return {};
    case Subject::Input:
    case Subject::Output: return first.ids[side] == kNone ? "" : describeType(model.typeOf(first.ids[side]));
    case Subject::Weight: return describeType(model.tensors[first.ids[side]]);
    case Subject::Nodes: break;
    }
    return listFew(difference.items, ", ", [&](const auto& item) { return operatorText(model, item.ids[side]); });
}

std::array<std::string, 3> describeFigures(const WeightFigures& figures) {
    // The norm and the cosine of the other elements would make such a change look harmless.
    if (figures.nans[kA] + figures.nans[kB] > 0) return {"NaN", "NaN", "NaN"};
    return {fmt::format("{:.3g}", figures.largest), fmt::format("{:.3g}", figures.relativeNorm),
            std::isnan(figures.cosine) ? "–" : fmt::format("{:.6f}", figures.cosine)};
}

std::array<std::string, 3> figureHeadings() {
    return {Text::tr("Largest difference"), Text::tr("Relative norm"), Text::tr("Cosine")};
}

Tally tallyNodes(const Comparison& comparison) {
    if (!comparison.structureCompared) return {};
    if (comparison.lifted) return comparison.lifted->operations;
    std::size_t changed = 0;
    for (const Difference& difference : comparison.differences) {
        if (difference.subject == Subject::Nodes && difference.kind == Difference::Kind::Changed)
            changed += difference.items.size();
    }
    const std::size_t paired = comparison.nodes.pairs().size();
    return {.added = comparison.nodes.size(kB) - paired,
            .removed = comparison.nodes.size(kA) - paired,
            .changed = changed,
            .same = paired - changed};
}

Tally tallyWeights(const Comparison& comparison) {
    Tally tally{.same = comparison.identicalWeights};
    for (const Difference& difference : comparison.differences)
        tally.count(difference.kind, difference.subject == Subject::Weight ? 1 : difference.weights.size());
    return tally;
}

std::string describeRewrite(const Rewrite& rewrite) {
    const std::size_t count = rewrite.count;
    const std::string error = fmt::format("{:.2g}", rewrite.error.value_or(0));
    switch (rewrite.kind) {
    case Rewrite::Kind::Decomposed: return Text::tr("operators decomposed: {}", count);
    case Rewrite::Kind::Fused: return Text::tr("operators fused: {}", count);
    case Rewrite::Kind::BatchNormFolded: return Text::tr("batch norms folded: {}", count);
    case Rewrite::Kind::Precomputed: return Text::tr("constants precomputed: {}", count);
    case Rewrite::Kind::Transposed: return Text::tr("weights transposed: {}", count);
    case Rewrite::Kind::Cast: return Text::tr("weights cast: {0}, with a relative error of up to {1}", count, error);
    case Rewrite::Kind::Quantized:
        return Text::tr("weights quantized: {0}, with a relative error of up to {1}", count, error);
    case Rewrite::Kind::Blocked: return Text::tr("weights put into a blocked layout: {}", count);
    case Rewrite::Kind::QuantizedActivations: return Text::tr("activations quantized: {}", count);
    case Rewrite::Kind::Delegated: break;
    }
    return Text::tr("operations delegated: {}", count);
}

std::vector<std::string> describeTotals(const Comparison& comparison) {
    const Tally nodes = tallyNodes(comparison);
    const Tally weights = tallyWeights(comparison);
    std::vector<std::string> lines;
    if (comparison.differences.empty()) {
        lines.push_back(comparison.complete()
                            ? Text::tr("No differences were found.")
                            : Text::tr("The models may differ: no differences were found, but not everything could be "
                                       "compared."));
    }
    if (comparison.lifted) {
        addLiftedTotals(comparison, *comparison.lifted, lines);
    } else {
        lines.push_back(comparison.structureCompared
                            ? Text::tr("Nodes: {0} added, {1} removed, {2} changed, {3} the same.", nodes.added,
                                       nodes.removed, nodes.changed, nodes.same)
                            : Text::tr("These kinds of file are compared by their weights alone."));
        lines.push_back(Text::tr("Weights: {0} added, {1} removed, {2} changed, {3} identical.", weights.added,
                                 weights.removed, weights.changed, weights.same));
    }
    if (comparison.unreadWeights > 0)
        lines.push_back(Text::tr("Weights whose values could not be compared: {}.", comparison.unreadWeights));
    if (comparison.unreadAttributes > 0)
        lines.push_back(Text::tr("Attributes that could not be compared in full: {}.", comparison.unreadAttributes));
    if (!comparison.unparsedParts.empty() && comparison.differences.empty()) {
        const auto name = [](Str part) { return elided(part, kLongestName); };
        lines.push_back(Text::tr("The files differ in parts that netlens does not interpret: {}.",
                                 listFew(comparison.unparsedParts, ", ", name)));
    }
    for (const std::string& prefix : comparison.prefixes) {
        if (!prefix.empty())
            lines.push_back(Text::tr("Weights were paired without the prefix “{}”.", elided(prefix, kLongestName)));
    }
    return lines;
}

} // namespace netlens::compare
