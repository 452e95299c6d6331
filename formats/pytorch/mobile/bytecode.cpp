#include "formats/pytorch/mobile/bytecode.h"

#include "core/base/limits.h"

#include <algorithm>
#include <array>

namespace netlens::mobile {
namespace {

using torchscript::Expr;
using torchscript::literalExpr;
using torchscript::Statement;
using torchscript::Statements;
using torchscript::Term;
using Exprs = std::vector<Expr>;

class BadCode : public std::exception {};

/// An instruction that stands for an operator.
struct Shorthand {
    Opcode op;
    std::string_view name;
    int arguments;
    int results;
};

constexpr auto kShorthands = std::to_array<Shorthand>({
    {Opcode::Raise, "prim::RaiseException", 2, 0},
    {Opcode::Warn, "aten::warn", 2, 0},
    {Opcode::Uninitialized, "prim::Uninitialized", 0, 1},
    {Opcode::UncheckedCast, "prim::unchecked_cast", 1, 1},
    {Opcode::Is, "aten::__is__", 2, 1},
    {Opcode::IsNot, "aten::__isnot__", 2, 1},
    {Opcode::Not, "aten::__not__", 1, 1},
    {Opcode::Device, "prim::device", 1, 1},
    {Opcode::Dtype, "prim::dtype", 1, 1},
    {Opcode::Dim, "aten::dim", 1, 1},
    {Opcode::IsCuda, "prim::is_cuda", 1, 1},
    {Opcode::ToList, "prim::tolist", 3, 1},
    {Opcode::NumberToTensor, "prim::NumToTensor", 1, 1},
});

Expr global(std::string_view name) {
    return {Expr::Kind::Global, name};
}

template <typename T>
const T& checkedItem(const std::vector<T>& items, std::int64_t index) {
    if (index < 0 || index >= std::ssize(items)) throw BadCode();
    return items[index];
}

/// Each result goes into a variable of its own, so the stack holds only variables and constants.
class Decompiler {
public:
    Decompiler(const Bytecode& code, torchscript::Program& program)
        : m_code(code), m_builder(program.builder()), m_budget(program.heap().budget()) {}

    void decompile(torchscript::Function& function) {
        for (torchscript::Parameter& parameter : function.parameters)
            parameter.variable = m_block.stack.emplace_back(newVariable()).index;
        try {
            readUpTo(std::ssize(m_code.instructions));
        } catch (const BadCode&) {
            addOpaqueRest();
        }
        function.body = std::move(m_block.statements);
        function.variableCount = m_variableCount;
    }

private:
    struct Block {
        Exprs stack;
        Statements statements;
    };

    void readUpTo(std::int64_t end) {
        for (; m_at < end; ++m_at) {
            m_budget.spend(10);
            m_end = end;
            const std::size_t known = m_block.statements.size();
            const std::int64_t handle = m_at < std::ssize(m_code.debugHandles) ? m_code.debugHandles[m_at] : -1;
            read(m_code.instructions[m_at]);
            for (Statement& added : std::span(m_block.statements).subspan(known)) added.debugHandle = handle;
        }
    }

    void read(const Bytecode::Instruction& instruction) {
        const auto [op, x, n] = instruction;
        switch (op) {
        case Opcode::Op: return readOperator(checkedItem(m_code.operators, x), -1);
        case Opcode::OpN: return readOperator(checkedItem(m_code.operators, x), n);
        case Opcode::Load:
        case Opcode::Move: return m_block.stack.push_back(registerAt(x));
        case Opcode::LoadConstant: return m_block.stack.push_back(literalExpr(checkedItem(m_code.constants, x)));
        case Opcode::Store: return store(x, 1);
        case Opcode::StoreN: return store(x, n);
        case Opcode::Drop: take(1); return;
        case Opcode::DropRegister: return;
        case Opcode::JumpIfFalse: return readBranch(m_at + x);
        case Opcode::Loop: return readLoop(m_at + x, n);
        case Opcode::Return: return assign(resultVariable(), m_block.stack.empty() ? Expr() : take(1)[0]);
        case Opcode::GetAttribute: return push(slot(x));
        case Opcode::SetAttribute: {
            Expr value = take(1)[0];
            return assign(slot(x), std::move(value));
        }
        case Opcode::ListUnpack: return pushItems(take(1)[0], x);
        case Opcode::MakeTuple: return push({Expr::Kind::Tuple, {}, take(x)});
        case Opcode::MakeNamedTuple: return push({Expr::Kind::Tuple, {}, take(n)});
        case Opcode::MakeList: return push({Expr::Kind::List, {}, take(n)});
        case Opcode::MakeDict: return push({Expr::Kind::Dict, {}, take(n)});
        case Opcode::TupleIndex:
        case Opcode::DictIndex: return push({Expr::Kind::Index, {}, take(2)});
        case Opcode::TupleSlice:
            return push(
                {Expr::Kind::Slice, {}, {take(1)[0], literalExpr(std::int64_t{x}), literalExpr(std::int64_t{x} + n)}});
        case Opcode::Format: return push({Expr::Kind::Operator, "aten::format", take(x)});
        case Opcode::IsInstance:
            return push(
                {Expr::Kind::Call, {}, {global("isinstance"), take(1)[0], global(checkedItem(m_code.types, x))}});
        case Opcode::MakeObject:
            return push({Expr::Kind::Call,
                         {},
                         {global(m_builder.intern(std::string(checkedItem(m_code.types, x)) + ".__new__"))}});
        case Opcode::InterfaceCall: return readMethodCall(checkedItem(m_code.constants, x).text(), n);
        default: return readShorthand(op);
        }
    }

