#include "core/analysis/terms/builder.h"

#include "core/base/hash.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace netlens::terms {
namespace {

/// The budget of one graph for constants that must be evaluated at once. Element-wise functions wait until they are
/// read.
constexpr std::int64_t kMostElementsEvaluated = 8 * kLargestTable;

std::uint64_t keyOfNumber(Approximate number) {
    // The sum turns -0 into 0.
    return std::bit_cast<std::uint64_t>(number.value + 0.0);
}

std::uint64_t keyOfOperand(const Operand& operand) {
    std::uint64_t key = hashCombine(keyOfNumber(operand.factor), keyOfNumber(operand.offset));
    for (const std::int64_t size : operand.shape()) key = hashCombine(key, size);
    if (!operand.isConstant()) return hashCombine(hashCombine(key, operand.term), keyOf(operand.view));
    // Exporters store a number again for each use.
    const std::optional<Approximate> number = scalarOf(operand.constant());
    return hashCombine(key, number ? keyOfNumber(*number) : keyOf(operand.constant()));
}

std::uint64_t keyOfTerm(const Term& term) {
    std::uint64_t key = hashCombine(static_cast<int>(term.kind), static_cast<int>(term.function));
    for (const Operand& operand : term.operands) key = hashCombine(key, keyOfOperand(operand));
    for (const Argument& argument : term.arguments) {
        key = hashCombine(key, hashBytes(argument.word));
        for (const Approximate number : argument.numbers) key = hashCombine(key, keyOfNumber(number));
    }
    for (const std::int64_t size : term.shape) key = hashCombine(key, size);
    return key;
}

Extents orderWithLast(std::size_t rank, const Extents& axes) {
    Extents order(rank);
    std::iota(order.begin(), order.end(), 0);
    for (const std::int64_t axis : axes) shapes::require(std::erase(order, axis) == 1);
    return joined(std::move(order), axes);
}

/// Sorts the rows by where they lie in the first view. Where that view repeats a row, the next view decides.
View rowsInStoredOrder(const CommonRuns& common, std::int64_t rows) {
    Extents order(common.sizes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, [&](std::int64_t a, std::int64_t b) {
        for (const Extents& strides : common.strides) {
            const auto rank = [&](std::int64_t run) { return strides[run] == 0 ? INT64_MAX : std::abs(strides[run]); };
            if (rank(a) != rank(b)) return rank(a) > rank(b);
        }
        return false;
    });
    View view = transposing(common.sizes, order);
    view.shape = {rows};
    return view;
}

/// The canonical order of a term's rows. It depends only on where the operands' elements lie, and not on the order of
/// the tensors' axes. If the function commutes, it does not depend on the order of the two operands either.
View orderOfRows(std::span<const Operand> operands, bool commutes) {
    const std::int64_t rows = operands[0].shape().at(0);
    std::vector<View> views;
    for (const Operand& operand : operands) {
        if (operand.isConstant() || operand.view.count() == 0) continue;
        std::optional<View> starts = rowStarts(operand.view, rows, operand.view.count() / rows);
        if (!starts) return View::whole({rows});
        views.push_back(std::move(*starts));
    }
    const auto repeats = [](const View& view) {
        std::int64_t copies = 1;
        for (const View::Run& run : view.runs) copies *= run.stride == 0 ? run.size : 1;
        return copies;
    };
    std::ranges::stable_sort(views, {}, repeats);
    if (views.empty() || std::ranges::all_of(views, [](const View& view) { return view.runs.size() < 2; }))
        return View::whole({rows});
    std::optional<CommonRuns> common = commonRuns(views);
    if (!common) return View::whole({rows});
    View first = rowsInStoredOrder(*common, rows);
    if (!commutes || views.size() != 2 || repeats(views[0]) != repeats(views[1])) return first;
    std::swap(common->strides[0], common->strides[1]);
    View second = rowsInStoredOrder(*common, rows);
    const auto runs = [&](std::size_t view, const View& order) {
        return compose(views[view], order).value_or(View()).runs;
    };
    return std::pair(runs(0, first), runs(1, first)) <= std::pair(runs(1, second), runs(0, second)) ? first : second;
}

} // namespace

