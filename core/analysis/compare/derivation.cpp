#include "core/analysis/compare/derivation.h"

#include "core/analysis/compare/digest.h"
#include "core/analysis/compare/origin_views.h"
#include "core/analysis/tensor/content.h"
#include "core/analysis/tensor/scan.h"
#include "core/model/describe.h"

#include <algorithm>

namespace netlens::compare {
namespace {

bool hasOrigin(const Model& model, Origin::Kind kind) {
    return std::ranges::any_of(model.tensors,
                               [&](const Tensor& each) { return each.origin && each.origin->kind == kind; });
}

Tensor realNumbersOf(const Model& model, TensorId id) {
    const Tensor& tensor = model.tensors[id];
    requireProportionate(tensor, tensor.elementCount());
    Progress unwatched;
    return realContentOf(model, id, unwatched).realElements();
}

} // namespace

Derivation::Derivation(const Comparison& comparison) : m_comparison(comparison) {
    for (const std::size_t side : kSides) m_accounted[side].resize(comparison.models[side]->tensors.size());
    // Two adapters, or two conversions, are compared as they are stored.
    for (const Origin::Kind kind : {Origin::Kind::Update, Origin::Kind::Converted}) {
        const bool inA = hasOrigin(*comparison.models[kA], kind);
        if (inA == hasOrigin(*comparison.models[kB], kind)) continue;
        m_side = inA ? kA : kB;
        if (kind == Origin::Kind::Update) {
            linkAsAdapter();
        } else {
            linkAsConversion();
        }
        return;
    }
}

void Derivation::linkAsConversion() {
    for (ConversionLink& link : linkConversions(derived(), source())) {
        const TensorId first = link.sources.front();
        const Pair pair = pairOf(link.converted, first);
        m_converted.emplace(first, std::move(link));
        if (const ConversionLink* fitting = fittingConversion(pair)) {
            for (const TensorId id : fitting->sources) m_accounted[1 - m_side][id] = true;
        }
    }
}

void Derivation::linkAsAdapter() {
    const std::vector<AdapterLink> links = linkAdapter(derived(), source());
    // An adapter for some other model is not taken for one that changes nothing.
    if (std::ranges::all_of(links, [](const AdapterLink& link) { return link.factorB == kNone; })) return;
    for (const AdapterLink& link : links) {
        m_adapted.emplace(link.base, Adapted{link});
        if (link.replacement != kNone) m_accounted[m_side][link.replacement] = true;
        if (link.factorB != kNone) m_accounted[m_side][derived().tensors[link.factorB].origin->factorA] = true;
    }
    // No weight of the base counts as removed.
    m_accounted[1 - m_side].flip();
    m_untouched = std::ranges::count_if(source().tensors, isWeight) - links.size();
}

std::vector<Pair> Derivation::pairs() const {
    std::vector<Pair> all;
    all.reserve(m_converted.size() + m_adapted.size());
    for (const auto& [first, link] : m_converted) all.push_back(pairOf(link.converted, first));
    for (const auto& [base, link] : m_adapted)
        all.push_back(pairOf(link.factorB != kNone ? link.factorB : link.replacement, base));
    return all;
}

bool Derivation::accountsFor(std::size_t side, TensorId tensor) const {
    return m_accounted[side][tensor];
}

const ConversionLink* Derivation::fittingConversion(Pair pair) const {
    const auto found = m_converted.find(pair[1 - m_side]);
    if (found == m_converted.end() || found->second.converted != pair[m_side]) return nullptr;
    std::vector<Tensor> shapes;
    for (const TensorId id : found->second.sources) shapes.push_back({.shape = source().tensors[id].shape});
    const Tensor& converted = derived().tensors[pair[m_side]];
    return convertedShape(shapes, *converted.origin) == converted.shape ? &found->second : nullptr;
}

ValueFindings Derivation::compare(Pair pair, const Progress& progress,
                                  const std::function<void(std::uint64_t)>& advance) {
    try {
        if (const auto adapted = m_adapted.find(pair[1 - m_side]); adapted != m_adapted.end())
            return compareAdapted(adapted->second, progress, advance);
        if (const ConversionLink* link = fittingConversion(pair)) {
            std::vector<Tensor> sources;
            for (const TensorId id : link->sources) sources.push_back(realNumbersOf(source(), id));
            return compareViews(realNumbersOf(derived(), link->converted),
                                asConverted(sources, *derived().tensors[link->converted].origin), progress, advance);
        }
    } catch (const FileChanged&) {
        throw;
    } catch (const Error&) {
        return {ValueFindings::Verdict::Unread};
    }
    return compareValues(m_comparison, pair, progress, advance);
}

ValueFindings Derivation::compareAdapted(Adapted& link, const Progress& progress,
                                         const std::function<void(std::uint64_t)>& advance) const {
    const Tensor base = realNumbersOf(source(), link.base);
    // If the base was converted, the adapter has the layout of the original checkpoint and needs the same conversion.
    // An adapter that uses the base's own tensor names is already converted.
    const auto laidOutAsBase = [&](const Tensor& numbers, TensorId id) {
        const Tensor& stored = source().tensors[link.base];
        if (stored.origin == nullptr || derived().tensors[id].origin->names.front() == stored.name) return numbers;
        Origin layout = *stored.origin;
        if (id == link.factorB) layout.added = 0;
        return convertedShape({&numbers, 1}, layout) ? asConverted({&numbers, 1}, layout) : numbers;
    };
    Tensor adapted = base;
    if (link.replacement != kNone)
        adapted = laidOutAsBase(realNumbersOf(derived(), link.replacement), link.replacement);
    if (link.factorB == kNone) return compareViews(adapted, base, progress, advance);

    const Origin& origin = *derived().tensors[link.factorB].origin;
    LowRankProduct product(realNumbersOf(derived(), link.factorB), realNumbersOf(derived(), origin.factorA),
                           origin.scale.value_or(1), origin.transposed);
    const Tensor update = laidOutAsBase(product.matrix(), link.factorB);
    const bool updateFits = !adapted.shape.empty() && update.shape.front() == adapted.shape.front() &&
                            update.elementCount() == adapted.elementCount();
    if (!updateFits || adapted.shape != base.shape) {
        link.misfit = updateFits ? adapted.shape : update.shape;
        return {ValueFindings::Verdict::OtherShapes};
    }
    ValueFindings findings = compareViews(sumOfTensors(adapted, update), base, progress, advance);
    if (!origin.isPlainSum) findings.figures.reset();
    link.norm = product.norm();
    return findings;
}

ValueFindings Derivation::compareViews(Tensor ofDerived, Tensor ofSource, const Progress& progress,
                                       const std::function<void(std::uint64_t)>& advance) const {
    const auto holding = [](Tensor tensor) {
        auto model = std::make_shared<Model>();
        model->tensors.push_back(std::move(tensor));
        return model;
    };
    Comparison views;
    views.models[m_side] = holding(std::move(ofDerived));
    views.models[1 - m_side] = holding(std::move(ofSource));
    return compareValues(views, {0, 0}, progress, advance);
}

void Derivation::adjustChanges(Pair pair, std::vector<Change>& changes) const {
    const auto drop = [&](Change::Aspect aspect) {
        std::erase_if(changes, [&](const Change& change) { return change.aspect == aspect; });
    };
    const auto adapted = m_adapted.find(pair[1 - m_side]);
    if (adapted != m_adapted.end() || m_converted.contains(pair[1 - m_side])) drop(Change::Aspect::Name);
    if (fittingConversion(pair) != nullptr) drop(Change::Aspect::Shape);
    if (adapted == m_adapted.end() || adapted->second.factorB == kNone) return;

    changes.clear();
    const auto note = [&](std::string name, std::string text) {
        changes.emplace_back(Change{Change::Aspect::Attribute, std::move(name)}).texts[m_side] = std::move(text);
    };
    const Origin& origin = *derived().tensors[adapted->second.factorB].origin;
    if (const std::vector<std::int64_t>& misfit = adapted->second.misfit; !misfit.empty()) {
        Change& change = changes.emplace_back(Change{Change::Aspect::Shape});
        change.texts[m_side] = describeShape(shapeOf(misfit));
        change.texts[1 - m_side] = describeShape(shapeOf(source().tensors[pair[1 - m_side]].shape));
    }
    note(Text::tr("rank"), std::to_string(derived().tensors[origin.factorA].shape.front()));
    note(Text::tr("scale"), origin.scale ? fmt::format("{:.4g}", *origin.scale) : Text::tr("unknown, taken as 1"));
    if (adapted->second.norm) note(Text::tr("‖scale·B·A‖"), fmt::format("{:.4g}", *adapted->second.norm));
    if (!origin.isPlainSum) note(Text::tr("merging"), Text::tr("more than a sum, so not measured"));
}

std::string_view Derivation::nameOf(Pair pair) const {
    const std::size_t side = isAdapter() ? 1 - m_side : kB;
    return m_comparison.models[side]->tensors[pair[side]].name;
}

} // namespace netlens::compare
