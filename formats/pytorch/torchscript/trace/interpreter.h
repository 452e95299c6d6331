#pragma once

#include "formats/pytorch/torchscript/syntax/library.h"
#include "formats/pytorch/torchscript/trace/overloads.h"

#include <unordered_set>

namespace netlens::torchscript {

/// The warning for a class, function or constant that the code needs and does not have.
[[nodiscard]] std::string undefinedName(std::string_view name);

/// Follows code with terms in place of data, into every call, and has the recorder note the operators. It runs nothing:
/// all that it computes is arithmetic on plain numbers.
class Interpreter {
public:
    Interpreter(Library& library, Recorder& recorder)
        : m_library(library), m_recorder(recorder), m_heap(recorder.heap()) {}

    /// What the source calls `CONSTANTS.c0`, ...
    [[nodiscard]] Terms& constants() { return m_constants; }

    /// A method takes its object as the first argument.
    Term call(const Function& function, const Arguments& arguments);
    /// The value of one of a class's `constants`.
    [[nodiscard]] Term evaluateConstant(const Expr& expr) { return evaluate(expr, {}); }
    [[nodiscard]] bool hasCalled(const Function& function) const { return m_called.contains(&function); }

private:
    /// The cells of one call's variables.
    struct Frame {
        CellId first = 0;
        std::uint32_t count = 0;
    };

    // interpreter.cpp
    void run(const Statements& statements, Frame frame);
    void run(const Statement& statement, Frame frame);
    void runOpaque(const Statement& statement, Frame frame);
    void assign(const Expr& target, const Term& term, Frame frame);
    Term evaluate(const Expr& expr, Frame frame);
    Term evaluateGlobal(std::string_view name);
    Term evaluateContainer(const Expr& expr, Frame frame);
    Term evaluateIndex(const Arguments& arguments);
    Arguments evaluateArguments(std::span<const Expr> items, Frame frame);
    std::string_view fieldName(const Expr& access, const Term& owner);
    Term attribute(const Term& owner, std::string_view name);

    // calls.cpp
    Term evaluateCall(const Expr& expr, Frame frame);
    Term annotate(std::string_view type, Term term);
    Term callMethod(std::string_view name, Arguments arguments);
    Term callGlobal(std::string_view name, Arguments arguments);
    Term callBuiltin(std::string_view name, Arguments arguments);
    Term callUnknown(std::string_view op, std::string_view name, Arguments arguments);

    Library& m_library;
    Recorder& m_recorder;
    Heap& m_heap;
    Terms m_constants;
    std::vector<std::pair<const Function*, const Object*>> m_running;
    std::unordered_set<const Function*> m_called;
};

} // namespace netlens::torchscript
