#include "core/analysis/terms/view.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

namespace netlens::terms {
namespace {

/// A reshape and then another change of layout, by chance.
View randomStep(std::int64_t count, std::mt19937& random) {
    Extents shape;
    for (std::int64_t rest = count; rest > 1;) {
        std::int64_t size = 2 + static_cast<std::int64_t>(random() % 6);
        while (rest % size != 0) size = size < rest ? size + 1 : rest;
        shape.push_back(size);
        rest /= size;
    }
    shape.push_back(1);
    const std::size_t axis = random() % shape.size();
    const std::int64_t size = shape[axis];
    Extents order(shape.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, random);
    Extents larger = shape;
    larger[axis] *= 2;
    switch (random() % 6) {
    case 0: return slicing(shape, axis, size / 2, size - size / 2);
    case 1: return slicing(shape, axis, size - 1, (size + 1) / 2, -2);
    case 2: return repeating(shape, larger, random() % 2 == 0);
    default: return transposing(shape, order);
    }
}

TEST(TermViews, ComposeToThePositionsThatTheStepsGiveOneByOne) {
    std::mt19937 random(1);
    int composed = 0;
    for (int round = 0; round < 300; ++round) {
        View view = View::whole({144});
        Extents positions = view.positions(0, 144);
        for (int step = 0; step < 4; ++step) {
            const View outer = randomStep(view.count(), random);
            Extents next = outer.positions(0, outer.count());
            for (std::int64_t& position : next) position = positions[position];
            const std::optional<View> result = compose(view, outer);
            if (!result) break;
            view = *result;
            positions = std::move(next);
            ASSERT_EQ(view.positions(0, view.count()), positions);
            // The form is canonical: the positions alone give it.
            ASSERT_TRUE(viewOfPositions(positions).value_or(View()).sameOrder(view));
            composed += step > 0 ? 1 : 0;
        }
    }
    EXPECT_GT(composed, 300);
}

TEST(TermViews, HaveAnInverseOnlyIfTheyTakeEachElementOnce) {
    const View turned = transposing({2, 3, 4}, {2, 0, 1});
    EXPECT_TRUE(compose(turned, inverse(turned, {24}).value_or(View())).value_or(turned).isInOrder());
    EXPECT_FALSE(inverse(slicing({2, 3, 4}, 1, 0, 2), {24}));
    EXPECT_FALSE(inverse(expanding({2, 1}, {2, 2}), {4}));
}

} // namespace
} // namespace netlens::terms
