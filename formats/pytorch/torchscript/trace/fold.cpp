#include "formats/pytorch/torchscript/trace/fold.h"

#include "formats/pytorch/torchscript/syntax/types.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace netlens::torchscript {
namespace {

using Folded = std::optional<Term>;

std::optional<double> realOf(const Term& term) {
    if (const auto* real = term.as<double>()) return *real;
    if (const auto* integer = term.as<std::int64_t>()) return static_cast<double>(*integer);
    if (const auto* flag = term.as<bool>()) return *flag ? 1.0 : 0.0;
    return {};
}

template <typename Number>
Folded foldOrder(std::string_view op, Number a, Number b) {
    if (op == "lt") return a < b;
    if (op == "le") return a <= b;
    if (op == "gt") return a > b;
    if (op == "ge") return a >= b;
    if (op == "min") return std::min(a, b);
    if (op == "max") return std::max(a, b);
    return {};
}

/// With Python's rounding. What overflows or divides by zero is left to run time.
Folded foldIntegers(std::string_view op, std::int64_t a, std::int64_t b) {
    std::int64_t result = 0;
    if (op == "add") return __builtin_add_overflow(a, b, &result) ? Folded() : result;
    if (op == "sub") return __builtin_sub_overflow(a, b, &result) ? Folded() : result;
    if (op == "mul") return __builtin_mul_overflow(a, b, &result) ? Folded() : result;
    if (op != "floordiv" && op != "remainder") return foldOrder(op, a, b);
    if (b == 0 || a == INT64_MIN) return {};
    const bool roundedUp = a % b != 0 && (a < 0) != (b < 0);
    return op == "floordiv" ? a / b - (roundedUp ? 1 : 0) : a % b + (roundedUp ? b : 0);
}

Folded foldNumbers(std::string_view op, const Term& a, const Term& b) {
    if (a.is<bool>() && b.is<bool>()) {
        if (op == "__and__") return *a.as<bool>() && *b.as<bool>();
        return op == "__or__" ? Folded(*a.as<bool>() || *b.as<bool>()) : Folded();
    }
    if (a.is<std::int64_t>() && b.is<std::int64_t>() && op != "div")
        return foldIntegers(op, *a.as<std::int64_t>(), *b.as<std::int64_t>());
    const std::optional<double> x = realOf(a);
    const std::optional<double> y = realOf(b);
    if (!x || !y) return {};
    if (op == "add") return *x + *y;
    if (op == "sub") return *x - *y;
    if (op == "mul") return *x * *y;
    if (op == "div") return *y != 0 ? Folded(*x / *y) : Folded();
    return foldOrder(op, *x, *y);
}

Folded foldNumber(std::string_view op, const Term& a) {
    const std::optional<double> x = realOf(a);
    if (!x) return {};
    if (op == "Bool") return *x != 0;
    if (op == "__not__") return *x == 0;
    if (op == "Float") return *x;
    if (op == "neg") return foldNumbers("mul", a, std::int64_t{-1});
    if (op == "sqrt" && *x >= 0) return std::sqrt(*x);
    if (op == "Int" && a.is<std::int64_t>()) return a;
    if (op == "Int" && std::abs(*x) < 0x1p63) return static_cast<std::int64_t>(*x);
    return {};
}

/// Python's `==`, where both sides are numbers or strings.
std::optional<bool> areEqual(const Term& a, const Term& b) {
    if (a.index() == b.index() && (a.is<std::int64_t>() || (a.is<Word>() && a.as<Word>()->kind == Word::Kind::String)))
        return a == b;
    if (realOf(a) && realOf(b)) return realOf(a) == realOf(b);
    return {};
}

/// `index` as Python counts it, from the end if it is negative.
std::int64_t fromStart(std::int64_t index, const Sequence& sequence) {
    return index < 0 ? index + std::ssize(sequence.items) : index;
}

class Folder {
public:
    Folder(const Arguments& arguments, Recorder& recorder)
        : m_arguments(arguments), m_recorder(recorder), m_heap(recorder.heap()), m_first(content(0)) {}

    Folded fold(std::string_view op) {
        if (op == "unchecked_cast" || op == "unchecked_unwrap_optional" || op == "_unwrap_optional" || op == "wait" ||
            op == "TupleUnpack")
            return given(0);
        if (op == "__is__" || op == "__isnot__") return negatedIf(op == "__isnot__", areBothNone());
        if (const Sequence* sequence = m_first.sequence()) return foldSequence(op, *sequence);
        if (m_first.object() != nullptr)
            return op == "ModuleContainerIndex" || op == "__getitem__" ? submodule() : Folded();
        if (m_arguments.size() == 1) return m_first.is<Flow>() ? undoWrapping(op) : foldNumber(op, m_first);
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
        const std::string_view type = other.is<Flow>() ? m_recorder.typeOf(other) : "known";
        if (type.empty() || type.ends_with('?') || type == "None") return {};
        // The type of what a loop carries is a guess from its first rounds.
        if (const Step* producer = m_recorder.producerOf(other); producer != nullptr && producer->counter != kNone)
            return {};
        return other.isNone();
    }

    /// A trace turns each size into a tensor, and back into a number where it is used.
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
        const auto size = std::ssize(list.items);
        const auto start = std::clamp<std::int64_t>(fromStart(bounds[0], list), 0, size);
        const auto end = std::clamp<std::int64_t>(fromStart(bounds[1], list), start, size);
        return m_heap.makeContainer(list.kind, Terms(list.items.begin() + start, list.items.begin() + end));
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
    return Folder(arguments, recorder).fold(op.substr(std::string_view("aten::").size()));
}

} // namespace netlens::torchscript
