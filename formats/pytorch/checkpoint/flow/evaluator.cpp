#include "formats/pytorch/checkpoint/flow/evaluator.h"

#include "core/base/load_budget.h"
#include "core/base/words.h"
#include "formats/pytorch/checkpoint/flow/settings.h"

#include <algorithm>

namespace netlens::pytorch {
namespace {

using torchscript::Expr;

/// A call such as `self.a.b.c(x)` opens a frame for `a` and for `b`, but no more than this many.
constexpr std::size_t kMostFramesOnTheWay = 32;
/// A module that is called deeper in an expression is not followed, which bounds the stack. torch.fx nests no calls.
constexpr int kDeepestModuleCall = 6;

class Evaluator {
public:
    Evaluator(const Operand::ModuleRef& self, ScopeId frame, FlowWriter& writer)
        : m_writer(writer), m_builder(writer.builder()), m_frames{{self.path, frame}},
          m_variables{{"self", {.kind = Operand::Kind::Module, .moduleChain = {self}}}} {}

    Operand run(const Code& code, const CallArguments& arguments) {
        bindParameters(code.parameters, arguments);
        for (const Code::Assignment& assignment : code.assignments) {
            m_target = assignment.targets.empty() ? "" : assignment.targets.front();
            const Operand value = evaluate(assignment.value);
            for (std::size_t index = 0; index < assignment.targets.size(); ++index) {
                m_target = assignment.targets[index];
                m_variables[m_target] =
                    assignment.unpacks ? item(value.copy(), {.literal = static_cast<std::int64_t>(index)}) : value;
            }
        }
        m_target = "result";
        return evaluate(code.result);
    }

private:
    struct OpenFrame {
        Str path;
        ScopeId scope = kNone;
    };

    void bindParameters(const std::vector<Code::Parameter>& parameters, const CallArguments& arguments) {
        for (const auto& [name, operand] : arguments) {
            if (!name.empty()) m_variables[name] = operand;
        }
        auto next = arguments.begin();
        const auto hasNext = [&] { return next != arguments.end() && next->name.empty(); };
        for (const Code::Parameter& parameter : parameters) {
            LoadBudget::spendMemory(sizeof(Datum));
            if (m_variables.contains(parameter.name)) continue;
            std::vector<Operand> rest;
            for (; parameter.isVariadic && hasNext(); ++next) rest.push_back(next->operand);
            Operand bound;
            if (!rest.empty()) {
                bound = Operand::ofItems(Operand::Kind::Tuple, std::move(rest));
            } else if (hasNext()) {
                bound = next->operand;
                ++next;
            } else {
                // With no arguments at all the caller is unknown, and so is whether it leaves the defaults.
                bound = arguments.empty() ? Operand::unknown() : evaluate(parameter.defaultValue);
            }
            m_variables[parameter.name] = std::move(bound);
        }
    }

    Operand evaluate(const Expr& expr) {
        LoadBudget::spendMemory(sizeof(Datum));
        ++m_depth;
        Operand result = evaluateByKind(expr);
        --m_depth;
        return result;
    }

    Operand evaluateByKind(const Expr& expr) {
        switch (expr.kind) {
        case Expr::Kind::Literal: return literal(expr.literal);
        case Expr::Kind::Variable:
            if (const auto found = m_variables.find(expr.text); found != m_variables.end())
                return afterWrites(found->second).copy();
            return global(expr.text);
        case Expr::Kind::Global: return global(expr.text);
        case Expr::Kind::Attribute: return member(evaluate(expr.items[0]), expr.text);
        case Expr::Kind::Index: {
            std::vector<Operand> both = evaluateAll(expr.items);
            // `x[[0, 1]]` takes two rows, and `x[0, 1]` one element.
            if (expr.items[1].kind == Expr::Kind::List) both[1] = Operand::ofItems(Operand::Kind::Tuple, {both[1]});
            return item(std::move(both[0]), std::move(both[1]));
        }
        case Expr::Kind::Call: return call(expr);
        case Expr::Kind::Operator: return emit(readOperator(expr.text, evaluateAll(expr.items), m_builder));
        case Expr::Kind::Tuple:
        case Expr::Kind::List: return Operand::ofItems(Operand::Kind::Tuple, evaluateAll(expr.items));
        case Expr::Kind::Dict: return Operand::ofItems(Operand::Kind::Dict, evaluateAll(expr.items));
        case Expr::Kind::Slice: {
            std::vector<Operand> parts = evaluateAll(expr.items);
            return item(std::move(parts[0]), Operand::ofItems(Operand::Kind::Slice, {parts[1], parts[2], {}}));
        }
        default: return Operand::unknown();
        }
    }

