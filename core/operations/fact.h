#pragma once

#include "core/model/model.h"
#include "core/operations/int.h"

#include <array>
#include <memory>

namespace netlens::shapes {

struct Fact;
using Facts = std::vector<Fact>;

/// What is certain about a value on every run of the model. The `as...` functions throw `Undecided` where the fact
/// does not say.
struct Fact {
    enum class Kind : std::uint8_t {
        Unknown,
        None,
        Bool,
        Integer,
        Real,
        Text,
        List,
        Dict,
        Tensor,
        Sequence, ///< of tensors, in one value; `dtype` and `shape` are what holds of each of them
        Optional, ///< its one item, or nothing
    };

    Kind kind = Kind::Unknown;
    /// Set by `withAxesInOrder`, and else all zero: the axes of `source` in the order in which the operation reads
    /// them, counted from 1 and padded with zeros. The operand is `source` transposed so, and then reshaped to `shape`.
    std::array<std::uint8_t, 7> order{};
    Int integer; ///< the value of an `Integer` or a `Bool`, and of a `Real` that is a formula of sizes
    std::optional<double> real;
    Str text;
    DType dtype;
    std::optional<Sizes> shape;
    /// Null unless known: a list's items, the elements of a small tensor in row-major order, or the known entries of a
    /// dict as key, value, key, value, with the one that was set last at the end.
    std::shared_ptr<const Facts> items;
    std::uint32_t nestedItems = 0; ///< counts a list's items and their axes at all depths; at most `kMostItems`
    ValueId source = kNone;        ///< the value that a node's argument is; `kNone` for a literal or a list

    [[nodiscard]] bool isNone() const { return kind == Kind::None; }
    [[nodiscard]] bool isTensor() const { return kind == Kind::Tensor; }
    [[nodiscard]] bool isList() const { return kind == Kind::List; }
    [[nodiscard]] bool isNumber() const { return kind == Kind::Bool || kind == Kind::Integer || kind == Kind::Real; }

    /// The only element of a tensor, if known; a fact that is no tensor is itself.
    [[nodiscard]] Fact scalar() const;
    /// Unknown for anything but a whole number or a tensor of one.
    [[nodiscard]] Int toInt() const;
    [[nodiscard]] double asReal() const;
    [[nodiscard]] const Facts& asItems() const;
    /// The items as whole numbers; one number counts as a list of one.
    [[nodiscard]] Sizes asInts() const;
    [[nodiscard]] const Sizes& asShape() const;
};

[[nodiscard]] Fact noneFact();
[[nodiscard]] Fact boolFact(std::optional<bool> flag);
[[nodiscard]] Fact intFact(Int number);
[[nodiscard]] Fact realFact(std::optional<double> number);
[[nodiscard]] Fact realFactOf(const Int& whole);
/// A list of more than `kMostItems` items and sizes, counted at all depths, is only known to be a list.
[[nodiscard]] Fact listFact(Facts items);
[[nodiscard]] Fact intListFact(const Sizes& numbers);
/// Throws `Misfit` for a negative size.
[[nodiscard]] Fact tensorFact(DType dtype, std::optional<Sizes> shape);

/// A sequence whose tensors all have the dtype and shape of `each`. `items` is nothing if its length is not known.
[[nodiscard]] Fact sequenceFact(const Fact& each, std::optional<Facts> items);
[[nodiscard]] Fact optionalFact(Fact content);

/// How many elements a tensor has, if they are few enough to be followed as numbers.
[[nodiscard]] std::optional<std::size_t> followedCount(const Fact& tensor);
/// `tensor` holding `numbers`, converted to its dtype, if it has that many elements and they are followed.
[[nodiscard]] Fact withElements(Fact tensor, Facts numbers);
/// `tensor` holding `number`, converted to its dtype, if it has one element.
[[nodiscard]] Fact withElement(Fact tensor, const Fact& number);
/// A tensor of the same dtype and shape, whose elements are not known.
[[nodiscard]] Fact tensorLike(const Fact& tensor);

/// The operand with its axes permuted, for an operation that wants them in another order than the stored one. Call it
/// before any other change of the operand's shape.
[[nodiscard]] Fact withAxesInOrder(Fact operand, const Sizes& order);

constexpr std::uint32_t kMostItems = 16'384;
constexpr std::int64_t kMostFollowedElements = 32;

constexpr DType kBool{"bool", Encoding::Bool, 8};
constexpr DType kInt64{"int64", Encoding::Signed, 64};
constexpr DType kFloat32{"float32", Encoding::Float, 32};

[[nodiscard]] Fact factOfType(const Type& type);
[[nodiscard]] Fact factOfDatum(const Datum& datum);

/// What holds of a value that is either `a` or `b`.
[[nodiscard]] Fact either(const Fact& a, const Fact& b);
/// Whether the two say the same about a value. `source` and `order` do not count.
[[nodiscard]] bool sameKnowledge(const Fact& a, const Fact& b);

} // namespace netlens::shapes
