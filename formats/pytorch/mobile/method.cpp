#include "formats/pytorch/mobile/method.h"

#include "formats/pytorch/torchscript/syntax/parser.h"

namespace netlens::mobile {
namespace {

using torchscript::Term;

/// Parameters for a function with no schema. Its first instruction stores its arguments, which tells how many there
/// are.
std::vector<torchscript::Parameter> numberedParameters(const Bytecode& code, ModelBuilder& builder) {
    const bool several = !code.instructions.empty() && code.instructions[0].op == Opcode::StoreN;
    std::vector<torchscript::Parameter> parameters(several ? code.instructions[0].n : 1);
    for (std::size_t index = 1; index < parameters.size(); ++index)
        parameters[index].name = builder.intern(fmt::format("input{}", index - 1));
    return parameters;
}

/// Defines the class of a type such as "__torch__.Box[NamedTuple, [[low, Tensor],[high, Tensor]]]". Does nothing for
/// any other type.
void defineNamedTuple(std::string_view type, torchscript::Program& program) {
    const std::size_t mark = type.find("[NamedTuple");
    if (mark == std::string_view::npos) return;
    program.heap().budget().spend(type.size() / 8);
    std::vector<std::string_view>& names = program.library().defineClass(type.substr(0, mark)).itemNames;
    names.clear();
    int depth = 0;
    for (std::size_t at = mark; at < type.size(); ++at) {
        depth += static_cast<int>(type[at] == '[') - static_cast<int>(type[at] == ']');
        if (type[at] == '[' && depth == 3) names.push_back(type.substr(at + 1, type.find(',', at) - at - 1));
    }
}

} // namespace

torchscript::Parameter makeParameter(std::string_view name, std::string_view annotation, const Term& defaultValue,
                                     ModelBuilder& builder) {
    torchscript::Parameter parameter{name, torchscript::parseType(annotation, builder)};
    if (!defaultValue.is<torchscript::Unset>() && (!defaultValue.isNone() || parameter.type.ends_with('?')))
        parameter.defaultValue = torchscript::literalExpr(defaultValue);
    return parameter;
}

void addMethod(Bytecode code, torchscript::Program& program) {
    const auto [className, name] = torchscript::splitLastName(code.qualifiedName);
    torchscript::Class& owner = program.library().defineClass(className);
    owner.kind = torchscript::Class::Kind::Module;
    if (code.parameters.empty()) code.parameters = numberedParameters(code, program.builder());
    program.heap().budget().spend(10 * code.parameters.size());

    torchscript::Function function{.name = name,
                                   .parameters = std::move(code.parameters),
                                   .resultType = code.resultType,
                                   .position = owner.methods.size()};
    decompile(code, function, program);
    for (const std::string_view type : code.types) defineNamedTuple(type, program);
    for (const torchscript::Parameter& parameter : function.parameters)
        code.constants.push_back(parameter.defaultValue.literal);
    owner.methods.try_emplace(name, std::move(function));
    // `Inventory` names the tensors in the program's constants, so each constant that may hold one is listed there.
    for (const Term& term : code.constants)
        if (term.mayHoldWeight()) program.constants().push_back(term);
}

} // namespace netlens::mobile
