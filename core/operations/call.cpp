#include "core/operations/call.h"

#include <algorithm>

namespace netlens::shapes {

Fact FactSource::factOf(ValueId value) {
    return factOfType(m_model.typeOf(value));
}

Fact FactSource::factOfTensor(TensorId tensor) {
    return factOfType({m_model.tensors[tensor].dtype, shapeOf(m_model.tensors[tensor].shape)});
}

std::optional<Facts> FactSource::run(GraphId /*graph*/, const Facts& /*inputs*/) {
    throw Undecided();
}

const Port* Call::port(std::string_view name) const {
    const auto found = std::ranges::find_if(m_node.inputs, [&](const Port& each) { return each.name == name; });
    return found != m_node.inputs.end() ? &*found : nullptr;
}

Facts Call::factsOf(const Port& port) const {
    Facts facts;
    for (const ValueId value : port.values) facts.push_back(factOf(value));
    return facts;
}

bool Call::has(std::string_view name) const {
    return port(name) != nullptr || findAttribute(m_node.attributes, name) != nullptr;
}

const Datum* Call::attribute(std::string_view name) const {
    const Datum* found = findAttribute(m_node.attributes, name);
    if (found != nullptr) m_source.noteRead(*found);
    return found;
}

Fact Call::arg(std::string_view name) const {
    const Port* values = port(name);
    const Datum* literal = attribute(name);
    if (values == nullptr || values->values.empty()) {
        if (literal == nullptr) return noneFact();
        const auto* tensor = literal->as<TensorRef>();
        return tensor != nullptr && tensor->id != kNone ? m_source.factOfTensor(tensor->id) : factOfDatum(*literal);
    }
    if (literal != nullptr) return mixedList(*values, *literal);
    return values->values.size() == 1 ? factOf(values->values.front()) : listFact(factsOf(*values));
}

Fact Call::arg(std::string_view name, Fact fallback) const {
    Fact fact = arg(name);
    return fact.isNone() ? std::move(fallback) : std::move(fact);
}

Fact Call::mixedList(const Port& port, const Datum& literal) const {
    const Fact pattern = factOfDatum(literal);
    if (!pattern.items) return {};
    Facts items = *pattern.items;
    auto next = port.values.begin();
    for (Fact& item : items) {
        if (item.kind != Fact::Kind::Text || next == port.values.end()) continue;
        if (item.text == model().values[*next].name) item = factOf(*next++);
    }
    return next == port.values.end() ? listFact(std::move(items)) : Fact();
}

bool Call::given(std::string_view name) const {
    const Fact fact = arg(name);
    if (fact.kind == Fact::Kind::Unknown) throw Undecided();
    return !fact.isNone();
}

Facts Call::list(std::string_view name) const {
    const Fact fact = arg(name);
    return fact.isTensor() || fact.isNumber() ? Facts{fact} : fact.asItems();
}

Facts Call::valuesIn(std::string_view name) const {
    const Port* values = port(name);
    return values != nullptr ? factsOf(*values) : Facts();
}

ValueId Call::valueOf(std::string_view name) const {
    const Port* values = port(name);
    const bool single = values != nullptr && values->values.size() == 1;
    return single && findAttribute(m_node.attributes, name) == nullptr ? m_source.originOf(values->values.front())
                                                                       : kNone;
}

Sizes Call::ints(std::string_view name, Sizes fallback) const {
    const Fact fact = arg(name);
    return fact.isNone() ? std::move(fallback) : fact.asInts();
}

Int Call::number(std::string_view name, Int fallback) const {
    const Fact fact = arg(name);
    return fact.isNone() ? std::move(fallback) : fact.toInt();
}

std::int64_t Call::integer(std::string_view name, Int fallback) const {
    return number(name, std::move(fallback)).value();
}

bool Call::flag(std::string_view name, bool fallback) const {
    return integer(name, fallback ? 1 : 0) != 0;
}

std::string_view Call::text(std::string_view name, std::string_view fallback) const {
    const Fact fact = arg(name);
    if (fact.isNone()) return fallback;
    if (fact.kind != Fact::Kind::Text) throw Undecided();
    return fact.text;
}

Facts Call::inputs() const {
    Facts facts;
    for (const Port& port : m_node.inputs) {
        for (const ValueId value : port.values) facts.push_back(factOf(value));
    }
    return facts;
}

Fact Call::input(std::size_t index) const {
    for (const Port& port : m_node.inputs) {
        if (index < port.values.size()) return factOf(port.values[index]);
        index -= port.values.size();
    }
    return noneFact();
}

Fact Call::inputOfPort(std::size_t index) const {
    const bool given = index < m_node.inputs.size() && !m_node.inputs[index].values.empty();
    return given ? factOf(m_node.inputs[index].values.front()) : noneFact();
}

std::size_t Call::outputCount() const {
    std::size_t count = 0;
    for (const Port& port : m_node.outputs) count += port.values.size();
    return count;
}

Fact Call::results(Facts leading) const {
    leading.resize(outputCount());
    return leading.size() == 1 ? leading.front() : listFact(std::move(leading));
}

Fact Call::output() const {
    const IdList& first = m_node.outputs.at(0).values;
    return first.empty() ? Fact() : factOf(first.front());
}

Fact Call::factOf(ValueId value) const {
    Fact fact = m_source.factOf(value);
    fact.source = value;
    return fact;
}

Facts Call::boundInputs(std::size_t subgraph) const {
    Facts facts;
    for (const ValueId input : model().graphs[m_node.subgraphs.at(subgraph)].inputs) {
        const ValueId outer = model().values[input].boundTo;
        facts.push_back(outer != kNone ? factOf(outer) : Fact());
    }
    return facts;
}

void Call::noteRuns(std::size_t subgraph, const Int& count) const {
    m_source.noteRuns(m_node.subgraphs.at(subgraph), count);
}

std::optional<Facts> Call::run(std::size_t subgraph, const Facts& inputs) const {
    return m_source.run(m_node.subgraphs.at(subgraph), inputs);
}

} // namespace netlens::shapes
