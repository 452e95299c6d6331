#include "formats/pytorch/torchscript/syntax/types.h"

namespace netlens::torchscript {
namespace {

/// Interns a type, or gives up on a very long one: a type that grew at every step would cost quadratic memory.
std::string_view internedType(const std::string& type, ModelBuilder& builder) {
    constexpr std::size_t kLongest = 1024;
    return type.size() <= kLongest ? builder.intern(type) : Str();
}

std::string listOfTypes(const Expr& arguments, ModelBuilder& builder) {
    if (arguments.kind != Expr::Kind::Tuple) return "(" + std::string(typeOfAnnotation(arguments, builder)) + ")";
    std::string result = "(";
    for (const Expr& item : arguments.items)
        result.append(&item == arguments.items.data() ? "" : ",").append(typeOfAnnotation(item, builder));
    return result + ")";
}

/// Part `index` of "a,(b,c),d".
std::string_view partOfTypes(std::string_view types, std::int64_t index) {
    int depth = 0;
    for (std::size_t start = 0, at = 0; at <= types.size(); ++at) {
        if (at == types.size() || (types[at] == ',' && depth == 0)) {
            if (index == 0) return types.substr(start, at - start);
            --index;
            start = at + 1;
        } else {
            depth += static_cast<int>(types[at] == '(') - static_cast<int>(types[at] == ')');
        }
    }
    return {};
}

} // namespace

std::string_view typeOfAnnotation(const Expr& annotation, ModelBuilder& builder) {
    if (annotation.literal.isNone() || annotation.text == "NoneType") return "None";
    if (annotation.kind != Expr::Kind::Index) {
        if (annotation.text == "number") return "Scalar";
        return annotation.text == "Any" ? Str() : internedType(std::string(annotation.text), builder);
    }
    const std::string_view generic = annotation.items[0].text;
    const Expr& arguments = annotation.items[1];
    if (generic == "Future" || generic == "Await") return typeOfAnnotation(arguments, builder);
    if (generic == "List") return withSuffix(typeOfAnnotation(arguments, builder), "[]", builder);
    if (generic == "Optional") return withSuffix(typeOfAnnotation(arguments, builder), "?", builder);
    if (generic == "Tuple") return internedType(listOfTypes(arguments, builder), builder);
    if (generic == "Dict") return internedType("Dict" + listOfTypes(arguments, builder), builder);
    return {};
}

std::string_view withSuffix(std::string_view type, std::string_view suffix, ModelBuilder& builder) {
    if (suffix == "?" && (type.empty() || type.ends_with('?'))) return type;
    return internedType(std::string(type).append(suffix), builder);
}

std::string_view withoutOptional(std::string_view type) {
    return type.substr(0, type.size() - (type.ends_with('?') ? 1 : 0));
}

std::string_view commonType(std::string_view a, std::string_view b, ModelBuilder& builder) {
    if (a == b) return a;
    if (a == "None" || b == "None") return withSuffix(a == "None" ? b : a, "?", builder);
    if (a == "[]" || b == "[]") return a == "[]" ? b : a;
    if (withoutOptional(a) == withoutOptional(b)) return a.ends_with('?') ? a : b;
    return {};
}

std::string_view itemType(std::string_view type, std::int64_t index) {
    type = withoutOptional(type);
    if (type.ends_with("[]")) return type.substr(0, type.size() - 2);
    if (!type.ends_with(')')) return {};
    type.remove_suffix(1);
    if (type.starts_with("Dict(")) return partOfTypes(type.substr(5), 1);
    return type.starts_with('(') && index >= 0 ? partOfTypes(type.substr(1), index) : std::string_view();
}

bool isListOrDict(std::string_view type) {
    return withoutOptional(type).ends_with("[]") || type.starts_with("Dict(");
}

bool mayHoldTensor(std::string_view type) {
    return type.empty() || type == "[]" || type.find("Tensor") != std::string_view::npos;
}

} // namespace netlens::torchscript
