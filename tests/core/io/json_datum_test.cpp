#include "core/io/json_datum.h"
#include "core/model/describe.h"

#include <gtest/gtest.h>

namespace netlens {
namespace {

TEST(JsonDatum, KeepsTheValueOfAnIntegerPastTheSignedRange) {
    ModelBuilder builder;
    for (const std::string digits : {"-9223372036854775808", "-1", "0", "9223372036854775807", "9223372036854775808",
                                     "18446744073709551615", "18446744073709551616"}) {
        EXPECT_EQ(describeDatum(builder.model(), datumOf(JsonDocument(digits).root(), builder)), digits);
    }
}

} // namespace
} // namespace netlens
