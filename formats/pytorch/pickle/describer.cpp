#include "formats/pytorch/pickle/describer.h"

#include "core/base/load_budget.h"
#include "core/model/describe.h"
#include "formats/pytorch/pickle/numpy.h"

#include <algorithm>

namespace netlens::pickle {
namespace {

constexpr std::int64_t kMostValuesShown = 20'000;
constexpr std::int64_t kLeastValuesShown = 8;
constexpr std::size_t kMostItemsShown = 2'000;
constexpr std::size_t kDeepestShown = 24;
constexpr std::size_t kLongestKey = 512;
constexpr std::size_t kBytesShown = 32;
constexpr std::size_t kMostWrapped = 64;
constexpr int kDeepestWrapper = 3;

/// Whether the datum's text shows all of it: nothing in it is `Omitted` or `OpaqueBytes`.
bool printsWhole(const Datum& datum) {
    if (const auto* list = datum.as<DatumList>()) return std::ranges::all_of(*list, printsWhole);
    if (const auto* record = datum.as<Attributes>())
        return std::ranges::all_of(*record, printsWhole, &Attribute::value);
    return datum.as<Omitted>() == nullptr && datum.as<OpaqueBytes>() == nullptr;
}

} // namespace

Datum Describer::describe(Value value, std::string_view name) {
    const std::int64_t allowed = m_leftInAll > 0 ? kMostValuesShown : kLeastValuesShown;
    m_left = allowed;
    m_name = name;
    Datum datum = convert(value);
    m_leftInAll -= allowed - m_left;
    return datum;
}

TensorId Describer::addWeight(Value value, std::string_view name, Tensor::Role role) {
    const TensorId id = m_tensors.add(value, name, role);
    if (id != kNone) addWrapped(TensorReader::wrappedState(value), {}, id, 0);
    return id;
}

/// Gives `wrapper` the tensors and settings in `state`. Those of a nested wrapper go to the outermost one too.
void Describer::addWrapped(Value state, const std::string& prefix, TensorId wrapper, int depth) {
    const std::span<const Entry> entries = state.entries();
    for (const auto& [key, content] : entries.first(std::min(entries.size(), kMostWrapped))) {
        LoadBudget::spendMemory(sizeof(Tensor));
        const std::string label = prefix + keyText(key);
        const std::string name = fmt::format("{}.{}", std::string_view(m_builder.tensor(wrapper).name), label);
        if (const Value inner = TensorReader::wrappedState(content); !inner.isNone() && depth < kDeepestWrapper) {
            addWrapped(inner, label + '.', wrapper, depth + 1);
        } else if (const TensorId id = m_tensors.add(content, name, Tensor::Role::Buffer); id != kNone) {
            m_builder.tensor(wrapper).wrapped.push_back(id);
        } else {
            Datum setting = describe(content, name);
            m_builder.tensor(wrapper).attributes.push_back({m_builder.intern(label), std::move(setting)});
        }
    }
}

void Describer::addUnparsed(Value root) {
    if (const std::uint64_t hash = m_hasher.hash(root); hash != 0)
        m_builder.addUnparsed(Text::tr("details of pickled values"), Omitted{hash});
}

std::string Describer::keyText(Value key) {
    m_left = kLeastValuesShown;
    m_name = {};
    return textOf(key);
}

std::string Describer::textOf(Value key) {
    if (key.kind() == Kind::String) return std::string(key.text().substr(0, kLongestKey));
    std::string text = describeDatum(m_builder.model(), convert(key), kLongestKey);
    if (key.kind() == Kind::Tuple && text.ends_with(']')) {
        text.front() = '(';
        text.back() = ')';
    }
    return text;
}

Datum Describer::convert(Value value) {
    // An archive may hold any number of pickles, each with a describer of its own.
    LoadBudget::spendMemory(sizeof value);
    // Long text costs more, since each mention of it is hashed.
    m_left -= 1 + std::ssize(value.text()) / 256;
    switch (value.kind()) {
    case Kind::None: return {};
    case Kind::Bool: return value.boolean().value_or(false);
    case Kind::Int: return value.integer().value_or(0);
    case Kind::Float: return value.real().value_or(0);
    case Kind::BigInt:
    case Kind::String:
    case Kind::Global:
        if (m_leftInAll <= 0 && value.text().size() > kLongestKey) return omit({&value, 1});
        return m_builder.intern(value.text());
    case Kind::Bytes: return convertBytes(value);
    default: break;
    }
    if (m_tensors.isTensor(value)) {
        TensorId id = m_tensors.find(value);
        if (id == kNone) id = m_tensors.add(value, m_name, Tensor::Role::Buffer);
        if (id != kNone) return TensorRef{id};
    }
    if (m_open.size() == kDeepestShown || std::ranges::find(m_open, value.identity()) != m_open.end())
        return omit({&value, 1});

    m_open.push_back(value.identity());
    Datum datum;
    if (value.kind() == Kind::Object || value.kind() == Kind::Persistent) {
        datum = convertObject(value);
    } else if (value.kind() == Kind::Dict) {
        appendEntries(value.entries(), datum.emplace<Attributes>());
    } else {
        datum = convertItems(value.items());
    }
    m_open.pop_back();
    return datum;
}

Datum Describer::convertObject(Value object) {
    const auto mostItems = std::min<std::size_t>(std::max<std::int64_t>(m_left, 0), kMostItemsShown);
    if (std::optional<Datum> datum = datumOfNumpy(object, mostItems, m_builder)) {
        if (const auto* list = datum->as<DatumList>()) m_left -= std::ssize(*list);
        return std::move(*datum);
    }
    if (const Value items = itemsOfArray(object); !items.isNone()) return convert(items);
    const Value arguments = object.arguments();
    const Value state = object.state();
    const bool isOnlyCall = state.isNone() && object.items().empty() && object.entries().empty();
    if (isOnlyCall && !object.className().empty() && arguments.kind() == Kind::Tuple) {
        // As Python would write it, if that is short.
        const Datum list = convertItems(arguments.items());
        const std::string text = describeDatum(m_builder.model(), list, kLongestKey);
        const std::string_view name = object.className();
        if (text.ends_with(']') && printsWhole(list))
            return m_builder.intern(fmt::format("{}({})", name, text.substr(1, text.size() - 2)));
        return Attributes{{"__class__", m_builder.intern(name)}, {"__args__", list}};
    }

    Attributes record;
    if (!object.callee().isNone()) record.push_back({"__class__", convert(object.callee())});
    if (arguments.kind() != Kind::Tuple || !arguments.items().empty()) {
        record.push_back({"__args__", convert(arguments)});
    }
    if (!object.items().empty()) record.push_back({"__items__", convertItems(object.items())});
    appendEntries(object.entries(), record);
    if (state.kind() == Kind::Dict) {
        appendEntries(state.entries(), record);
    } else if (!state.isNone()) {
        record.push_back({"__state__", convert(state)});
    }
    return record;
}

Datum Describer::convertBytes(Value bytes) {
    const Bytes content = bytes.bytes();
    if (content.missing() || content.size() > kBytesShown) return OpaqueBytes(bytes.storedBytes());
    return m_builder.intern(fmt::format("b'{}'", printable(content.readAll())));
}

DatumList Describer::convertItems(std::span<const Value> items) {
    DatumList list;
    for (const Value item : items) {
        if (exhausted() || list.size() == kMostItemsShown) {
            list.emplace_back(omit(items.subspan(list.size())));
            break;
        }
        list.push_back(convert(item));
    }
    return list;
}

void Describer::appendEntries(std::span<const Entry> entries, Attributes& record) {
    for (const Entry& entry : entries) {
        if (exhausted() || record.size() >= kMostItemsShown) {
            const auto rest = entries.subspan(&entry - entries.data());
            record.push_back({"…", Omitted{hashCombine(rest.size(), m_hasher.hash(rest))}});
            break;
        }
        const Str key = m_builder.intern(textOf(entry.key));
        record.push_back({key, convert(entry.value)});
    }
}

} // namespace netlens::pickle
