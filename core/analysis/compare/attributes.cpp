#include "core/analysis/compare/attributes.h"

#include "core/base/hash.h"
#include "core/model/describe.h"

#include <algorithm>

namespace netlens::compare {
namespace {

constexpr std::size_t kLongestChangeText = 200;
constexpr std::size_t kLongestShownWhole = 60;
constexpr std::size_t kMostParts = 100;
/// Bytes that are shown before the first difference of two long texts.
constexpr std::size_t kLeadingContext = 20;

bool isReal(const Datum& datum) {
    return datum.as<float>() != nullptr || datum.as<double>() != nullptr;
}

} // namespace

AttributeComparer::AttributeComparer(Comparison& comparison, const Digests& digests, std::vector<Change>& changes,
                                     std::array<const Node*, 2> nodes)
    : m_comparison(comparison),
      m_digests(digests), m_hashers{AttributeHasher(digests[kA], nodes[kA]), AttributeHasher(digests[kB], nodes[kB])},
      m_changes(changes) {}

void AttributeComparer::compare(const Attributes& a, const Attributes& b, const std::string& prefix) {
    m_comparison.unreadAttributes += std::ranges::count_if(a, holdsUnknownContent, &Attribute::value);
    compareRecords(prefix, {&a, &b});
}

void AttributeComparer::compare(std::array<const Datum*, 2> data, const std::string& name, Change::Aspect aspect) {
    if (data[kA] != nullptr && holdsUnknownContent(*data[kA])) ++m_comparison.unreadAttributes;
    const std::size_t first = m_changes.size();
    compareData(name, data);
    for (Change& change : std::span(m_changes).subspan(first)) change.aspect = aspect;
}

void AttributeComparer::compareRecords(const std::string& prefix, std::array<const Attributes*, 2> records) {
    const Attributes& a = *records[kA];
    const Attributes& b = *records[kB];
    if (m_hashers[kA].hash(a) == m_hashers[kB].hash(b)) return;
    Matching names(a.size(), b.size());
    joinByKey(names,
              keysOf(names, [&](std::size_t side, auto index) { return hashBytes((*records[side])[index].name); }));
    for (std::uint32_t i = 0; i < a.size(); ++i) {
        compareData(prefix + elided(a[i].displayName(), kLongestChangeText),
                    {&a[i].value, names.has(kA, i) ? &b[names.partner(kA, i)].value : nullptr});
    }
    for (std::uint32_t i = 0; i < b.size(); ++i) {
        if (!names.has(kB, i))
            compareData(prefix + elided(b[i].displayName(), kLongestChangeText), {nullptr, &b[i].value});
    }
}

void AttributeComparer::compareData(const std::string& name, std::array<const Datum*, 2> data) {
    const Datum none;
    const Datum& a = data[kA] != nullptr ? *data[kA] : none;
    const Datum& b = data[kB] != nullptr ? *data[kB] : none;
    if (areEqual(a, b)) return;
    if (a.as<Str>() != nullptr && b.as<Str>() != nullptr && !a.as<Str>()->empty() && !b.as<Str>()->empty())
        return noteChange(m_changes, Change::Aspect::Attribute, name, *a.as<Str>(), *b.as<Str>());

    Change change{Change::Aspect::Attribute, name};
    for (const std::size_t side : kSides) {
        if (data[side] != nullptr)
            change.texts[side] = describeDatum(m_digests[side].model(), *data[side], kLongestChangeText);
    }
    const std::size_t known = m_changes.size();
    const auto& [textA, textB] = change.texts;
    if (textA == textB || std::min(textA.size(), textB.size()) > kLongestShownWhole) compareParts(name, a, b);
    if (m_changes.size() > known) return;
    if (textA == textB && a.as<DatumList>() != nullptr && b.as<DatumList>() != nullptr) {
        change.texts = {Text::tr("items: {}", a.as<DatumList>()->size()),
                        Text::tr("items: {}", b.as<DatumList>()->size())};
    }
    addChange(m_changes, std::move(change));
}

/// For a record or a list that is too long to show, such as an optimizer's settings: adds the parts that differ.
void AttributeComparer::compareParts(const std::string& name, const Datum& a, const Datum& b) {
    if (a.as<Attributes>() != nullptr && b.as<Attributes>() != nullptr)
        compareRecords(name + ".", {a.as<Attributes>(), b.as<Attributes>()});
    const auto* first = a.as<DatumList>();
    const auto* second = b.as<DatumList>();
    if (first == nullptr || second == nullptr || first->size() != second->size()) return;
    for (std::size_t i = 0; i < first->size() && m_changes.size() < kMostParts; ++i) {
        const bool isRest = (*first)[i].as<Omitted>() != nullptr && i + 1 == first->size();
        compareData(fmt::format("{}[{}{}]", name, i, isRest ? ":" : ""), {&(*first)[i], &(*second)[i]});
    }
}

/// Equal hashes mean equal data. Two cases are equal with other hashes: a float and a double that print alike, and a
/// text that happens to be the name of an input on only one side.
bool AttributeComparer::areEqual(const Datum& a, const Datum& b) {
    if (a.as<DatumList>() != nullptr && b.as<DatumList>() != nullptr) {
        return std::ranges::equal(*a.as<DatumList>(), *b.as<DatumList>(),
                                  [this](const Datum& first, const Datum& second) { return areEqual(first, second); });
    }
    if (m_hashers[kA].hash(a) == m_hashers[kB].hash(b)) return true;
    if (a.as<Str>() != nullptr && b.as<Str>() != nullptr) return *a.as<Str>() == *b.as<Str>();
    return isReal(a) && isReal(b) && describeDatum(m_digests[kA].model(), a) == describeDatum(m_digests[kB].model(), b);
}

void noteChange(std::vector<Change>& changes, Change::Aspect aspect, std::string_view name, std::string_view a,
                std::string_view b) {
    if (a == b) return;
    Change change{aspect, printable(name), {elided(a, kLongestChangeText), elided(b, kLongestChangeText)}};
    if (change.texts[kA] == change.texts[kB]) {
        std::size_t start = std::ranges::mismatch(a, b).in1 - a.begin();
        start -= std::min(start, kLeadingContext);
        // Back to the start of a UTF-8 character.
        while (start > 0 && (static_cast<unsigned char>(a[start]) & 0xC0U) == 0x80U) --start;
        change.texts = {"…" + elided(a.substr(start), kLongestChangeText - 1),
                        "…" + elided(b.substr(start), kLongestChangeText - 1)};
    }
    addChange(changes, std::move(change));
}

void addChange(std::vector<Change>& changes, Change change) {
    if (change.texts[kA] == change.texts[kB]) change.texts = {};
    changes.push_back(std::move(change));
}

Change changeOfShape(std::string name, const std::vector<std::int64_t>& a, const std::vector<std::int64_t>& b) {
    return {Change::Aspect::Shape, std::move(name), {describeShape(shapeOf(a)), describeShape(shapeOf(b))}};
}

} // namespace netlens::compare