    void readShorthand(Opcode op) {
        const auto* found = std::ranges::find(kShorthands, op, &Shorthand::op);
        if (found == kShorthands.end()) throw BadCode();
        pushResults({Expr::Kind::Operator, found->name, take(found->arguments)}, found->results);
    }

    void readOperator(const Bytecode::Operator& op, std::int64_t count) {
        const torch::Schema* schema = torch::findSchema(op.name, op.overload);
        if (count < 0) count = op.argumentCount;
        // Bytecode without counts is older than the argument `approximate`.
        if (count < 0 && schema != nullptr) count = std::ssize(schema->arguments) - (op.name == "aten::gelu" ? 1 : 0);
        Expr call{Expr::Kind::Operator, op.name, take(count), 0, torchscript::makeString(op.overload)};
        if (schema != nullptr && !schema->moreResults) return pushResults(std::move(call), std::ssize(schema->results));
        // The file does not say how many results there are, but a STOREN always follows an operator that has several.
        const bool several = m_at + 1 < m_end && m_code.instructions[m_at + 1].op == Opcode::StoreN;
        if (several || op.name == "prim::TupleUnpack")
            return pushItems(std::move(call), several ? m_code.instructions[m_at + 1].n : 1);
        push(std::move(call));
    }

    void readMethodCall(std::string_view name, std::int64_t count) {
        Exprs items = take(count);
        if (items.empty()) throw BadCode();
        items[0] = {Expr::Kind::Attribute, name, {items[0]}};
        push({Expr::Kind::Call, {}, std::move(items)});
    }

    /// The first arm ends in a jump over the second.
    void readBranch(std::int64_t otherwiseStart) {
        const std::int64_t end = otherwiseStart - 1 + jumpBefore(otherwiseStart);
        if (end < otherwiseStart || end > m_end) throw BadCode();
        Statement branch{.kind = Statement::Kind::If, .value = take(1)[0]};
        std::array arms{readBlock(m_at + 1, otherwiseStart - 1, {}), readBlock(otherwiseStart, end, {})};
        m_at = end - 1;

        // An unknown operator is taken to have a result, so one arm may seem to leave more than the other.
        const auto count = std::min(std::ssize(arms[0].stack), std::ssize(arms[1].stack));
        const Exprs results = newVariables(count);
        for (Block& arm : arms)
            arm.statements.push_back(assignment(results, Exprs(arm.stack.end() - count, arm.stack.end())));
        branch.body = std::move(arms[0].statements);
        branch.otherwise = std::move(arms[1].statements);
        m_block.statements.push_back(std::move(branch));
        m_block.stack.insert(m_block.stack.end(), results.begin(), results.end());
    }

    /// The stack holds the counter, the limit, and the `count - 1` values that the loop carries, of which the first is
    /// its condition.
    void readLoop(std::int64_t end, std::int64_t count) {
        if (count < 2 || jumpBefore(end) != m_at - (end - 1)) throw BadCode();
        const Exprs initial = take(count - 1);
        Statement loop{.kind = Statement::Kind::Loop, .target = newVariable(), .limit = take(2)[1]};
        const Exprs renewed = newVariables(count - 1);
        Exprs start = renewed;
        start[0] = loop.target;
        Block body = readBlock(m_at + 1, end - 1, std::move(start));
        m_at = end - 1;
        if (body.stack.size() < renewed.size()) throw BadCode();

        const Exprs last(body.stack.end() - (count - 1), body.stack.end());
        if (loop.limit.literal == Term(std::int64_t{INT64_MAX})) loop.limit = {};
        if (initial[0].literal != Term(true) || last[0].literal != Term(true)) loop.value = renewed[0];
        loop.body = std::move(body.statements);
        loop.body.push_back(assignment(renewed, last));
        m_block.statements.push_back(assignment(renewed, initial));
        m_block.statements.push_back(std::move(loop));
        m_block.stack.insert(m_block.stack.end(), renewed.begin() + 1, renewed.end());
    }

