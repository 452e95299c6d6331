#include "formats/pytorch/torchscript/syntax/types.h"
#include "formats/pytorch/torchscript/trace/interpreter.h"
#include "formats/pytorch/torchscript/trace/operators.h"

#include <algorithm>
#include <array>

namespace netlens::torchscript {
namespace {

constexpr auto kBuiltinOperators = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"int", "aten::Int"},
    {"float", "aten::Float"},
    {"bool", "aten::Bool"},
    {"complex", "aten::Complex"},
    {"str", "aten::str"},
    {"len", "aten::len"},
    {"sorted", "aten::sorted"},
    {"print", "prim::Print"},
});

} // namespace

std::string undefinedName(std::string_view name) {
    return Text::tr("{} is not defined in the file, so what it does is not shown.", name);
}

Term Interpreter::call(const Function& function, const Arguments& arguments) {
    const Object* self = arguments.empty() ? nullptr : arguments.front().term.object();
    const std::pair running(&function, self);
    // TorchScript has no recursion, but a damaged file may.
    if (std::ranges::find(m_running, running) != m_running.end())
        return callUnknown("prim::CallFunction", function.name, arguments);

    m_called.insert(&function);
    const Frame frame{m_heap.addCells(function.variableCount), function.variableCount};
    m_heap.budget().spend(m_running.size() + function.parameters.size() * arguments.size() / 8);
    for (std::size_t index = 0; index < function.parameters.size(); ++index) {
        const Parameter& parameter = function.parameters[index];
        const bool byPosition = index < arguments.size() && arguments[index].name.empty();
        const auto given =
            byPosition ? arguments.begin() + index : std::ranges::find(arguments, parameter.name, &Operand::name);
        m_heap.set(frame.first + parameter.variable,
                   given != arguments.end() ? given->term : evaluateConstant(parameter.defaultValue));
    }
    m_running.emplace_back(running);
    const CodePosition* caller = m_recorder.keepPosition();
    m_recorder.insertPoint().position = {nullptr, caller};
    run(function.body, frame);
    m_recorder.insertPoint().position = *caller;
    m_running.pop_back();
    Term result = m_heap.get(frame.first + Function::kResult);
    return result.is<Unset>() ? nullptr : result;
}

Term Interpreter::evaluateCall(const Expr& expr, Frame frame) {
    const Expr& callee = expr.items.front();
    const std::span<const Expr> items = std::span(expr.items).subspan(1);
    if (callee.kind == Expr::Kind::Attribute) {
        const Term owner = evaluate(callee.items[0], frame);
        Arguments arguments = evaluateArguments(items, frame);
        arguments.insert(arguments.begin(), {{}, owner});
        return callMethod(callee.text, std::move(arguments));
    }
    const std::string_view name = evaluate(callee, frame).text();
    // These take types, which are not values.
    if (name == "uninitialized") return Placeholder();
    if (name == "unchecked_cast" && items.size() == 2) return evaluate(items[1], frame);
    if (name == "annotate" && items.size() == 2)
        return annotate(typeOfAnnotation(items[0], m_recorder.builder()), evaluate(items[1], frame));
    if (name == "isinstance" && items.size() == 2) {
        const Term type = makeString(typeOfAnnotation(items[1], m_recorder.builder()));
        return m_recorder.addResult(
            m_recorder.addStep("prim::isinstance", {{"input", evaluate(items[0], frame)}, {"type", type}}), "bool");
    }
    return callGlobal(name, evaluateArguments(items, frame));
}

Term Interpreter::annotate(std::string_view type, Term term) {
    const Term content = m_heap.contentOf(term);
    if (const Sequence* sequence = content.sequence();
        sequence != nullptr && term.is<Mutable>() && sequence->items.empty())
        m_heap.set(term.as<Mutable>()->cell, makeSequence(sequence->kind, {}, type));
    if (const auto* proxy = term.as<Proxy>(); proxy != nullptr && m_recorder.typeOf(term).empty()) {
        m_recorder.facts(proxy->id).type = type;
        return m_recorder.termOf(proxy->id);
    }
    if (m_recorder.typeOf(term) != "Tensor") return term;
    // This is also how the source spells taking a tensor as a number.
    if (type == "Scalar") return callOperator(m_recorder, "aten::ScalarImplicit", {{{}, term}});
    if (type == "int") return callOperator(m_recorder, "aten::IntImplicit", {{{}, term}});
    if (type == "float") return callOperator(m_recorder, "aten::FloatImplicit", {{{}, term}});
    return term;
}

Term Interpreter::callMethod(std::string_view name, Arguments arguments) {
    const Term self = arguments.front().term;
    Object* object = self.object();
    if (object != nullptr && object->packed && name == "unpack") {
        const Term bias = m_heap.getField(*object, "bias");
        return makeTuple({attribute(self, "weight"), bias.is<Unset>() ? nullptr : bias});
    }
    if (object == nullptr && name == "tolist") return callOperator(m_recorder, "prim::tolist", std::move(arguments));

    const Class* type =
        object != nullptr ? object->type : m_library.findClass(withoutOptional(m_recorder.typeOf(self)));
    const Function* method = type != nullptr ? lookUp(type->methods, name) : nullptr;
    if (method == nullptr) return callUnknown("prim::CallMethod", name, std::move(arguments));

    ModuleCall* const caller = m_recorder.insertPoint().call;
    const bool entersModule = object != nullptr && object->isModule && !object->path.empty() &&
                              (caller == nullptr || caller->module != object);
    if (entersModule) m_recorder.insertPoint().call = &m_recorder.addCall(*object, caller);
    Term result = call(*method, arguments);
    m_recorder.insertPoint().call = caller;
    return result;
}

Term Interpreter::callGlobal(std::string_view name, Arguments arguments) {
    const auto [qualifier, last] = splitLastName(name);
    if (qualifier.empty()) return callBuiltin(name, std::move(arguments));
    if (name == "torch.device" && arguments.size() == 1 && arguments[0].term.is<TextConstant>())
        return TextConstant{TextConstant::Kind::Device, arguments[0].term.text()};
    if (qualifier == "torch" || qualifier.starts_with("ops.")) {
        std::string op(qualifier == "torch" ? "aten" : splitLastName(qualifier).second);
        return callOperator(m_recorder, m_recorder.builder().intern(op.append("::").append(last)),
                            std::move(arguments));
    }
    if (last == "__new__") return &m_heap.addObject(qualifier, m_library.findClass(qualifier));
    if (const Function* function = m_library.findFunction(name)) return call(*function, arguments);

    const Class* type = m_library.findClass(name);
    if (type == nullptr || type->kind != Class::Kind::NamedTuple)
        return callUnknown("prim::CallFunction", name, std::move(arguments));
    Terms items;
    for (const Operand& argument : arguments) items.push_back(argument.term);
    return makeTuple(std::move(items));
}

Term Interpreter::callBuiltin(std::string_view name, Arguments arguments) {
    if (name == "getattr" && arguments.size() == 2) return attribute(arguments[0].term, arguments[1].term.text());
    if ((name == "fork" || name == "awaitable") && arguments.size() == 1) return arguments[0].term;
    for (const auto& [builtin, op] : kBuiltinOperators)
        if (name == builtin) return callOperator(m_recorder, op, std::move(arguments));
    return callUnknown("prim::CallFunction", name, std::move(arguments));
}

Term Interpreter::callUnknown(std::string_view op, std::string_view name, Arguments arguments) {
    arguments.push_back({"name", makeString(name)});
    return callOpaque(m_recorder, op, std::move(arguments), undefinedName(name));
}

} // namespace netlens::torchscript