bool Term::commutes() const {
    using enum Function;
    constexpr std::array kCommuting{Add, Multiply, Minimum, Maximum, And, Or, Equal};
    return kind == Kind::Elementwise && operands.size() == 2 && std::ranges::count(kCommuting, function) > 0;
}

Operand operandOf(Constant constant) {
    return {.elements = std::move(constant.elements), .view = std::move(constant.view)};
}

Operand operandOf(Approximate number) {
    return operandOf(scalarConstant(number));
}

Operand exactOperand(double number) {
    return operandOf(Approximate{number});
}

Operand named(Operand operand, Str name) {
    operand.name = name;
    return operand;
}

Operand reshaped(Operand operand, Extents shape) {
    shapes::require(countOf(shape) == operand.view.count());
    operand.view.shape = std::move(shape);
    return operand;
}

Argument argumentOf(Str name, const Extents& numbers, bool followsSizes) {
    Argument argument{.name = name, .followsSizes = followsSizes};
    for (const std::int64_t number : numbers) argument.numbers.push_back({static_cast<double>(number)});
    return argument;
}

Extents joined(Extents front, std::span<const std::int64_t> back) {
    front.insert(front.end(), back.begin(), back.end());
    return front;
}

bool Builder::is(const Operand& operand, Term::Kind kind, Function function) const {
    return !operand.isConstant() && term(operand).kind == kind && term(operand).function == function &&
           !term(operand).doubt;
}

Operand Builder::add(Term term) {
    if (term.node == kNone) term.node = m_node;
    // A term of constants is one that we could not evaluate. The other model may store its result, so it is in doubt.
    if (!term.doubt && term.kind > Term::Kind::Opaque && std::ranges::all_of(term.operands, &Operand::isConstant))
        term.doubt = {Doubt::Cause::Operator};
    if (term.doubt && term.doubt.node == kNone) term.doubt.node = m_node;
    Operand result{.term = static_cast<TermId>(m_computation.terms.size()), .view = View::whole(term.shape)};
    if (term.kind > Term::Kind::Opaque && !term.doubt) {
        const auto [known, isNew] = m_known.try_emplace(keyOfTerm(term), result.term);
        result.term = known->second;
        if (!isNew) return result;
    }
    m_computation.terms.push_back(std::move(term));
    return result;
}

Operand Builder::addRows(Term term, std::size_t count, std::int64_t width) {
    const std::span operands = std::span(term.operands).first(count);
    const std::int64_t rows = operands[0].shape().at(0);
    shapes::require(rows > 0);
    const View order = orderOfRows(operands, term.commutes());
    std::uint32_t step = kNone;
    for (Operand& operand : operands) {
        shapes::require(operand.shape().at(0) == rows);
        if (order.isInOrder()) continue;
        if (step == kNone) step = operand.step;
        operand = viewed(operand, ofRows(order, operand.view.count() / rows, operand.shape()));
    }
    term.shape = {rows, width};
    Operand result = add(std::move(term));
    result.view = ofRows(inverse(order, {rows}).value_or(order), width, {rows, width});
    result.step = step;
    return result;
}

