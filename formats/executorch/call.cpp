#include "formats/executorch/call.h"

#include "core/base/text.h"
#include "formats/pytorch/operators/catalog.h"
#include "formats/pytorch/operators/names.h"

namespace netlens::executorch {

Str Callee::argumentName(std::size_t position, ModelBuilder& builder) const {
    const torch::Argument* known = argument(position);
    return known != nullptr ? builder.intern(known->name) : builder.intern(std::to_string(position));
}

Callee findCallee(std::string_view name, std::string_view overload, ModelBuilder& builder) {
    const Callee callee{builder.addOperator(torch::operatorInfo, name, overload), torch::findSchema(name, overload)};
    if (callee.schema == nullptr) {
        builder.remark(Text::tr("The operator {} is not known, so its arguments are numbered.", elided(name, 200)));
    }
    return callee;
}

void addArgument(Node& node, const Callee& callee, std::size_t position, CallArgument argument, ModelBuilder& builder) {
    const Str name = callee.argumentName(position, builder);
    if (!argument.values.empty()) node.inputs.push_back({name, std::move(argument.values)});
    if (!argument.literal) return;
    const torch::Argument* known = callee.argument(position);
    if (const auto* number = argument.literal->as<std::int64_t>(); number != nullptr && known != nullptr) {
        if (const Str word = torch::enumeratorName(known->type, *number); !word.empty()) argument.literal = word;
    }
    node.attributes.push_back({name, std::move(*argument.literal)});
}

} // namespace netlens::executorch
