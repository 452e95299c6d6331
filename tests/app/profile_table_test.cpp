// Where `netlens info --profile` finds the rows in a JSON file.

#include "tests/support/arrays.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <map>

namespace netlens::test {
namespace {

/// The rows of a profile that names nothing in the model.
std::map<std::string, double> rowsOfJsonProfile(std::string_view profile) {
    const TemporaryFolder folder;
    const ProgramRun run = runNetlens({"info", folder.write("model.onnx", threeNodeModel()), "--json", "--profile",
                                       folder.write("profile.json", profile)});
    EXPECT_EQ(run.status, 0) << run.err;
    const nlohmann::json report = nlohmann::json::parse(run.out);
    std::map<std::string, double> rows;
    for (const nlohmann::json& row : report.at("profile").at("unmatched"))
        rows[row.at("name").get<std::string>()] = row.at("value").get<double>();
    return rows;
}

TEST(JsonProfiles, RowsAreFoundBesideAnObjectOfMetadata) {
    const std::map<std::string, double> expected{{"alpha", 1.5}, {"beta", 2}};
    EXPECT_EQ(rowsOfJsonProfile(R"({"nodes": [{"name": "alpha", "time": 1.5}, {"name": "beta", "time": 2}],
                                    "meta": {"version": 1}})"),
              expected);
    EXPECT_EQ(rowsOfJsonProfile(R"({"meta": {"version": 1}, "nodes": [["alpha", 1.5], ["beta", 2]]})"), expected);
    EXPECT_EQ(rowsOfJsonProfile(R"({"meta": {"version": 1}, "nodes": {"alpha": 1.5, "beta": 2}})"), expected);
    EXPECT_EQ(rowsOfJsonProfile(R"({"alpha": {"time": 1.5, "note": "cold"}, "beta": {"time": 2}})"), expected);
    // Lists of numbers are rows themselves.
    EXPECT_EQ(rowsOfJsonProfile(R"({"alpha": [1.5, 7], "beta": [2, 7]})"), expected);
}

} // namespace
} // namespace netlens::test
