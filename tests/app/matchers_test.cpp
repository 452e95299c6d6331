#include "app/formats.h"
#include "core/io/file.h"
#include "tests/support/files.h"

#include <gtest/gtest.h>

#include <filesystem>

namespace netlens::test {
namespace {

/// An entry for each format that claims the file. If there are several, each says what its format makes of it.
std::vector<std::string> claimsOn(const std::string& path) {
    const Source source(openFile(path));
    // For an archive, the registry takes only a certain match.
    const Match least = source.hasAt(0, "PK\3\4") || source.archive() != nullptr ? Match::Certain : Match::Plausible;
    std::vector<const Format*> claimants;
    for (const auto& format : allFormats().formats()) {
        if (format->match(source) >= least) claimants.push_back(format.get());
    }
    std::vector<std::string> claims(claimants.size(), "unread");
    for (std::size_t index = 0; claimants.size() > 1 && index < claimants.size(); ++index) {
        Progress progress;
        LoadContext context(path, progress);
        ModelBuilder builder;
        try {
            claimants[index]->read(source, context, builder);
            claims[index] = builder.model().format;
        } catch (const Error& error) {
            claims[index] = error.what();
        }
    }
    return claims;
}

/// The `corpus` test checks that the format which claims a file is the right one.
TEST(Matchers, NoFileIsClaimedByTwoFormats) {
    std::size_t claimed = 0;
    for (const auto& folder : {std::optional(dataPath("")), corpusPath("")}) {
        if (!folder) continue;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(*folder)) {
            if (!entry.is_regular_file()) continue;
            const std::vector<std::string> claims = claimsOn(entry.path());
            const std::string name = entry.path().filename();
            const bool isNoModel = name.ends_with(".expected.json") || name.ends_with(".md") || name.ends_with(".py");
            EXPECT_LE(claims.size(), isNoModel ? 0U : 1U) << entry.path() << testing::PrintToString(claims);
            claimed += claims.size();
        }
    }
    EXPECT_GT(claimed, 100U);
}

} // namespace
} // namespace netlens::test