    /// The offset of the jump just before `position`. Throws `BadCode` unless there is one, later in the present block.
    [[nodiscard]] std::int64_t jumpBefore(std::int64_t position) const {
        if (position <= m_at + 1 || position > m_end || m_code.instructions[position - 1].op != Opcode::Jump)
            throw BadCode();
        return m_code.instructions[position - 1].x;
    }

    Block readBlock(std::int64_t start, std::int64_t end, Exprs stack) {
        if (std::ssize(m_outer) == limits::kNesting) throw BadCode();
        m_outer.push_back(std::exchange(m_block, {std::move(stack)}));
        m_at = start;
        readUpTo(end);
        Block inner = std::exchange(m_block, std::move(m_outer.back()));
        m_outer.pop_back();
        return inner;
    }

    void addOpaqueRest() {
        if (!m_outer.empty()) m_block = std::move(m_outer.front());
        Exprs known = m_block.stack;
        for (const auto& [number, variable] : m_registers) known.push_back(variable);
        std::erase_if(known, [](const Expr& each) { return each.kind != Expr::Kind::Variable; });
        for (Expr& variable : known) variable.text = m_builder.intern(std::to_string(variable.index));
        m_block.statements.push_back({.kind = Statement::Kind::Opaque,
                                      .target = {Expr::Kind::Tuple, {}, {resultVariable()}},
                                      .value = {Expr::Kind::Tuple, {}, std::move(known)},
                                      .file = m_code.qualifiedName,
                                      .line = static_cast<std::uint32_t>(m_at + 1)});
    }

    /// Pops `count` values, the deepest first.
    Exprs take(std::int64_t count) {
        Exprs& stack = m_block.stack;
        if (count < 0 || count > std::ssize(stack)) throw BadCode();
        Exprs taken(stack.end() - count, stack.end());
        stack.resize(stack.size() - count);
        return taken;
    }

    void push(Expr value) { assign(m_block.stack.emplace_back(newVariable()), std::move(value)); }

    void pushItems(Expr value, std::int64_t count) {
        if (count < 0 || count > UINT16_MAX) throw BadCode();
        const Exprs items = newVariables(count);
        m_block.stack.insert(m_block.stack.end(), items.begin(), items.end());
        assign({Expr::Kind::Tuple, {}, items}, std::move(value));
    }

    void pushResults(Expr call, std::int64_t count) {
        if (count == 0) return assign({}, std::move(call));
        return count == 1 ? push(std::move(call)) : pushItems(std::move(call), count);
    }

    void store(std::int64_t first, std::int64_t count) {
        for (Expr& value : take(count)) assign(registerAt(first++), std::move(value));
    }

    void assign(Expr target, Expr value) {
        m_block.statements.push_back({.target = std::move(target), .value = std::move(value)});
    }

    static Statement assignment(Exprs targets, Exprs values) {
        return {.target = {Expr::Kind::Tuple, {}, std::move(targets)},
                .value = {Expr::Kind::Tuple, {}, std::move(values)}};
    }

    Expr slot(std::int32_t number) {
        if (number < 0 || number > UINT16_MAX) throw BadCode();
        return {Expr::Kind::Slot, {}, take(1), static_cast<std::uint32_t>(number)};
    }

    static Expr resultVariable() { return {.kind = Expr::Kind::Variable, .index = torchscript::Function::kResult}; }
    Expr newVariable() { return {.kind = Expr::Kind::Variable, .index = m_variableCount++}; }

    Exprs newVariables(std::int64_t count) {
        m_budget.spend(10 * count);
        Exprs variables(count);
        std::ranges::generate(variables, [&] { return newVariable(); });
        return variables;
    }

    Expr registerAt(std::int64_t number) {
        const auto [entry, added] = m_registers.try_emplace(number);
        if (added) entry->second = newVariable();
        return entry->second;
    }

    const Bytecode& m_code;
    ModelBuilder& m_builder;
    torchscript::StepBudget& m_budget;
    Block m_block;
    std::vector<Block> m_outer;
    std::map<std::int64_t, Expr> m_registers;
    std::int64_t m_at = 0;
    std::int64_t m_end = 0; ///< of the present block
    std::uint32_t m_variableCount = 1;
};

} // namespace

void decompile(const Bytecode& code, torchscript::Function& function, torchscript::Program& program) {
    Decompiler(code, program).decompile(function);
}

} // namespace netlens::mobile
