#include "core/operations/arithmetic.h"
#include "core/operations/geometry.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <array>

namespace netlens::shapes {
namespace {

std::string spelled(std::string_view text) {
    const Int size = Int::named(text);
    return size.known() ? std::to_string(size.value()) : std::string(size.symbol());
}

TEST(NamedSizes, HaveOneSpelling) {
    EXPECT_EQ(spelled("batch + batch"), "2*batch");
    EXPECT_EQ(spelled("seq+past"), "past + seq");
    EXPECT_EQ(spelled("(h//2)"), "h//2");
    EXPECT_EQ(spelled("(h - 1)//2 + 1"), "(h + 1)//2");
    EXPECT_EQ(spelled("((h + 1)//2 + 1)//2"), "(h + 3)//4");
    EXPECT_EQ(spelled("h//2*2"), "2*(h//2)");
    EXPECT_EQ(spelled("(6*n*(past + seq))//(2*past + 2*seq)"), "3*n");
    EXPECT_EQ(spelled("1 - s0**2"), "1 - s0*s0");
    EXPECT_EQ(spelled("Max(0, n + 1)"), "n + 1");
    EXPECT_EQ(spelled("Min(512, seq)"), "min(seq, 512)");
    EXPECT_EQ(spelled("n - n"), "0");
}

TEST(NamedSizes, OtherTextIsOneName) {
    for (const char* name : {"batch size", "batch-size", "floor(h/2)", "n//0", "(n", "3x"}) {
        EXPECT_EQ(spelled(name), name);
        EXPECT_EQ((Int::named(name) * 2).symbol(), "2*(" + std::string(name) + ")");
    }
    for (const char* nothing : {"", "?", "None", "-1"}) EXPECT_EQ(Int::named(nothing), Int()) << nothing;
}

TEST(NamedSizes, BecomeUnknownWhenTooLong) {
    Int size = Int::named("a + b + c");
    for (int round = 0; round < 20; ++round) size = size * size + 1;
    EXPECT_EQ(size, Int());
    EXPECT_EQ(Int::named("n") * INT64_MAX * 2, Int());
}

TEST(NamedSizes, DecideOnlyWhatHoldsForEverySize) {
    const Fact past = intFact(Int::named("past"));
    EXPECT_EQ(truthOf(fold(Binary::Equal, past, intFact(-1))), false);
    EXPECT_EQ(truthOf(fold(Binary::Less, past, intFact(Int::named("past + 1")))), true);
    EXPECT_EQ(truthOf(fold(Binary::Equal, past, intFact(0))), std::nullopt);
    EXPECT_EQ(truthOf(fold(Binary::Greater, past, intFact(0))), std::nullopt);
    EXPECT_EQ(truthOf(fold(Binary::Equal, past, intFact(Int::named("seq")))), std::nullopt);
}

TEST(NamedSizes, StaySimpleInCommonSlices) {
    const Int seq = Int::named("seq");
    EXPECT_EQ(sliceOf(seq, -1, INT64_MAX, 1).length, Int(1));
    EXPECT_EQ(sliceOf(seq, 1, INT32_MAX, 1).length, seq - 1);
    EXPECT_EQ(sliceOf(seq, 0, -1, 1).length, seq - 1);
    EXPECT_EQ(sliceOf(seq, -1, -INT64_MAX, -1).length, seq);
    EXPECT_EQ(sliceOf(seq, 0, INT64_MAX, 2).length.symbol(), "(seq + 1)//2");
    EXPECT_EQ(sliceOf(Int::named("past + seq"), Int::named("past"), INT64_MAX, 1).length, seq);
    EXPECT_EQ(sliceOf(512, 0, seq, 1).length.symbol(), "min(seq, 512)");
}

/// A formula, with its value where the names have the sizes of one test.
struct EvaluatedFormula {
    Int formula;
    Int number;
};

/// Random sizes of at least `least` for the names a, b and c.
class RandomSizes {
public:
    explicit RandomSizes(std::int64_t least) {
        for (std::int64_t& size : m_sizes) size = *rc::gen::inRange<std::int64_t>(least, 12);
    }

    [[nodiscard]] Int valueOf(const Int& formula) const {
        return substituted(formula, [&](std::string_view name) { return Int(m_sizes.at(name.front() - 'a')); });
    }

    [[nodiscard]] EvaluatedFormula random(int depth) const {
        const int kind = *rc::gen::resize(100, rc::gen::inRange(0, depth == 0 ? 2 : 9));
        if (kind < 2) {
            const Int leaf = kind == 0 ? Int(*rc::gen::resize(100, rc::gen::inRange(-4, 9)))
                                       : Int::named(*rc::gen::element("a", "b", "c"));
            return {leaf, valueOf(leaf)};
        }
        const EvaluatedFormula a = random(depth - 1);
        const EvaluatedFormula b = random(depth - 1);
        const auto apply = [&](const Int& left, const Int& right) {
            if (kind == 2 || b.number.is(0)) return left + right;
            if (kind < 5) return kind == 3 ? left - right : left * right;
            if (kind < 7) return kind == 5 ? floorDivide(left, right) : ceilDivide(left, right);
            return kind == 7 ? minimum(left, right) : maximum(left, right);
        };
        return {apply(a.formula, b.formula), apply(a.number, b.number)};
    }

private:
    std::array<std::int64_t, 3> m_sizes{};
};

RC_GTEST_PROP(NamedSizesAtRandom, AgreeWithNumbers, ()) {
    const RandomSizes names(0);
    for (int round = 0; round < 20; ++round) {
        const EvaluatedFormula a = names.random(3);
        const EvaluatedFormula b = names.random(1);
        if (a.formula == Int()) continue;
        RC_ASSERT(names.valueOf(a.formula).value() == a.number.value());
        if (a.formula.formula() != nullptr)
            RC_ASSERT(names.valueOf(Int::named(a.formula.symbol())).value() == a.number.value());
        if (isAtMost(a.formula, b.formula)) RC_ASSERT(a.number.value() <= b.number.value());
    }
}

/// How many indices Python's `[start:end:step]` takes.
std::int64_t sliceLength(std::int64_t size, std::int64_t start, std::int64_t end, std::int64_t step) {
    const auto place = [&](std::int64_t index) {
        return std::clamp<std::int64_t>(index < 0 ? index + size : index, step > 0 ? 0 : -1,
                                        step > 0 ? size : size - 1);
    };
    std::int64_t count = 0;
    for (std::int64_t index = place(start); step > 0 ? index < place(end) : index > place(end); index += step) ++count;
    return count;
}

RC_GTEST_PROP(NamedSizesAtRandom, AreSlicedAsInPython, ()) {
    const RandomSizes names(1);
    const auto bound = [] {
        return *rc::gen::element<Int>(0, 1, 3, 20, -1, -3, -20, INT64_MAX, -INT64_MAX, Int::named("b"),
                                      Int::named("0 - c"));
    };
    for (int round = 0; round < 20; ++round) {
        const Int size = *rc::gen::element<Int>(5, Int::named("a"), Int::named("a + b"));
        const Int start = bound();
        const Int end = bound();
        const std::int64_t step = *rc::gen::element(1, 1, 2, -1, -3);
        const Int length = sliceOf(size, start, end, step).length;
        if (length == Int()) continue;
        RC_ASSERT(names.valueOf(length).value() == sliceLength(names.valueOf(size).value(),
                                                               names.valueOf(start).value(), names.valueOf(end).value(),
                                                               step));
    }
}

} // namespace
} // namespace netlens::shapes
