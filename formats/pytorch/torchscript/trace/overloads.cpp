#include "formats/pytorch/torchscript/trace/overloads.h"

#include "core/base/words.h"
#include "formats/pytorch/torchscript/syntax/types.h"

#include <algorithm>

namespace netlens::torchscript {
namespace {

/// How closely a call must fit a schema, in the order in which they are tried. `Converted` allows implicit conversions.
/// The last two are for old files: `ByCount` ignores the types, and `Incomplete` lets required arguments be missing.
enum class Fit : std::uint8_t { Exact, Converted, ByCount, Incomplete };

bool isNumberType(std::string_view type) {
    return type == "int" || type == "float" || type == "bool" || type == "Scalar" || type == "complex";
}

bool accepts(std::string_view declared, std::string_view actual, Fit fit) {
    if (actual.empty() || declared == actual || fit == Fit::ByCount) return true;
    if (declared.ends_with('?') && actual == "None") return true;
    declared = withoutOptional(declared);
    actual = withoutOptional(actual);
    if (declared.ends_with("[]")) {
        if (actual.ends_with("[]")) return accepts(itemType(declared), itemType(actual), fit);
        return fit == Fit::Converted && isNumberType(actual) && accepts(itemType(declared), actual, fit);
    }
    if (declared.starts_with("Dict(")) {
        return actual.starts_with(fit == Fit::Exact ? declared.substr(0, declared.find(',')) : "Dict(");
    }
    if (declared == actual || matchesAnyWord("t t1 t2 tVal Any AnyClassType Future Await", declared)) return true;
    // A known member of an enum is its value.
    if (declared == "AnyEnumType")
        return actual.starts_with("__torch__.") || (fit == Fit::Converted && (isNumberType(actual) || actual == "str"));
    if (actual == "int" && matchesAnyWord("ScalarType Layout MemoryFormat QScheme", declared)) return true;
    if (declared == "Scalar" && isNumberType(actual)) return true;
    return fit == Fit::Converted && ((isNumberType(actual) && (isNumberType(declared) || declared == "Tensor")) ||
                                     (actual == "str" && declared == "Device"));
}

bool takes(const torch::Schema& schema, const Arguments& arguments, std::span<const std::string_view> types, Fit fit) {
    std::ptrdiff_t requiredGiven = 0;
    const auto isRequired = [](const torch::Argument& argument) { return argument.defaultValue.empty(); };
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        const bool byPosition = arguments[index].name.empty();
        if (byPosition && index >= schema.arguments.size()) return schema.moreArguments;
        const torch::Argument* declared =
            byPosition ? &schema.arguments[index] : schema.argument(arguments[index].name);
        if (declared == nullptr || (byPosition && declared->keywordOnly && fit != Fit::ByCount)) return false;
        if (!accepts(declared->type, types[index], fit)) return false;
        requiredGiven += isRequired(*declared) ? 1 : 0;
    }
    return (fit == Fit::Incomplete && requiredGiven > 0) ||
           requiredGiven == std::ranges::count_if(schema.arguments, isRequired);
}

} // namespace

const torch::Schema* chooseOverload(std::span<const torch::Schema> schemas, const Arguments& arguments,
                                    Recorder& recorder) {
    std::vector<std::string_view> types;
    for (const Operand& argument : arguments) types.push_back(recorder.typeOf(argument.term));
    return chooseOverload(schemas, arguments, types);
}

const torch::Schema* chooseOverload(std::span<const torch::Schema> schemas, const Arguments& arguments,
                                    std::span<const std::string_view> types) {
    for (const Fit fit : {Fit::Exact, Fit::Converted, Fit::ByCount, Fit::Incomplete}) {
        for (const torch::Schema& schema : schemas)
            if (takes(schema, arguments, types, fit)) return &schema;
    }
    return nullptr;
}

void nameArguments(Arguments& arguments, const torch::Schema* schema, ModelBuilder& builder) {
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        Operand& argument = arguments[index];
        const torch::Argument* declared = nullptr;
        if (schema != nullptr && !argument.name.empty()) declared = schema->argument(argument.name);
        if (schema != nullptr && argument.name.empty() && index < schema->arguments.size())
            declared = &schema->arguments[index];
        if (declared != nullptr) {
            argument.name = declared->name;
            argument.type = declared->type;
            argument.defaultsToNone =
                declared->type.ends_with('?') && (declared->defaultValue.empty() || declared->defaultValue == "None");
            argument.written = declared->written && declared->type == "Tensor";
        } else if (argument.name.empty()) {
            argument.name = builder.intern(std::to_string(index));
        }
    }
}

} // namespace netlens::torchscript
