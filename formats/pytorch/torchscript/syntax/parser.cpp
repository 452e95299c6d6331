#include "formats/pytorch/torchscript/syntax/parser.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "formats/pytorch/torchscript/syntax/line_parser.h"
#include "formats/pytorch/torchscript/syntax/types.h"

#include <algorithm>

namespace netlens::torchscript {
namespace {

using Lines = std::span<const Line>;

/// Removes the first line and those indented below it from `lines`, and returns them.
Lines takeBlock(Lines& lines) {
    std::size_t count = 1;
    while (count < lines.size() && lines[count].indent > lines.front().indent) ++count;
    const Lines block = lines.first(count);
    lines = lines.subspan(count);
    return block;
}

bool startsWith(Lines lines, std::string_view keyword) {
    return !lines.empty() && lines.front().tokens.front().text == keyword;
}

bool isTarget(const Expr& target) {
    if (target.kind == Expr::Kind::Tuple) return std::ranges::all_of(target.items, isTarget);
    return target.kind == Expr::Kind::Variable || target.kind == Expr::Kind::Attribute;
}

class FunctionParser {
public:
    FunctionParser(std::string_view fileName, ModelBuilder& builder) : m_fileName(fileName), m_builder(builder) {}

    Function parse(Lines block) {
        LineParser heading(block.front(), m_variables, m_builder);
        heading.expect("def");
        Function function{.name = heading.name(), .position = block.front().number};
        heading.expect("(");
        while (!heading.accept(")")) {
            function.parameters.push_back(parameter(heading));
            heading.accept(",");
        }
        function.resultType = resultType(heading);
        function.body = statements(block.subspan(1), 0);
        function.variableCount = m_variables.count();
        return function;
    }

private:
    /// Empty if it cannot be read, which does not keep the body from being followed.
    std::string_view resultType(LineParser& heading) {
        try {
            return heading.accept("->") ? typeOfAnnotation(heading.expression(), m_builder) : "";
        } catch (const SyntaxError&) {
            return {};
        }
    }

    Parameter parameter(LineParser& heading) {
        Parameter result{.name = heading.name(), .type = "Tensor"};
        result.variable = m_variables.named(result.name).index;
        if (heading.accept(":")) result.type = typeOfAnnotation(heading.expression(), m_builder);
        if (heading.accept("=")) result.defaultValue = heading.expression();
        return result;
    }

    Statements statements(Lines lines, int depth) {
        limits::checkNesting(depth);
        Statements result;
        while (!lines.empty()) {
            const Lines all = lines;
            const Lines block = takeBlock(lines);
            const Lines otherwise = startsWith(lines, "else") ? takeBlock(lines).subspan(1) : Lines();
            Statement statement{.file = m_fileName, .text = block.front().text, .line = block.front().number};
            try {
                readStatement(statement, block, otherwise, depth);
            } catch (const SyntaxError&) {
                makeOpaque(statement, all.first(all.size() - lines.size()));
            }
            result.push_back(std::move(statement));
        }
        return result;
    }

    void readStatement(Statement& statement, Lines block, Lines otherwise, int depth) {
        LineParser line(block.front(), m_variables, m_builder);
        if (startsWith(block, "def")) return readForkedFunction(statement, line, block, depth);
        if (block.size() == 1) {
            readSimple(statement, line);
            return line.expectEnd();
        }
        readHeading(statement, line);
        line.expect(":");
        line.expectEnd();
        statement.body = statements(block.subspan(1), depth + 1);
        statement.otherwise = statements(otherwise, depth + 1);
    }

    void readSimple(Statement& statement, LineParser& line) {
        if (line.accept("pass")) return;
        if (line.accept("return")) {
            statement.target = m_result;
            if (!line.atEnd()) statement.value = line.expressions();
            return;
        }
        statement.value = line.expressions();
        if (line.accept(":")) line.expression();
        if (!line.accept("=")) return;
        statement.target = std::exchange(statement.value, line.expressions());
        if (!isTarget(statement.target)) throw SyntaxError();
    }

    void readHeading(Statement& statement, LineParser& line) {
        if (line.accept("for")) {
            statement.kind = Statement::Kind::Loop;
            statement.target = m_variables.named(line.name());
            for (const std::string_view token : {"in", "range", "("}) line.expect(token);
            statement.limit = line.expression();
            line.expect(")");
        } else if (line.accept("with")) {
            // The managers that scripts use (no_grad, autocast, profiling) add nothing to the dataflow.
            statement.kind = Statement::Kind::Group;
            statement.value = line.expression();
            if (line.accept("as")) statement.target = m_variables.named(line.name());
        } else {
            statement.kind = line.accept("while") ? Statement::Kind::Loop : Statement::Kind::If;
            if (statement.kind == Statement::Kind::If) line.expect("if");
            statement.value = line.expression();
        }
    }

