#include "formats/pytorch/torchscript/trace/fold.h"

#include "core/base/words.h"
#include "core/operations/arithmetic.h"
#include "core/operations/geometry.h"
#include "formats/pytorch/torchscript/syntax/types.h"

#include <algorithm>
#include <array>

namespace netlens::torchscript {
namespace {

using Folded = std::optional<Term>;

constexpr auto kBinaryOperators = std::to_array<std::pair<std::string_view, shapes::Binary>>({
    {"add", shapes::Binary::Add},
    {"sub", shapes::Binary::Subtract},
    {"mul", shapes::Binary::Multiply},
    {"div", shapes::Binary::Divide},
    {"floordiv", shapes::Binary::FloorDivide},
    {"remainder", shapes::Binary::Remainder},
    {"min", shapes::Binary::Min},
    {"max", shapes::Binary::Max},
    {"__and__", shapes::Binary::And},
    {"__or__", shapes::Binary::Or},
    {"eq", shapes::Binary::Equal},
    {"lt", shapes::Binary::Less},
    {"le", shapes::Binary::LessOrEqual},
    {"gt", shapes::Binary::Greater},
    {"ge", shapes::Binary::GreaterOrEqual},
});

constexpr auto kUnaryOperators = std::to_array<std::pair<std::string_view, shapes::Unary>>({
    {"Bool", shapes::Unary::ToBool},
    {"Int", shapes::Unary::ToInteger},
    {"Float", shapes::Unary::ToReal},
    {"__not__", shapes::Unary::Not},
    {"neg", shapes::Unary::Negate},
    {"sqrt", shapes::Unary::SquareRoot},
});

bool isNumber(const Term& term) {
    return term.is<bool>() || term.is<std::int64_t>() || term.is<double>();
}

shapes::Fact factOfNumber(const Term& number) {
    if (const auto* flag = number.as<bool>()) return shapes::boolFact(*flag);
    const auto* real = number.as<double>();
    return real != nullptr ? shapes::realFact(*real) : shapes::intFact(*number.as<std::int64_t>());
}

Folded termOfNumber(const shapes::Fact& number) {
    if (number.real) return *number.real;
    if (!number.integer.known()) return {};
    return number.kind == shapes::Fact::Kind::Bool ? Term(!number.integer.is(0)) : Term(number.integer.value());
}

/// What overflows or divides by zero is left to run time.
Folded foldNumbers(std::string_view op, const Term& a, const Term& b) {
    if (!isNumber(a) || !isNumber(b)) return {};
    const shapes::Fact second = factOfNumber(b);
    if (matchesAnyWord("div floordiv remainder", op) && second.asReal() == 0) return {};
    for (const auto& [name, operation] : kBinaryOperators)
        if (name == op) return termOfNumber(shapes::fold(operation, factOfNumber(a), second));
    return {};
}

Folded foldNumber(std::string_view op, const Term& a) {
    if (!isNumber(a) || (op == "sqrt" && factOfNumber(a).asReal() < 0)) return {};
    for (const auto& [name, operation] : kUnaryOperators)
        if (name == op) return termOfNumber(shapes::fold(operation, factOfNumber(a)));
    return {};
}

/// Python's `==`, where both sides are numbers or strings.
std::optional<bool> areEqual(const Term& a, const Term& b) {
    if (a.is<TextConstant>() && b.is<TextConstant>() && a.as<TextConstant>()->kind == TextConstant::Kind::String)
        return a == b;
    const Folded equal = foldNumbers("eq", a, b);
    return equal ? std::optional(*equal == Term(true)) : std::nullopt;
}

/// `index` as Python counts it, from the end if it is negative.
std::int64_t fromStart(std::int64_t index, const Sequence& sequence) {
    return index < 0 ? index + std::ssize(sequence.items) : index;
}

class ConstantFolder {
public:
    ConstantFolder(const Arguments& arguments, Recorder& recorder)
        : m_arguments(arguments), m_recorder(recorder), m_heap(recorder.heap()), m_first(content(0)) {}

