#include "formats/common/layers/shapes.h"

#include "core/operations/rules.h"

namespace netlens::layers {

shapes::Fact ShapeFollower::factOf(ValueId value) {
    const auto found = m_facts.find(value);
    return found != m_facts.end() ? found->second : FactSource::factOf(value);
}

void ShapeFollower::follow(const Node& node) {
    const OperatorRules* rules = model().operatorOf(node).info.rules;
    if (rules == nullptr || rules->shape == nullptr) return;
    const shapes::Fact result = shapes::ifKnown([&] { return rules->shape({*this, node}); }).value_or(shapes::Fact());
    const shapes::Facts results = result.isList() && result.items ? *result.items : shapes::Facts{result};
    auto next = results.begin();
    for (const Port& port : node.outputs) {
        for (const ValueId value : port.values) {
            if (next != results.end()) m_facts[value] = *next++;
        }
    }
}

void nameBatch(GraphId graph, ModelBuilder& builder) {
    std::vector<ValueId> open = builder.graph(graph).inputs;
    std::erase_if(open, [&](ValueId input) {
        const std::optional<Shape>& shape = builder.model().typeOf(input).shape;
        return !shape || shape->empty() || shape->front().size >= 0;
    });
    if (open.size() != 1) return;
    Type type = builder.model().typeOf(open.front());
    type.shape->front().symbol = "batch";
    builder.value(open.front()).type = builder.addType(std::move(type));
}

} // namespace netlens::layers
