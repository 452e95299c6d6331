#include "core/analysis/compare/arguments.h"

#include "core/base/hash.h"

#include <algorithm>

namespace netlens::compare {

std::vector<Argument> pairArguments(const Comparison& comparison, Pair nodes) {
    const Node& a = comparison.models[kA]->nodes[nodes[kA]];
    const Node& b = comparison.models[kB]->nodes[nodes[kB]];
    std::vector<Argument> arguments;
    if (std::ranges::equal(a.inputs, b.inputs, {}, &Port::name, &Port::name) ||
        comparison.models[kA]->operatorOf(a).name != comparison.models[kB]->operatorOf(b).name) {
        arguments.resize(std::max(a.inputs.size(), b.inputs.size()));
        for (const std::size_t side : kSides) {
            const std::vector<Port>& ports = side == kA ? a.inputs : b.inputs;
            for (std::size_t i = 0; i < ports.size(); ++i) {
                arguments[i].name = ports[i].name;
                arguments[i].values[side] = ports[i].values;
            }
        }
        return arguments;
    }
    Matching ports(a.inputs.size(), b.inputs.size());
    joinByKey(ports, keysOf(ports, [&](std::size_t side, std::uint32_t port) {
                  return hashBytes((side == kA ? a : b).inputs[port].name);
              }));
    for (std::uint32_t port = 0; port < a.inputs.size(); ++port) {
        arguments.push_back({a.inputs[port].name, {a.inputs[port].values}});
        if (ports.has(kA, port)) arguments.back().values[kB] = b.inputs[ports.partner(kA, port)].values;
    }
    for (std::uint32_t port = 0; port < b.inputs.size(); ++port) {
        if (!ports.has(kB, port)) arguments.push_back({b.inputs[port].name, {{{}, b.inputs[port].values}}});
    }
    return arguments;
}

} // namespace netlens::compare
