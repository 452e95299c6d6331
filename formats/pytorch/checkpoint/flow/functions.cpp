#include "formats/pytorch/checkpoint/flow/functions.h"

#include "core/base/words.h"
#include "core/model/describe.h"
#include "formats/pytorch/operators/names.h"
#include "formats/pytorch/torchscript/trace/overloads.h"

#include <algorithm>
#include <array>

namespace netlens::pytorch {
namespace {

/// A Python function whose name or order of arguments is not its operator's.
struct Renamed {
    std::string_view python;
    std::string_view op;
    std::string_view arguments = {}; ///< the names of those that it takes by position
};

constexpr auto kRenamedFunctionals = std::to_array<Renamed>({
    {"interpolate", "__interpolate"},
    {"upsample", "__interpolate"},
    {"unfold", "im2col"},
    {"fold", "col2im"},
    {"grid_sample", "grid_sampler"},
    {"dropout1d", "feature_dropout"},
    {"dropout2d", "feature_dropout"},
    {"dropout3d", "feature_dropout"},
    {"embedding", "embedding", "indices weight"},
    {"embedding_bag", "embedding_bag", "indices weight offsets"},
    {"batch_norm", "batch_norm", "input running_mean running_var weight bias"},
    {"instance_norm", "instance_norm", "input running_mean running_var weight bias"},
});

constexpr auto kRenamedProperties = std::to_array<Renamed>({{"shape", "aten::size"},
                                                            {"ndim", "aten::dim"},
                                                            {"T", "aten::numpy_T"},
                                                            {"mT", "aten::mT"},
                                                            {"real", "aten::real"},
                                                            {"imag", "aten::imag"},
                                                            {"data", "prim::data"},
                                                            {"dtype", "prim::dtype"},
                                                            {"device", "prim::device"}});

/// The method `x.half()` is `x.to(torch.float16)`.
constexpr auto kCastMethods = std::to_array<Renamed>({{"half", "float16"},
                                                      {"bfloat16", "bfloat16"},
                                                      {"float", "float32"},
                                                      {"double", "float64"},
                                                      {"byte", "uint8"},
                                                      {"int", "int32"},
                                                      {"long", "int64"},
                                                      {"bool", "bool"}});

const Renamed* findRenamed(std::span<const Renamed> table, std::string_view python) {
    const auto found = std::ranges::find(table, python, &Renamed::python);
    return found != table.end() ? &*found : nullptr;
}

/// The operand's type as schemas spell it; empty if it is not known.
std::string_view typeOfOperand(const Operand& operand, ModelBuilder& builder) {
    if (operand.kind == Operand::Kind::Value) {
        const Str other = builder.model().typeOf(operand.value).other;
        return other.empty() ? Str("Tensor") : other;
    }
    if (operand.kind == Operand::Kind::Tuple) {
        const std::string_view item = operand.items.empty() ? "int" : typeOfOperand(operand.items.front(), builder);
        return item.empty() || item == "None" ? Str() : builder.intern(fmt::format("{}[]", item));
    }
    const Datum& literal = operand.literal;
    if (operand.isNone()) return "None";
    if (literal.as<bool>() != nullptr) return "bool";
    return literal.as<std::int64_t>() != nullptr ? "int" : literal.as<double>() != nullptr ? "float" : operand.type;
}

void nameByPosition(CallArguments& arguments, std::string_view names, ModelBuilder& builder) {
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        if (!arguments[index].name.empty()) continue;
        arguments[index].name = names.empty() ? builder.intern(std::to_string(index)) : takeUntil(names, ' ');
    }
}

FunctionCall opaqueCall(std::string name, CallArguments arguments, ModelBuilder& builder) {
    nameByPosition(arguments, {}, builder);
    return {std::move(name), {}, std::move(arguments)};
}

/// `x.view(2, 3)` is `x.view([2, 3])`.
void gatherVariadic(std::string_view name, CallArguments& arguments) {
    const bool takesAll = matchesAnyWord("zeros ones empty rand randn broadcast_tensors meshgrid", name);
    if (!takesAll &&
        !matchesAnyWord("view reshape permute expand repeat tile flip new_zeros new_ones new_empty einsum", name))
        return;
    const auto end = std::ranges::find_if(arguments, [](const CallArgument& each) { return !each.name.empty(); });
    if (end - arguments.begin() < (takesAll ? 2 : 3)) return;
    const auto first = arguments.begin() + (takesAll ? 0 : 1);
    std::vector<Operand> items;
    for (auto each = first; each != end; ++each) items.push_back(std::move(each->operand));
    first->operand = Operand::ofItems(Operand::Kind::Tuple, std::move(items));
    arguments.erase(first + 1, end);
}

/// Finds the schema that takes the arguments, and names them after it. Null if none does.
const torch::Schema* fitSchema(std::span<const torch::Schema> schemas, CallArguments& arguments,
                               ModelBuilder& builder) {
    // Keywords that only the Python function has. They change no shape.
    constexpr std::string_view kHarmless =
        "inplace training _stacklevel return_indices requires_grad max_norm norm_type mode padding_mode";
    const auto isDeclared = [&](std::string_view name) {
        return std::ranges::any_of(schemas, [&](const torch::Schema& each) { return each.argument(name) != nullptr; });
    };
    torchscript::Arguments passed;
    std::vector<std::string_view> types;
    for (CallArgument& argument : arguments) {
        if (!argument.name.empty() && !isDeclared(argument.name)) {
            if (matchesAnyWord(kHarmless, argument.name)) continue;
            if (argument.name == "input") argument.name = "self";
            if (argument.name == "axis") argument.name = "dim";
            if (argument.name == "keepdims") argument.name = "keepdim";
        }
        passed.push_back({argument.name});
        types.push_back(typeOfOperand(argument.operand, builder));
    }
    const torch::Schema* schema = torchscript::chooseOverload(schemas, passed, types);
    for (std::size_t index = 0; schema != nullptr && index < std::min(arguments.size(), schema->arguments.size());
         ++index) {
        if (arguments[index].name.empty()) arguments[index].name = schema->arguments[index].name;
    }
    return schema;
}

/// `python` is the name to keep if no overload takes the arguments.
FunctionCall atenFunction(const torch::OperatorName& op, std::string python, CallArguments arguments,
                          ModelBuilder& builder) {
    std::erase_if(arguments, [](const CallArgument& each) { return !each.name.empty() && each.operand.isNone(); });
    CallArguments fitted = arguments;
    if (op.overload.empty()) gatherVariadic(shortOperatorName(op.name), fitted);
    const torch::Schema* named = op.overload.empty() ? nullptr : torch::findSchema(op.name, op.overload);
    const torch::Schema* schema =
        fitSchema(named != nullptr ? std::span(named, 1) : torch::findSchemas(op.name), fitted, builder);
    if (schema == nullptr) return opaqueCall(std::move(python), std::move(arguments), builder);
    FunctionCall call = opaqueCall(op.name, std::move(fitted), builder);
    call.overload = schema->overload;
    call.results.resize(std::max<std::size_t>(schema->results.size(), 1));
    for (std::size_t index = 0; index < schema->results.size(); ++index) {
        const std::string_view type = schema->results[index].type;
        if (matchesAnyWord("int int[] float bool Scalar Device Tensor[]", type)) call.results[index] = type;
    }
    return call;
}

bool isPlainNumbers(std::string_view type) {
    return matchesAnyWord("int int[] float bool Scalar Scalar[]", type);
}

/// The type of what a Python operator gives on plain numbers or lists of them.
std::string_view typeOfNumberResult(std::string_view name, std::string_view first, std::string_view last) {
    if (first.ends_with("[]") || last.ends_with("[]")) return "int[]";
    return first == "int" && last == "int" && name != "div" ? "int" : "Scalar";
}

} // namespace

