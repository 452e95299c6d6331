#include "formats/pytorch/torchscript/trace/interpreter.h"

#include "formats/pytorch/torchscript/syntax/parser.h"
#include "formats/pytorch/torchscript/syntax/types.h"
#include "formats/pytorch/torchscript/trace/control.h"
#include "formats/pytorch/torchscript/trace/operators.h"

#include <charconv>

namespace netlens::torchscript {
namespace {

/// Whether a variable's name comes from the author's code. PyTorch calls the others "_12" and the like.
bool isAuthorsName(std::string_view name) {
    return name.find_first_not_of("_0123456789") != std::string_view::npos;
}

} // namespace

void Interpreter::run(const Statements& statements, Frame frame) {
    const StepBudget::Level level(m_heap.budget());
    const Statement* outer = m_recorder.insertPoint().statement;
    const char* outerPosition = m_recorder.insertPoint().position.at;
    for (const Statement& statement : statements) {
        m_recorder.insertPoint().statement = &statement;
        m_recorder.insertPoint().position.at = statement.text.data();
        run(statement, frame);
    }
    m_recorder.insertPoint().statement = outer;
    m_recorder.insertPoint().position.at = outerPosition;
}

void Interpreter::run(const Statement& statement, Frame frame) {
    switch (statement.kind) {
    case Statement::Kind::Assign:
    case Statement::Kind::Group:
        assign(statement.target, evaluate(statement.value, frame), frame);
        if (!statement.body.empty()) run(statement.body, frame);
        return;
    case Statement::Kind::If:
        return recordBranch(
            m_recorder, evaluate(statement.value, frame), [&] { run(statement.body, frame); },
            [&] { run(statement.otherwise, frame); });
    case Statement::Kind::Loop: {
        const Term limit = evaluate(statement.limit, frame);
        return recordLoop(m_recorder, limit, evaluate(statement.value, frame), [&](const Term& counter) {
            assign(statement.target, counter, frame);
            run(statement.body, frame);
            return evaluate(statement.value, frame);
        });
    }
    case Statement::Kind::Opaque: return runOpaque(statement, frame);
    }
}

void Interpreter::runOpaque(const Statement& statement, Frame frame) {
    m_heap.budget().spend(statement.value.items.size());
    std::map<std::string_view, Term> read;
    for (const Expr& variable : statement.value.items) read[variable.text] = m_heap.get(frame.first + variable.index);
    Arguments operands;
    for (const auto& [name, term] : read)
        if (!term.is<Unset>()) operands.push_back({name, term});
    Step& step = m_recorder.addStep("prim::Opaque", std::move(operands), Step::Effect::Computes);
    step.warning = unreadableLine(statement.file, statement.line);
    step.standsForCode = true;
    for (const Expr& variable : statement.target.items) assign(variable, m_recorder.addResult(step, ""), frame);
}

void Interpreter::assign(const Expr& target, const Term& term, Frame frame) {
    if (target.kind == Expr::Kind::Variable) {
        const Term content = m_heap.contentOf(term);
        if (const auto* proxy = content.as<Proxy>(); proxy != nullptr && isAuthorsName(target.text)) {
            std::string_view& name = m_recorder.facts(proxy->id).name;
            if (name.empty()) name = target.text;
        }
        m_heap.set(frame.first + target.index, term);
    } else if (target.kind == Expr::Kind::Tuple) {
        const Terms items = m_recorder.unpack(term, target.items.size());
        for (std::size_t index = 0; index < items.size(); ++index) assign(target.items[index], items[index], frame);
    } else if (target.kind != Expr::Kind::Absent) {
        const Term owner = evaluate(target.items[0], frame);
        const std::string_view name = fieldName(target, owner);
        if (owner.object() != nullptr) return m_heap.setField(*owner.object(), name, term);
        m_recorder.addStep("prim::SetAttr", {{"self", owner}, {"name", makeString(name)}, {"value", term}},
                           Step::Effect::Computes);
    }
}

Term Interpreter::evaluate(const Expr& expr, Frame frame) {
    const StepBudget::Level level(m_heap.budget());
    switch (expr.kind) {
    case Expr::Kind::Absent: return {};
    case Expr::Kind::Literal: return expr.literal;
    case Expr::Kind::Variable: {
        Term term = expr.index < frame.count ? m_heap.get(frame.first + expr.index) : Term();
        return term.is<Unset>() ? TextConstant{TextConstant::Kind::Global, expr.text} : term;
    }
    case Expr::Kind::Global: return evaluateGlobal(expr.text);
    case Expr::Kind::Attribute:
    case Expr::Kind::Slot: {
        const Term owner = evaluate(expr.items[0], frame);
        return attribute(owner, fieldName(expr, owner));
    }
    case Expr::Kind::Index: return evaluateIndex(evaluateArguments(expr.items, frame));
    case Expr::Kind::Slice: return callOperator(m_recorder, "aten::slice", evaluateArguments(expr.items, frame), "t");
    case Expr::Kind::Call: {
        // One statement may hold calls from several lines of the original.
        const char* outer = std::exchange(m_recorder.insertPoint().position.at, expr.text.data());
        Term result = evaluateCall(expr, frame);
        m_recorder.insertPoint().position.at = outer;
        return result;
    }
    case Expr::Kind::Operator:
        return callOperator(m_recorder, expr.text, evaluateArguments(expr.items, frame),
                            expr.literal.is<TextConstant>() ? std::optional(expr.literal.text()) : std::nullopt);
    case Expr::Kind::Keyword: return evaluate(expr.items[0], frame);
    case Expr::Kind::Tuple:
    case Expr::Kind::List:
    case Expr::Kind::Dict: break;
    }
    return evaluateContainer(expr, frame);
}

Term Interpreter::evaluateGlobal(std::string_view name) {
    constexpr std::string_view kConstant = "CONSTANTS.c";
    if (name.starts_with(kConstant)) {
        std::size_t index = m_constants.size();
        std::from_chars(name.data() + kConstant.size(), name.data() + name.size(), index);
        if (index < m_constants.size()) return m_constants[index];
        return callUnknown("prim::Constant", name, {});
    }
    if (name.starts_with("__torch__.")) {
        const auto [className, member] = splitLastName(name);
        const Class* type = m_library.findClass(className);
        if (const Expr* value = type != nullptr ? lookUp(type->constants, member) : nullptr)
            return evaluateConstant(*value);
    }
    return TextConstant{TextConstant::Kind::Global, name};
}

Term Interpreter::evaluateContainer(const Expr& expr, Frame frame) {
    Terms items;
    items.reserve(expr.items.size());
    for (const Expr& item : expr.items) items.push_back(evaluate(item, frame));
    using enum Sequence::Kind;
    return m_heap.makeContainer(expr.kind == Expr::Kind::Tuple  ? Tuple
                                : expr.kind == Expr::Kind::List ? List
                                                                : Dict,
                                std::move(items));
}

Term Interpreter::evaluateIndex(const Arguments& arguments) {
    const Term& container = arguments[0].term;
    if (container.is<Placeholder>()) return container;
    const std::string_view type = container.is<Proxy>() ? m_recorder.typeOf(container) : "";
    if (!type.starts_with('(')) return callOperator(m_recorder, "aten::__getitem__", arguments);
    const auto* index = arguments[1].term.as<std::int64_t>();
    Step& step = m_recorder.addStep("prim::TupleIndex", {{"tup", container}, {"i", arguments[1].term}});
    return m_recorder.addResult(step, itemType(type, index != nullptr ? *index : 0));
}

Arguments Interpreter::evaluateArguments(std::span<const Expr> items, Frame frame) {
    Arguments arguments;
    arguments.reserve(items.size());
    for (const Expr& item : items)
        arguments.push_back({item.kind == Expr::Kind::Keyword ? item.text : "", evaluate(item, frame)});
    return arguments;
}

std::string_view Interpreter::fieldName(const Expr& access, const Term& owner) {
    if (access.kind == Expr::Kind::Attribute) return access.text;
    const auto numbered = [&](std::size_t slot) { return m_recorder.builder().intern(std::to_string(slot)); };
    Object* object = owner.object();
    if (object == nullptr) return numbered(access.index);
    // Bytecode does not name the fields of a class that has `__setstate__`.
    for (std::size_t slot = object->fields.size(); object->fields.size() <= access.index; ++slot) {
        m_heap.budget().spend(100);
        m_heap.fieldOf(*object, numbered(slot));
    }
    return object->fields[access.index].name;
}

Term Interpreter::attribute(const Term& owner, std::string_view name) {
    const Object* object = owner.object();
    if (object != nullptr) {
        if (Term field = m_heap.getField(*object, name); !field.is<Unset>()) return field;
    } else if (name == "value" && !owner.is<Proxy>()) {
        return owner; // an enum's member is its value
    }
    const Class* type =
        object != nullptr ? object->type : m_library.findClass(withoutOptional(m_recorder.typeOf(owner)));
    if (const Expr* constant = type != nullptr ? lookUp(type->constants, name) : nullptr)
        return evaluateConstant(*constant);
    const Class::Field* field = type != nullptr ? lookUp(type->fields, name) : nullptr;
    Step& step = m_recorder.addStep("prim::GetAttr", {{"self", owner}, {"name", makeString(name)}});
    return m_recorder.addResult(step, field != nullptr ? field->type : "");
}

} // namespace netlens::torchscript