    Folded fold(std::string_view op) {
        if (op == "unchecked_cast" || op == "unchecked_unwrap_optional" || op == "_unwrap_optional" || op == "wait" ||
            op == "TupleUnpack")
            return given(0);
        if (op == "__is__" || op == "__isnot__") return negatedIf(op == "__isnot__", areBothNone());
        if (const Sequence* sequence = m_first.sequence()) return foldSequence(op, *sequence);
        if (m_first.object() != nullptr)
            return op == "ModuleContainerIndex" || op == "__getitem__" ? submodule() : Folded();
        if (m_arguments.size() == 1) return m_first.is<Proxy>() ? undoWrapping(op) : foldNumber(op, m_first);
        if (m_arguments.size() != 2) return {};
        if (op == "eq" || op == "ne") return negatedIf(op == "ne", areEqual(m_first, content(1)));
        return foldNumbers(op, m_first, content(1));
    }

private:
    [[nodiscard]] Term given(std::size_t index) const {
        return index < m_arguments.size() ? m_arguments[index].term : Term(nullptr);
    }
    [[nodiscard]] Term content(std::size_t index) const { return m_heap.contentOf(given(index)); }

    static Folded negatedIf(bool negate, std::optional<bool> answer) {
        return answer ? Folded(*answer != negate) : Folded();
    }

    std::optional<bool> areBothNone() {
        if (!m_first.isNone() && !content(1).isNone()) return {};
        const Term other = m_first.isNone() ? content(1) : m_first;
        const std::string_view type = other.is<Proxy>() ? m_recorder.typeOf(other) : "known";
        if (type.empty() || type.ends_with('?') || type == "None") return {};
        // The type of a value that a loop carries is guessed from the first iterations, so it may still become None.
        if (const Step* producer = m_recorder.producerOf(other); producer != nullptr && producer->counter != kNone)
            return {};
        return other.isNone();
    }

    /// `torch.jit.trace` turns each size into a tensor, and back into a number where it is used. This gives the
    /// original number.
    Folded undoWrapping(std::string_view op) {
        const Step* producer = m_recorder.producerOf(m_first);
        if (producer == nullptr || producer->op != "prim::NumToTensor" || producer->operands.empty()) return {};
        if (producer->effect != Step::Effect::None) return {}; // changed in place since
        const Term& number = producer->operands[0].term;
        const bool toInteger = op == "Int" || op == "IntImplicit";
        return op == "ScalarImplicit" || (toInteger && m_recorder.typeOf(number) == "int") ? number : Folded();
    }

    Folded submodule() {
        const Term key = content(1);
        const auto* number = key.as<std::int64_t>();
        Term found =
            m_heap.getField(*m_first.object(), number != nullptr ? std::to_string(*number) : std::string(key.text()));
        return found.is<Unset>() ? Folded() : found;
    }

    Folded foldSequence(std::string_view op, const Sequence& sequence) {
        const Terms& items = sequence.items;
        const bool isDict = sequence.kind == Sequence::Kind::Dict;
        if (op == "len") return std::ssize(items) / (isDict ? 2 : 1);
        if (!isDict && (op == "__getitem__" || op == "TupleIndex" || op == "select")) {
            const auto at = position(sequence);
            return at ? items[*at] : Folded();
        }
        m_heap.budget().spend(items.size());
        if (op == "__contains__") {
            const auto at = search(sequence);
            return at ? Folded(*at < items.size()) : Folded();
        }
        if (op == "list" || op == "copy") return m_heap.makeMutable(m_first);
        return isDict ? foldDict(op, sequence) : foldList(op, sequence);
    }