    std::vector<Operand> evaluateAll(const std::vector<Expr>& exprs) {
        std::vector<Operand> operands;
        operands.reserve(exprs.size());
        for (const Expr& expr : exprs) operands.push_back(evaluate(expr));
        return operands;
    }

    Operand literal(const torchscript::Term& term) {
        if (const auto* flag = term.as<bool>()) return {.literal = *flag};
        if (const auto* number = term.as<std::int64_t>()) return {.literal = *number};
        if (const auto* number = term.as<double>()) return {.literal = *number};
        return term.isNone() ? Operand() : Operand{.literal = m_builder.intern(term.text()), .type = "str"};
    }

    Operand global(std::string_view name) {
        const auto [package, last] = modules::splitPath(name);
        if (package == "torch" && dtypeNamed(m_builder.intern(last)).bits != 0)
            return {.literal = m_builder.intern(last), .type = "ScalarType"};
        return {.literal = m_builder.intern(name == "Ellipsis" ? "..." : name)};
    }

    Operand member(Operand object, std::string_view name) {
        if (const Str* text = object.literal.as<Str>()) return global(modules::joinedPath(*text, name));
        if (object.kind == Operand::Kind::Tuple && object.items.size() == 2 && matchesAnyWord("values indices", name))
            return object.items[name == "values" ? 0 : 1];
        if (object.kind != Operand::Kind::Module) return emit(readProperty(name, std::move(object), m_builder));
        const Str path = m_builder.intern(modules::joinedPath(object.moduleChain.back().path, name));
        const Operand* found = m_writer.memberOf(*object.moduleChain.back().module, name);
        if (found == nullptr) return {.literal = path};
        if (found->kind != Operand::Kind::Module) return found->copy();
        object.moduleChain.push_back({found->moduleChain.back().module, path});
        return object;
    }

    Operand item(Operand container, Operand index) {
        const auto* number = index.literal.as<std::int64_t>();
        const std::int64_t count = std::ssize(container.items);
        if (container.kind == Operand::Kind::Tuple && number != nullptr && *number >= -count && *number < count)
            return container.items[*number < 0 ? count + *number : *number];
        return emit(readOperator("getitem", {std::move(container), std::move(index)}, m_builder));
    }

    Operand call(const Expr& expr) {
        const Expr& callee = expr.items.front();
        const bool isMember = callee.kind == Expr::Kind::Attribute;
        Operand target = evaluate(isMember ? callee.items.front() : callee);
        const bool isMethod = isMember && target.kind != Operand::Kind::Module && target.literal.as<Str>() == nullptr;
        CallArguments arguments;
        if (isMethod) arguments.push_back({{}, target});
        for (const Expr& each : std::span(expr.items).subspan(1)) {
            const bool isKeyword = each.kind == Expr::Kind::Keyword;
            arguments.push_back({isKeyword ? each.text : "", evaluate(isKeyword ? each.items.front() : each)});
        }
        if (isMember && !isMethod) target = member(std::move(target), callee.text);
        const Str* function = target.literal.as<Str>();
        const std::string_view name = isMethod ? callee.text : function != nullptr ? *function : Str();
        const ValueId written = writesInPlace(name, target, arguments) ? arguments.front().operand.value : kNone;
        Operand result = isMethod ? emit(readMethod(callee.text, std::move(arguments), m_builder))
                                  : callTarget(std::move(target), std::move(arguments));
        if (written != kNone && result.value != kNone && result.value > written) m_rewritten[written] = result.value;
        return result;
    }

    /// Whether a call changes its first argument, as `x.add_(y)` and `nn.ReLU(inplace=True)` do.
    static bool writesInPlace(std::string_view name, const Operand& target, const CallArguments& arguments) {
        const auto asksForInPlace = [](const CallArgument& each) {
            const auto* flag = each.operand.literal.as<bool>();
            return each.name == "inplace" && flag != nullptr && *flag;
        };
        if (arguments.empty()) return false;
        if (target.kind == Operand::Kind::Module)
            return boolSetting(target.moduleChain.back().module->attributes, "inplace") == true;
        return (name.ends_with('_') && !name.ends_with("__")) || std::ranges::any_of(arguments, asksForInPlace);
    }