FunctionCall readFunction(std::string_view name, CallArguments arguments, ModelBuilder& builder) {
    const auto [package, function] = modules::splitPath(name);
    if (name.starts_with("torch.ops."))
        return atenFunction(torch::splitDottedName(name), std::string(name), std::move(arguments), builder);
    // torch.fx imports other modules' functions under such names.
    if (name.starts_with("math_") && arguments.size() == 1)
        return {fmt::format("math.{}", name.substr(5)), {}, {{"self", arguments.front().operand}}, {"Scalar"}};
    if (name == "torchvision_ops_stochastic_depth_stochastic_depth") {
        nameByPosition(arguments, "input p mode training", builder);
        return opaqueCall("torchvision::stochastic_depth", std::move(arguments), builder);
    }
    if (name == "_operator_abs" || name == "abs" || name == "len")
        return readMethod(name == "len" ? name : "abs", std::move(arguments), builder);
    if (!matchesAnyWord("torch torch.functional torch.nn.functional torch._C.*", package))
        return opaqueCall(std::string(name), std::move(arguments), builder);

    if (name == "torch.nn.functional.normalize") nameByPosition(arguments, "input p dim eps", builder);
    const bool isFunctional = package == "torch.nn.functional";
    const Renamed* renamed = isFunctional ? findRenamed(kRenamedFunctionals, function) : nullptr;
    if (renamed != nullptr && !renamed->arguments.empty()) nameByPosition(arguments, renamed->arguments, builder);
    FunctionCall call = atenFunction({fmt::format("aten::{}", renamed != nullptr ? renamed->op : function)},
                                     std::string(name), std::move(arguments), builder);
    call.givesFirstResult = isFunctional && !function.ends_with("_with_indices");
    return call;
}

FunctionCall readMethod(std::string_view name, CallArguments arguments, ModelBuilder& builder) {
    if (const Renamed* cast = findRenamed(kCastMethods, name); cast != nullptr && arguments.size() == 1) {
        arguments.push_back({{}, {.literal = builder.intern(cast->op), .type = "ScalarType"}});
        name = "to";
    }
    if (name == "where") nameByPosition(arguments, "self condition other", builder);
    return atenFunction({fmt::format("aten::{}", name)}, fmt::format(".{}", name), std::move(arguments), builder);
}

FunctionCall readProperty(std::string_view name, Operand object, ModelBuilder& builder) {
    const Renamed* renamed = findRenamed(kRenamedProperties, name);
    return atenFunction({std::string(renamed != nullptr ? renamed->op : "")}, fmt::format(".{}", name),
                        {{{}, std::move(object)}}, builder);
}

FunctionCall readOperator(std::string_view name, std::vector<Operand> operands, ModelBuilder& builder) {
    const bool indexes = name == "getitem" || name == "setitem";
    const std::string_view first = typeOfOperand(operands.front(), builder);
    const std::string_view last = typeOfOperand(operands.back(), builder);
    const bool onNumbers = isPlainNumbers(first) && (indexes ? name == "getitem" : isPlainNumbers(last));
    FunctionCall call{fmt::format("{}{}", onNumbers ? "_operator." : indexes ? "" : "aten::", name)};
    if (onNumbers && indexes) {
        call.results.front() = operands.back().kind == Operand::Kind::Slice ? "int[]" : "int";
    } else if (onNumbers) {
        call.results.front() = typeOfNumberResult(name, first, last);
    }
    for (Operand& operand : operands) call.arguments.push_back({{}, std::move(operand)});
    nameByPosition(call.arguments, indexes ? "self index value" : "self other", builder);
    return call;
}

} // namespace netlens::pytorch
