#include "core/io/registry.h"
#include "tests/support/archives.h"
#include "tests/support/files.h"
#include "tests/support/single_format.h"

#include <gmock/gmock.h>

namespace netlens::test {
namespace {

using testing::HasSubstr;

TEST(Registry, NamesWhatARefusedFileIs) {
    const std::string zip = makeArchive({{"notes.txt", "Pack a towel."}});
    EXPECT_THAT(refusalOf(""), HasSubstr("empty"));
    EXPECT_THAT(refusalOf("\n<!DOCTYPE HTML><title>Sign in</title>"), HasSubstr("web page"));
    EXPECT_THAT(refusalOf("version https://git-lfs.github.com/spec/v1\nsize 1\n"), HasSubstr("Git LFS"));
    EXPECT_THAT(refusalOf(R"({"hidden_size": 8})"), HasSubstr("JSON file holds no model"));
    EXPECT_THAT(refusalOf("\x1f\x8b\x08 and more"), HasSubstr("unpack"));
    EXPECT_THAT(refusalOf(zip), HasSubstr("archive holds no model"));
    EXPECT_THAT(refusalOf(zip.substr(0, 60)), HasSubstr("truncated"));
}

template <typename Failure>
struct FailingFormat : Format {
    [[nodiscard]] Match match(const Source&) const override { return Match::Certain; }
    void read(const Source&, LoadContext&, ModelBuilder&) const override { throw Failure(); }

    static void load() {
        Progress progress;
        LoadContext context({}, progress);
        static_cast<void>(registryWithOnly<FailingFormat>().load(Bytes::owning("x"), context));
    }
};

TEST(Registry, TurnsEveryFailureButCancellingIntoAnError) {
    EXPECT_THROW(FailingFormat<std::bad_alloc>::load(), Error);
    EXPECT_THROW(FailingFormat<std::bad_cast>::load(), Error);
    EXPECT_THROW(FailingFormat<Cancelled>::load(), Cancelled);
}

} // namespace
} // namespace netlens::test