    /// Moves a variable on to the result of the last call that changed its tensor.
    Operand& afterWrites(Operand& variable) const {
        for (auto found = m_rewritten.find(variable.value); found != m_rewritten.end();
             found = m_rewritten.find(variable.value)) {
            LoadBudget::spendWork(sizeof(Datum));
            variable.value = found->second;
        }
        return variable;
    }

    Operand callTarget(Operand target, CallArguments arguments) {
        if (target.kind == Operand::Kind::Module && target.moduleChain.size() > 1 && m_depth <= kDeepestModuleCall)
            return callModule(target.moduleChain, arguments);
        if (const Str* name = target.literal.as<Str>()) {
            if (std::optional<Operand> result = callBuiltin(*name, arguments)) return std::move(*result);
            return emit(readFunction(*name, std::move(arguments), m_builder));
        }
        arguments.insert(arguments.begin(), {{}, std::move(target)});
        return emit(readMethod("__call__", std::move(arguments), m_builder));
    }

    /// Evaluates a call that only builds an operand and adds no node, such as `slice(1, 2, None)`. Nothing for any
    /// other.
    std::optional<Operand> callBuiltin(std::string_view name, const CallArguments& arguments) {
        if (arguments.empty()) return std::nullopt;
        const Operand& first = arguments.front().operand;
        if (name == "slice" && arguments.size() == 3)
            return Operand::ofItems(Operand::Kind::Slice, {first, arguments[1].operand, arguments[2].operand});
        if (name == "getattr" && arguments.size() == 2 && arguments[1].operand.literal.as<Str>() != nullptr)
            return member(first, *arguments[1].operand.literal.as<Str>());
        if (matchesAnyWord("device torch.device", name) && first.kind == Operand::Kind::Literal)
            return Operand{.literal = first.literal, .type = "Device"};
        if (matchesAnyWord("torch.Size pytree.tree_unflatten", name)) return first;
        if (name != "fx_pytree.tree_flatten_spec") return std::nullopt;
        std::vector<Operand> leaves;
        appendLeaves(first, leaves);
        return Operand::ofItems(Operand::Kind::Tuple, std::move(leaves));
    }

    static void appendLeaves(const Operand& operand, std::vector<Operand>& leaves) {
        const bool isDict = operand.kind == Operand::Kind::Dict;
        if (!isDict && operand.kind != Operand::Kind::Tuple) return leaves.push_back(operand);
        for (std::size_t index = isDict ? 1 : 0; index < operand.items.size(); index += isDict ? 2 : 1)
            appendLeaves(operand.items[index], leaves);
    }

    Operand callModule(const std::vector<Operand::ModuleRef>& moduleChain, const CallArguments& arguments) {
        const std::size_t depth = std::min(moduleChain.size() - 1, kMostFramesOnTheWay);
        std::size_t shared = 1;
        while (shared < std::min(depth, m_frames.size()) && m_frames[shared].path == moduleChain[shared].path) ++shared;
        m_frames.resize(shared);
        // torch.fx does not record which module called a function, so the functions since the last call of a module go
        // into the innermost frame that the two calls share.
        for (const NodeId node : m_sinceLastModule) m_builder.node(node).scope = m_frames.back().scope;
        m_sinceLastModule.clear();
        while (m_frames.size() < depth) {
            const Operand::ModuleRef& outer = moduleChain[m_frames.size()];
            m_frames.push_back({outer.path, m_writer.addFrame(*outer.module, outer.path, m_frames.back().scope)});
        }
        return m_writer.callModule(moduleChain.back(), arguments, m_frames.back().scope);
    }

    Operand emit(const FunctionCall& function) {
        LoadBudget::spendMemory(sizeof(Node));
        m_sinceLastModule.push_back(m_builder.model().nodes.size());
        return m_writer.callFunction(function, modules::joinedPath(m_frames.front().path, m_target),
                                     m_frames.front().scope);
    }

    FlowWriter& m_writer;
    ModelBuilder& m_builder;
    std::vector<OpenFrame> m_frames; ///< from the module's own to that around the last module that it called
    std::unordered_map<std::string_view, Operand> m_variables;
    std::unordered_map<ValueId, ValueId> m_rewritten; ///< what in-place calls made of each value
    std::string_view m_target;                        ///< the variable that is being assigned, which names the nodes
    std::vector<NodeId> m_sinceLastModule;
    int m_depth = 0;
};

} // namespace

Operand evaluateCode(const Code& code, const Operand::ModuleRef& self, const CallArguments& arguments, ScopeId frame,
                     FlowWriter& writer) {
    return Evaluator(self, frame, writer).run(code, arguments);
}

} // namespace netlens::pytorch
