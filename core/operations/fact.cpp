#include "core/operations/fact.h"

#include "core/base/limits.h"
#include "core/operations/geometry.h"

#include <algorithm>

namespace netlens::shapes {
namespace {

/// Each level of a list counts as this many items, which bounds the depth of recursion too.
constexpr std::uint32_t kItemsForEachLevel = 16;

template <typename T>
T ifEqual(const T& a, const T& b) {
    return a == b ? a : T();
}

/// `number` as an element of this dtype. Unknown for all but bool, and signed integers and floats of 32 bits or more.
Fact convertedTo(const DType& dtype, const Fact& number) {
    const std::optional<double> real =
        number.real || number.integer.known() ? number.asReal() : std::optional<double>();
    if (dtype.encoding == Encoding::Bool) return boolFact(real ? std::optional(*real != 0) : std::nullopt);
    if (dtype.encoding == Encoding::Float && dtype.bits >= 32) {
        if (!real) return realFactOf(number.integer);
        return realFact(dtype.bits == 32 ? static_cast<float>(*real) : *real);
    }
    if (dtype.encoding != Encoding::Signed || dtype.bits < 32) return {};
    const Int whole = number.real ? truncated(*number.real) : number.integer;
    const bool wraps = dtype.bits == 32 && whole.known() && (whole.value() < INT32_MIN || whole.value() > INT32_MAX);
    return intFact(wraps ? Int() : whole);
}

} // namespace

Fact Fact::scalar() const {
    if (!isTensor()) return *this;
    return items && items->size() == 1 ? items->front() : Fact();
}

Int Fact::toInt() const {
    return isTensor() ? scalar().integer : integer;
}

double Fact::asReal() const {
    const Fact number = scalar();
    return number.real ? *number.real : static_cast<double>(number.integer.value());
}

const Facts& Fact::asItems() const {
    if (!items) throw Undecided();
    return *items;
}

Sizes Fact::asInts() const {
    if (kind == Kind::Integer) return {integer};
    Sizes numbers;
    for (const Fact& item : asItems()) numbers.push_back(item.toInt());
    return numbers;
}

const Sizes& Fact::asShape() const {
    if (!shape) throw Undecided();
    return *shape;
}

Fact noneFact() {
    return {.kind = Fact::Kind::None};
}

Fact boolFact(std::optional<bool> flag) {
    return {.kind = Fact::Kind::Bool, .integer = flag ? Int(*flag ? 1 : 0) : Int()};
}

Fact intFact(Int number) {
    return {.kind = Fact::Kind::Integer, .integer = std::move(number)};
}

Fact realFact(std::optional<double> number) {
    return {.kind = Fact::Kind::Real, .real = number};
}

Fact realFactOf(const Int& whole) {
    return whole.known() ? realFact(whole.value()) : Fact{.kind = Fact::Kind::Real, .integer = whole};
}

Fact listFact(Facts items) {
    std::uint64_t nestedItems = kItemsForEachLevel + items.size();
    for (const Fact& item : items) nestedItems += item.nestedItems + (item.shape ? item.shape->size() : 0);
    if (nestedItems > kMostItems) return {.kind = Fact::Kind::List};
    return {.kind = Fact::Kind::List,
            .items = std::make_shared<const Facts>(std::move(items)),
            .nestedItems = static_cast<std::uint32_t>(nestedItems)};
}

Fact intListFact(const Sizes& numbers) {
    Facts items;
    for (const Int& number : numbers) items.push_back(intFact(number));
    return listFact(std::move(items));
}

Fact tensorFact(DType dtype, std::optional<Sizes> shape) {
    if (shape && shape->size() > limits::kRank) shape.reset();
    if (shape) require(std::ranges::none_of(*shape, [](const Int& size) { return size.known() && size.value() < 0; }));
    return {.kind = Fact::Kind::Tensor, .dtype = dtype, .shape = std::move(shape)};
}

Fact sequenceFact(const Fact& each, std::optional<Facts> items) {
    Fact sequence = items ? listFact(std::move(*items)) : Fact();
    sequence.kind = Fact::Kind::Sequence;
    sequence.dtype = each.dtype;
    sequence.shape = each.shape;
    return sequence;
}

Fact optionalFact(Fact content) {
    Fact optional = listFact({std::move(content)});
    optional.kind = Fact::Kind::Optional;
    return optional;
}

std::optional<std::size_t> followedCount(const Fact& tensor) {
    if (!tensor.isTensor() || !tensor.shape || !std::ranges::all_of(*tensor.shape, &Int::known)) return std::nullopt;
    const Int count = product(*tensor.shape);
    return isAtMost(count, kMostFollowedElements) ? std::optional<std::size_t>(count.value()) : std::nullopt;
}

Fact withElements(Fact tensor, Facts numbers) {
    tensor.items = nullptr;
    if (followedCount(tensor) != numbers.size()) return tensor;
    for (Fact& number : numbers) {
        number = convertedTo(tensor.dtype, number);
        if (!number.isNumber()) return tensor;
    }
    tensor.items = std::make_shared<const Facts>(std::move(numbers));
    return tensor;
}

Fact withElement(Fact tensor, const Fact& number) {
    return withElements(std::move(tensor), number.isNumber() ? Facts{number} : Facts());
}

Fact tensorLike(const Fact& tensor) {
    return tensor.isTensor() ? tensorFact(tensor.dtype, tensor.shape) : Fact();
}

Fact withAxesInOrder(Fact operand, const Sizes& order) {
    if (order.size() > operand.order.size()) throw Undecided();
    const Fact before = operand;
    operand.shape = permuted(before.asShape(), order);
    operand.items = nullptr;
    for (std::size_t axis = 0; axis < order.size(); ++axis) {
        const std::size_t from = axisOf(order[axis].value(), order.size());
        operand.order[axis] = before.order[0] == 0 ? from + 1 : before.order[from];
    }
    return operand;
}

Fact factOfType(const Type& type) {
    if (type.container == Type::Container::Optional) return optionalFact(factOfType(type.content.front()));
    if (type.container == Type::Container::Sequence && type.content.front().other.empty())
        return sequenceFact(factOfType(type.content.front()), std::nullopt);
    if (!type.other.empty() || (type.dtype.name.empty() && !type.shape)) return {};
    if (!type.shape) return tensorFact(type.dtype, std::nullopt);
    Sizes sizes;
    for (const Dim& dim : *type.shape) {
        // A symbol beside a size is a bound, and two equal bounds are not the same number.
        sizes.push_back(dim.isStatic() ? Int(dim.size) : dim.size < 0 ? Int::named(dim.symbol) : Int());
    }
    return tensorFact(type.dtype, std::move(sizes));
}

Fact factOfDatum(const Datum& datum) {
    if (datum.as<std::monostate>() != nullptr) return noneFact();
    if (const auto* flag = datum.as<bool>()) return boolFact(*flag);
    if (const auto* number = datum.as<std::int64_t>()) return intFact(*number);
    if (const auto* number = datum.as<float>()) return realFact(*number);
    if (const auto* number = datum.as<double>()) return realFact(*number);
    if (const auto* text = datum.as<Str>()) return {.kind = Fact::Kind::Text, .text = *text};
    const auto* list = datum.as<DatumList>();
    if (list == nullptr || list->size() > kMostItems) return {};
    Facts items;
    for (const Datum& item : *list) items.push_back(factOfDatum(item));
    return listFact(std::move(items));
}

Fact either(const Fact& a, const Fact& b) {
    if (a.kind != b.kind || a.text != b.text) return {};
    const auto isEmptySequence = [](const Fact& fact) {
        return fact.kind == Fact::Kind::Sequence && fact.items && fact.items->empty();
    };
    if (isEmptySequence(a) != isEmptySequence(b)) return sequenceFact(isEmptySequence(a) ? b : a, std::nullopt);
    Fact result{.kind = a.kind,
                .integer = ifEqual(a.integer, b.integer),
                .real = ifEqual(a.real, b.real),
                .text = a.text,
                .dtype = ifEqual(a.dtype, b.dtype)};
    if (a.shape && b.shape && a.shape->size() == b.shape->size()) {
        Sizes& sizes = result.shape.emplace(a.shape->size());
        std::ranges::transform(*a.shape, *b.shape, sizes.begin(), ifEqual<Int>);
    }
    if (a.items && b.items && a.items->size() == b.items->size() && (!a.isTensor() || a.shape == b.shape)) {
        Facts items(a.items->size());
        std::ranges::transform(*a.items, *b.items, items.begin(), either);
        result.items = std::make_shared<const Facts>(std::move(items));
        result.nestedItems = std::max(a.nestedItems, b.nestedItems);
    }
    return result;
}

bool sameKnowledge(const Fact& a, const Fact& b) {
    const bool sameItems =
        a.items == b.items || (a.items && b.items && std::ranges::equal(*a.items, *b.items, sameKnowledge));
    return sameItems && a.kind == b.kind && a.integer == b.integer && a.real == b.real && a.text == b.text &&
           a.dtype == b.dtype && a.shape == b.shape;
}

} // namespace netlens::shapes