    /// What `fork` will run is printed just before it, as a function with no parameters. Here it runs in place, and
    /// its name stands for its result.
    void readForkedFunction(Statement& statement, LineParser& line, Lines block, int depth) {
        line.expect("def");
        Expr name = m_variables.named(line.name());
        for (const std::string_view token : {"(", ")"}) line.expect(token);
        statement.kind = Statement::Kind::Group;
        Expr outerResult = std::exchange(m_result, std::move(name));
        statement.body = statements(block.subspan(1), depth + 1);
        m_result = std::move(outerResult);
    }

    /// Takes the names before a line's first "=" as written, and all others as read.
    void makeOpaque(Statement& statement, Lines lines) {
        statement.kind = Statement::Kind::Opaque;
        statement.target = statement.value = {.kind = Expr::Kind::Tuple};
        for (const Line& line : lines) {
            const auto stop = std::ranges::find_if(
                line.tokens, [](const Token& token) { return token.kind != Token::Kind::Name && token.text != ","; });
            const bool assigns = stop != line.tokens.end() && stop->text == "=";
            for (auto token = line.tokens.begin(); token != line.tokens.end(); ++token) {
                if (token->kind != Token::Kind::Name) continue;
                const bool returns = token->text == "return";
                Expr& side = returns || (assigns && token < stop) ? statement.target : statement.value;
                side.items.push_back(returns ? m_result : m_variables.named(token->text));
            }
        }
    }

    std::string_view m_fileName;
    ModelBuilder& m_builder;
    Variables m_variables;
    Expr m_result{.kind = Expr::Kind::Variable, .index = Function::kResult};
};

class FileParser {
public:
    FileParser(std::string_view fileName, ModelBuilder& builder) : m_fileName(fileName), m_builder(builder) {}

    SourceFile parse(Lines lines) && {
        readMembers(m_file.topLevel, lines);
        return std::move(m_file);
    }

private:
    void readMembers(Class& owner, Lines lines) {
        while (!lines.empty()) {
            const Lines block = takeBlock(lines);
            try {
                if (startsWith(block, "def")) {
                    Function function = FunctionParser(m_fileName, m_builder).parse(block);
                    owner.methods.try_emplace(function.name, std::move(function));
                } else if (&owner != &m_file.topLevel) {
                    readDeclaration(owner, block.front());
                } else if (startsWith(block, "class")) {
                    readClass(block);
                }
            } catch (const SyntaxError&) {
                m_builder.warn(unreadableLine(m_fileName, block.front().number));
            }
        }
    }

    void readClass(Lines block) {
        LineParser heading(block.front(), m_names, m_builder);
        heading.expect("class");
        Class& added = m_file.classes[heading.name()];
        const std::string_view base = heading.accept("(") ? heading.name() : "";
        if (base == "Module") added.kind = Class::Kind::Module;
        if (base == "NamedTuple") added.kind = Class::Kind::NamedTuple;
        // An interface's methods are empty, and must not be taken for the real ones.
        if (!base.ends_with("Interface")) readMembers(added, block.subspan(1));
    }

    void readDeclaration(Class& owner, const Line& text) {
        LineParser line(text, m_names, m_builder);
        const std::string_view name = line.name();
        if (name == "__annotations__" && line.accept("[")) {
            const std::string_view key = line.expression().literal.text();
            for (const std::string_view token : {"]", "="}) line.expect(token);
            owner.fields[key].type = typeOfAnnotation(line.expression(), m_builder);
            return;
        }
        const Expr annotation = line.accept(":") ? line.expression() : Expr();
        if (owner.kind == Class::Kind::NamedTuple) owner.itemNames.push_back(name);
        if (!line.accept("=")) {
            if (annotation.kind != Expr::Kind::Absent)
                owner.fields[name].type = typeOfAnnotation(annotation, m_builder);
        } else if (name == "__parameters__") {
            for (const Expr& item : line.expression().items) owner.fields[item.literal.text()].isParameter = true;
        } else if (!name.starts_with("__")) {
            owner.constants[name] = line.expression();
        }
    }

    std::string_view m_fileName;
    ModelBuilder& m_builder;
    Variables m_names;
    SourceFile m_file;
};

} // namespace

SourceFile parseSource(std::string_view fileName, std::string_view text, ModelBuilder& builder) {
    return FileParser(fileName, builder).parse(splitLines(text));
}

std::string_view parseType(std::string_view text, ModelBuilder& builder) {
    const std::vector<Line> lines = splitLines(text);
    Variables names;
    try {
        return lines.empty() ? "" : typeOfAnnotation(LineParser(lines.front(), names, builder).expression(), builder);
    } catch (const SyntaxError&) {
        return {};
    }
}

std::string unreadableLine(std::string_view fileName, std::uint32_t line) {
    return Text::tr("Line {0} of {1} could not be followed.", line, fileName);
}

} // namespace netlens::torchscript
