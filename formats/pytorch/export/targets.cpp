#include "formats/pytorch/export/targets.h"

#include "core/base/words.h"
#include "formats/pytorch/operators/catalog.h"
#include "formats/pytorch/operators/names.h"
#include "formats/pytorch/operators/schema.h"
#include "formats/pytorch/operators/write_order.h"

#include <algorithm>
#include <array>

namespace netlens::pytorch {
namespace {

/// Higher-order operators have no schema.
struct HigherOrder {
    std::string_view name;
    std::string_view arguments;
    bool isRegion = false;
};

constexpr auto kHigherOrder = std::to_array<HigherOrder>({
    {"higher_order::cond", "pred true_fn false_fn operands"},
    {"higher_order::while_loop", "cond_fn body_fn carried_inputs additional_inputs"},
    {"higher_order::map_impl", "f xs"},
    {"higher_order::scan", "combine_fn init xs additional_inputs"},
    {"higher_order::associative_scan", "combine_fn xs additional_inputs"},
    {"higher_order::flex_attention", "query key value score_mod block_mask scale kernel_options"},
    {"higher_order::with_effects", "token op"},
    {"higher_order::auto_functionalized", "op"},
    {"higher_order::auto_functionalized_v2", "op"},
    {"higher_order::call_torchbind", "self method"},
    {"higher_order::out_dtype", "op dtype"},
    {"higher_order::wrap_with_set_grad_enabled", "enabled fn", true},
    {"higher_order::wrap_with_autocast", "device_type dtype enabled cache_enabled fn", true},
    {"higher_order::invoke_subgraph", "subgraph identifier", true},
    {"higher_order::hints_wrapper", "body_fn args kwargs", true},
    {"higher_order::tag_activation_checkpoint", "fn", true},
    {"higher_order::strict_mode", "fn", true},
    {"higher_order::wrap", "fn", true},
});

} // namespace

const Target& Targets::find(std::string_view target) {
    if (const auto known = m_known.find(target); known != m_known.end()) return known->second;
    const auto [name, overload] = torch::splitDottedName(target);
    Target found{m_builder.addOperator(torch::operatorInfo, name, overload)};
    if (const auto* known = std::ranges::find(kHigherOrder, name, &HigherOrder::name); known != kHigherOrder.end()) {
        found.isRegion = known->isRegion;
        for (std::string_view words = known->arguments; !words.empty();) {
            found.argumentNames.push_back(m_builder.intern(takeUntil(words, ' ')));
        }
    } else if (const torch::Schema* schema = torch::findSchema(name, overload)) {
        for (const torch::Argument& result : schema->results)
            found.resultNames.push_back(m_builder.intern(result.name));
        for (const torch::Argument& argument : schema->arguments) {
            if (argument.written) found.writtenArguments.push_back(m_builder.intern(argument.name));
        }
        found.isView = torch::WriteOrder::isView(name);
    }
    found.argumentNames.push_back(m_builder.intern("args"));
    return m_known.emplace(m_builder.intern(target), std::move(found)).first->second;
}

} // namespace netlens::pytorch
