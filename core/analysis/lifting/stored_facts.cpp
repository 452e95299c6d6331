#include "core/analysis/lifting/stored_facts.h"

#include "core/analysis/shapes/interpreter.h"

namespace netlens::lifting {

shapes::Fact StoredFacts::factOf(ValueId value) {
    const Value& stored = model().values[value];
    if (stored.tensor == kNone && stored.producer == kNone && stored.facts && stored.facts->literal)
        return shapes::factOfDatum(*stored.facts->literal);
    if (stored.type == kNone) return {};
    std::optional<shapes::Fact>& known = m_ofType[stored.type];
    if (!known) known = shapes::factOfType(model().types[stored.type]);
    shapes::Fact fact = *known;
    if (stored.tensor != kNone) {
        const auto [elements, isNew] = m_elements.tryEmplace(stored.tensor);
        if (isNew) elements = shapes::elementsOf(model().tensors[stored.tensor]);
        fact.items = elements;
    }
    return fact;
}

shapes::Fact StoredFacts::factOfTensor(TensorId tensor) {
    shapes::Fact fact = FactSource::factOfTensor(tensor);
    fact.items = shapes::elementsOf(model().tensors[tensor]);
    return fact;
}

} // namespace netlens::lifting