    Folded foldDict(std::string_view op, const Sequence& dict) {
        Terms items = dict.items;
        if (op == "keys" || op == "values") {
            Terms half;
            for (std::size_t at = op == "keys" ? 0 : 1; at < items.size(); at += 2) half.push_back(items[at]);
            return m_heap.makeContainer(Sequence::Kind::List, std::move(half));
        }
        const auto at = search(dict);
        if (!at) return {};
        if (op == "__getitem__" && *at < items.size()) return items[*at + 1];
        if (op != "_set_item") return {};
        if (*at == items.size()) items.insert(items.end(), {given(1), Term()});
        items[*at + 1] = given(2);
        return replaceItems(std::move(items));
    }

    Folded foldList(std::string_view op, const Sequence& list) {
        Terms items = list.items;
        const Term second = content(1);
        if (op == "append") {
            items.push_back(given(1));
            return replaceItems(std::move(items));
        }
        if (const auto at = position(list); at && op == "_set_item") {
            items[*at] = given(2);
            return replaceItems(std::move(items));
        }
        // Slicing and adding lists of tensors are operators that users know, so they stay in the graph.
        const bool plain = list.kind == Sequence::Kind::Tuple || !mayHoldTensor(m_recorder.typeOf(m_first));
        if (op == "slice" && plain) return slice(list);
        if (second.sequence() == nullptr || (op != "extend" && !(op == "add" && plain))) return {};
        m_heap.budget().spend(4 * second.sequence()->items.size());
        items.insert(items.end(), second.sequence()->items.begin(), second.sequence()->items.end());
        return op == "add" ? m_heap.makeContainer(list.kind, std::move(items)) : replaceItems(std::move(items));
    }

    Folded slice(const Sequence& list) {
        std::array<std::int64_t, 3> bounds{0, INT64_MAX, 1};
        for (std::size_t index = 0; index < bounds.size(); ++index) {
            const Term bound = content(index + 1);
            if (bound.is<std::int64_t>())
                bounds.at(index) = *bound.as<std::int64_t>();
            else if (!bound.isNone())
                return {};
        }
        if (bounds[2] != 1) return {};
        const shapes::Span span = shapes::sliceOf(std::ssize(list.items), bounds[0], bounds[1], 1);
        const auto first = list.items.begin() + span.start.value();
        return m_heap.makeContainer(list.kind, Terms(first, first + span.length.value()));
    }

    /// The second argument as an index into `sequence`.
    [[nodiscard]] std::optional<std::size_t> position(const Sequence& sequence) const {
        const Term index = content(1);
        if (!index.is<std::int64_t>()) return {};
        const std::int64_t at = fromStart(*index.as<std::int64_t>(), sequence);
        return at >= 0 && at < std::ssize(sequence.items) ? std::optional<std::size_t>(at) : std::nullopt;
    }

    /// Where the second argument is among a list's items or a dict's keys; the end if it is surely not there.
    [[nodiscard]] std::optional<std::size_t> search(const Sequence& sequence) const {
        const Term wanted = content(1);
        const std::size_t stride = sequence.kind == Sequence::Kind::Dict ? 2 : 1;
        for (std::size_t at = 0; at < sequence.items.size(); at += stride) {
            const std::optional<bool> equal = areEqual(sequence.items[at], wanted);
            if (!equal) return {};
            if (*equal) return at;
        }
        return sequence.items.size();
    }

    Folded replaceItems(Terms items) {
        Term target = given(0);
        if (!target.is<Mutable>()) return {};
        const Sequence& old = *m_first.sequence();
        m_heap.set(target.as<Mutable>()->cell, makeSequence(old.kind, std::move(items), old.type));
        return target;
    }

    const Arguments& m_arguments;
    Recorder& m_recorder;
    Heap& m_heap;
    Term m_first;
};

} // namespace

std::optional<Term> fold(std::string_view op, const Arguments& arguments, Recorder& recorder) {
    if (op == "prim::Uninitialized") return Placeholder();
    if (!op.starts_with("aten::") && !op.starts_with("prim::")) return {};
    return ConstantFolder(arguments, recorder).fold(op.substr(std::string_view("aten::").size()));
}

} // namespace netlens::torchscript
