#include "formats/pytorch/operators/rules/common.h"

#include "formats/pytorch/operators/catalog.h"
#include "formats/pytorch/operators/names.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace netlens::torch::rules {
namespace {

/// PyTorch promotes within the highest of these that occurs.
enum class Family : std::uint8_t { Bool, Integer, Floating, Other };

Family familyOf(const DType& dtype) {
    if (dtype.encoding == Encoding::Bool) return Family::Bool;
    return isIntegral(dtype) ? Family::Integer : isFloating(dtype) ? Family::Floating : Family::Other;
}

DType promoted(const DType& a, const DType& b) {
    if (a == b) return a;
    if (familyOf(a) == Family::Other || familyOf(b) == Family::Other) return {};
    if (familyOf(a) != familyOf(b)) return familyOf(a) > familyOf(b) ? a : b;
    if (a.bits != b.bits) return a.bits > b.bits ? a : b;
    return isFloating(a) ? kFloat32 : a.bits == 8 ? dtypeNamed("int16") : DType();
}

/// An operand of lower priority matters only if it is of a higher family.
DType promotedAcrossPriorities(const DType& higher, const DType& lower) {
    if (familyOf(lower) == Family::Other) return higher == lower ? higher : DType();
    return familyOf(lower) > familyOf(higher) ? lower : higher;
}

DType dtypeOfOperand(const Fact& operand) {
    switch (operand.kind) {
    case Fact::Kind::Bool: return kBool;
    case Fact::Kind::Integer: return kInt64;
    case Fact::Kind::Real: return kFloat32;
    default: return operand.dtype;
    }
}

/// 0 is the highest: tensors with dimensions outrank those without, which outrank plain numbers.
std::size_t priorityOf(const Fact& operand) {
    if (!operand.isTensor()) return 2;
    return operand.shape && operand.shape->empty() ? 1 : 0;
}

} // namespace

std::string_view firstNamed(const Call& call, std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
        if (call.has(name)) return name;
    }
    throw Undecided();
}

Fact self(const Call& call) {
    return call.arg(firstNamed(call, {"self", "input", "a", "qa", "qx", "X", "x", "qtensor", "l", "list", "tup", "t"}));
}

Fact other(const Call& call) {
    return call.arg(firstNamed(call, {"other", "b", "exponent", "qb", "mat2", "vec", "tensor"}));
}

Fact likeSelf(const Call& call, std::optional<Sizes> shape) {
    return tensorFact(self(call).dtype, std::move(shape));
}

Fact sameType(const Call& call) {
    return tensorLike(self(call));
}

Sizes perAxis(const Call& call, std::string_view name, std::size_t count, Sizes fallback) {
    Sizes numbers = call.ints(name);
    if (numbers.empty()) numbers = std::move(fallback);
    if (numbers.size() == 1) numbers.resize(count, Int(numbers.front()));
    if (numbers.size() != count) throw Undecided();
    return numbers;
}

double factorArgument(const Call& call, std::string_view name) {
    if (!call.has(name)) return 1;
    return ifKnown([&] { return call.arg(name, intFact(1)).asReal(); }).value_or(NAN);
}

std::vector<Fusion> fusionsInName(const Call& call) {
    std::string_view words = operatorStem(call.op().name);
    takeUntil(words, '_');
    if (words == "leaky_relu") return {fusionOf(Function::LeakyRelu)};
    std::vector<Fusion> fusions;
    while (!words.empty()) {
        if (const std::optional<Fusion> fusion = fusionNamed(takeUntil(words, '_'))) fusions.push_back(*fusion);
    }
    // The prepacked operators all have a clamp in their names, whether or not it has bounds.
    if (call.op().name.ends_with("_run")) fusions.clear();
    return fusions;
}

DType dtypeArgument(const Call& call, DType fallback, std::string_view name) {
    const Fact named = call.arg(name);
    if (named.isNone()) return fallback;
    if (named.integer.known()) return dtypeNumbered(named.integer.value());
    const DType dtype = dtypeNamed(named.text);
    return dtype.bits != 0 ? dtype : DType();
}

bool isIntegral(const DType& dtype) {
    const bool whole = dtype.encoding == Encoding::Signed || dtype.encoding == Encoding::Unsigned;
    return dtype.encoding == Encoding::Bool || (whole && !dtype.name.starts_with('q'));
}

bool isFloating(const DType& dtype) {
    return dtype.encoding == Encoding::Float || dtype.encoding == Encoding::BFloat16;
}

DType floatingFor(const DType& dtype) {
    return isIntegral(dtype) ? kFloat32 : dtype;
}

DType realFor(const DType& dtype) {
    if (dtype.encoding != Encoding::Complex) return dtype;
    return dtype.bits == 64 ? kFloat32 : dtypeNamed(dtype.bits == 128 ? Str("float64") : Str("float16"));
}

DType resultType(const Facts& operands) {
    std::array<std::optional<DType>, 3> byPriority;
    for (const Fact& operand : operands) {
        const DType dtype = dtypeOfOperand(operand);
        const auto isOtherTensor = [&](const Fact& each) { return each.isTensor() && each.dtype != dtype; };
        if (dtype.name.empty()) return {};
        if (operand.isTensor() && !operand.shape && std::ranges::any_of(operands, isOtherTensor)) return {};
        auto& slot = byPriority.at(priorityOf(operand));
        slot = slot ? promoted(*slot, dtype) : dtype;
    }
    std::optional<DType> result;
    for (const auto& slot : byPriority) {
        if (slot) result = result ? promotedAcrossPriorities(*result, *slot) : *slot;
    }
    return result.value_or(DType());
}

} // namespace netlens::torch::rules