Operand Builder::addAlong(Term term, const Extents& axes, const Extents& sizes) {
    const Extents shape = term.operands.at(0).shape();
    const Extents order = orderWithLast(shape.size(), axes);
    Extents arranged(shape.size() - axes.size());
    Extents back(order.size());
    for (std::size_t axis = 0; axis < order.size(); ++axis) {
        if (axis < arranged.size()) arranged[axis] = shape[order[axis]];
        back[order[axis]] = static_cast<std::int64_t>(axis);
    }
    const std::size_t count = term.kind == Term::Kind::Concatenation ? term.operands.size() : 1;
    for (Operand& operand : std::span(term.operands).first(count)) {
        operand = asRows(operand, axes);
        // A softmax over several axes is one over all of their elements.
        if (term.kind == Term::Kind::Softmax)
            operand.view.shape = {operand.shape()[0], countOf(std::span(operand.shape()).subspan(1))};
    }
    return transposed(reshaped(addRows(std::move(term), count, countOf(sizes)), joined(arranged, sizes)), back);
}

Operand Builder::viewed(Operand operand, const View& outer) {
    if (operand.isConstant()) return named(operandOf(terms::viewed(operand.constant(), outer)), operand.name);
    std::optional<View> view = compose(operand.view, outer);
    if (!view) {
        const Extents flat{operand.view.count()};
        const Operand copied = reshaped({.term = operand.term, .view = operand.view, .step = operand.step}, flat);
        operand.term = add({.kind = Term::Kind::Copy, .operands = {copied}, .shape = flat}).term;
    }
    operand.view = std::move(view).value_or(outer);
    return operand;
}

Operand Builder::transposed(const Operand& operand, const Extents& order) {
    return viewed(operand, transposing(operand.shape(), order));
}

Operand Builder::expanded(const Operand& operand, const Extents& shape) {
    return operand.shape() == shape ? operand : viewed(operand, expanding(operand.shape(), shape));
}

Operand Builder::movedAxis(const Operand& operand, std::int64_t from, std::int64_t to) {
    const std::size_t rank = operand.shape().size();
    Extents order = orderWithLast(rank, {static_cast<std::int64_t>(shapes::axisOf(from, rank))});
    std::rotate(order.begin() + shapes::axisOf(to, rank), order.end() - 1, order.end());
    return transposed(operand, order);
}

Operand Builder::asRows(const Operand& operand, const Extents& axes) {
    const Operand moved = transposed(operand, orderWithLast(operand.shape().size(), axes));
    const std::span shape(moved.shape());
    return reshaped(moved, joined({countOf(shape.first(shape.size() - axes.size()))}, shape.last(axes.size())));
}

Operand Builder::withStep(Operand operand, Str name, Extents numbers) {
    if (operand.isConstant()) return operand;
    m_computation.steps.push_back({m_node, name, std::move(numbers), operand.step});
    operand.step = m_computation.steps.size() - 1;
    return operand;
}

void Builder::assume(Assumption assumption) {
    assumption.node = m_node;
    if (!assumption.operand.isConstant()) m_computation.assumptions.push_back(std::move(assumption));
}

Constant Builder::paidFor(Constant constant) {
    constexpr std::int64_t kCostOfElement = 16;
    if (constant.elements->kind == Elements::Kind::Table)
        m_spent += kCostOfElement * std::ssize(constant.elements->table);
    return constant;
}

bool Builder::allOf(const Constant& constant, const std::function<bool(Approximate)>& test) {
    const Constant distinct = terms::viewed(constant, distinctPositions({&constant, 1}));
    const std::int64_t count = distinct.view.count();
    if (constant.elements->origin.unreadable || count > kLargestTable) return false;
    // The first few elements usually show that the answer is no, so the blocks start small and double.
    for (std::int64_t first = 0, some = 0; first < count; first += some) {
        some = std::min(count - first, first + 4);
        spend(some);
        if (!std::ranges::all_of(read(distinct, first, some), test)) return false;
    }
    return true;
}

bool Builder::isEverywhere(const Constant& constant, double number) {
    return allOf(constant, [&](Approximate each) { return each.value == number; });
}

void Builder::spend(std::int64_t elements) {
    if (elements > kLargestTable || m_spent > kMostElementsEvaluated) throw shapes::Undecided();
    m_spent += elements;
}

} // namespace netlens::terms
