#include "formats/pytorch/checkpoint/flow/aten_call.h"

#include "core/operations/rules.h"
#include "formats/pytorch/operators/rules/rules.h"

#include <map>
#include <mutex>

namespace netlens::pytorch {
namespace {

class ListedFacts : public shapes::FactSource {
public:
    ListedFacts(const Model& model, const shapes::Facts& facts) : FactSource(model), m_facts(facts) {}

    [[nodiscard]] shapes::Fact factOf(ValueId value) override { return m_facts.at(value); }

private:
    const shapes::Facts& m_facts;
};

/// Finding an operator's row takes a pass over the table, which is too slow for each node.
const Operator& atenOperator(std::string_view name) {
    static std::mutex mutex;
    static StringPool names;
    static std::map<std::string, Operator, std::less<>> known;
    const std::scoped_lock lock(mutex);
    if (const auto found = known.find(name); found != known.end()) return found->second;
    const Str qualified = names.intern(fmt::format("aten::{}", name));
    return known[std::string(name)] = {.name = qualified, .info = {.rules = torch::operatorRules(qualified, 0)}};
}

} // namespace

AtenCall::AtenCall(std::string_view name) : m_node{.op = 0, .outputs = {{"output", {0}}}}, m_facts(1) {
    m_model.operators = {atenOperator(name)};
    m_model.values.resize(1);
    const OperatorRules* rules = m_model.operators.front().info.rules;
    if (rules == nullptr || rules->shape == nullptr) throw shapes::Undecided();
}

AtenCall& AtenCall::withList(Str name, const shapes::Facts& values) {
    std::erase_if(m_node.inputs, [&](const Port& port) { return port.name == name; });
    Port& port = m_node.inputs.emplace_back(Port{name});
    for (const shapes::Fact& fact : values) {
        port.values.push_back(m_facts.size());
        m_facts.push_back(fact);
    }
    m_model.values.resize(m_facts.size());
    return *this;
}

shapes::Fact AtenCall::result() const {
    ListedFacts facts(m_model, m_facts);
    return m_model.operators.front().info.rules->shape(shapes::Call(facts, m_node));
}

shapes::Int AtenCall::flops() const {
    ListedFacts facts(m_model, m_facts);
    const auto rule = m_model.operators.front().info.rules->flops;
    return rule != nullptr ? rule(shapes::Call(facts, m_node)) : 0;
}

} // namespace netlens::pytorch
