#include "core/io/archive.h"
#include "tests/formats/common/protobuf/watched_bytes.h"
#include "tests/support/archives.h"
#include "tests/support/bytes.h"

#include <gmock/gmock.h>

#include <random>

namespace netlens::test {
namespace {

Archive indexOf(std::string content) {
    return Archive::open(Bytes::owning(std::move(content))).value();
}

TEST(Archive, GivesEveryEntryInEveryPacking) {
    const ArchiveFiles files = {
        {"a/b/data/0", std::string(9000, 'x')}, {"a/b/data/", ""},       {"a/b/empty", ""},
        {"__MACOSX/a/._b", "litter"},           {"a/b/data.pkl", "old"}, {"a/b/data.pkl", "new"}};
    for (const Packing packing : {Packing::Stored, Packing::Deflated, Packing::Zip64, Packing::Tar}) {
        const Archive archive = indexOf(makeArchive(files, packing));
        EXPECT_EQ(archive.topFolder(), "a/b/");
        EXPECT_EQ(archive.entries().size(), 3U);
        EXPECT_EQ(archive.under("data/").size(), 1U);
        EXPECT_EQ(archive.require("data/0").readAll(), files[0].second);
        EXPECT_EQ(archive.require("data.pkl").readAll(), "new");
        EXPECT_TRUE(archive.contains("empty"));
        EXPECT_FALSE(archive.contains("data"));
        EXPECT_THROW(static_cast<void>(archive.require("other")), Error);
    }
}

// The next four tests cover behaviour of libarchive that the reader relies on, and that its manual does not promise.

TEST(Archive, FindsTheDataBehindHeadersOfAnyLength) {
    for (const Packing packing : {Packing::Stored, Packing::Deflated, Packing::Zip64, Packing::Tar}) {
        ArchiveFiles files;
        for (const std::size_t length : {1, 99, 101, 4000, 4096, 9000})
            files.emplace_back(std::string(length, 'n'),
                               std::string(length + 5, static_cast<char>('a' + files.size())));
        const Archive archive = indexOf(makeArchive(files, packing));
        for (const auto& [name, content] : files) EXPECT_EQ(archive.require(name).readAll(), content) << name.size();
    }
}

TEST(Archive, TellsEachEntrysMethodOfCompression) {
    std::string zip = makeArchive({{"first", "one"}, {"second", "two"}});
    constexpr char kBzip2 = 12;
    zip[zip.find("PK\3\4") + 8] = zip[zip.find("PK\1\2") + 10] = kBzip2;
    const Archive archive = indexOf(zip);
    EXPECT_THROW(static_cast<void>(archive.require("first").readAll()), Error);
    EXPECT_EQ(archive.require("second").readAll(), "two");
}

TEST(Archive, GivesNamesThatAreNotAsciiInAnyLocale) {
    std::string zip = makeArchive({{"abc", "x"}});
    constexpr char kUtf8Flag = 8;
    zip[zip.find("PK\3\4") + 7] = zip[zip.find("PK\1\2") + 9] = kUtf8Flag;
    replaceAll(zip, "abc", "模");
    EXPECT_EQ(indexOf(zip).require("模").readAll(), "x");
}

TEST(Archive, IndexesWithoutReadingOrCheckingTheContent) {
    std::string zip = makeArchive({{"weights", std::string(4'000'000, 'w')}});
    zip[zip.size() / 2] = 'x';
    const auto watched = std::make_shared<test::WatchedFile>(zip);
    const Archive archive = Archive::open({watched, zip.size()}).value();
    EXPECT_LT(watched->bytesRead(), 100'000U);
    EXPECT_NE(archive.require("weights").readAll().find('x'), std::string::npos);
}

TEST(Archive, AStrayFileDoesNotMoveTheTopFolder) {
    for (const char* version : {"a/m/version", "a/m/.data/version"}) {
        const Archive archive = indexOf(makeArchive(
            {{"README.md", "x"}, {"z/notes", "y"}, {version, "3"}, {"a/m/extra/version", ""}, {"a/m/data.pkl", "p"}}));
        EXPECT_EQ(archive.topFolder(), "a/m/");
        EXPECT_EQ(archive.require("data.pkl").readAll(), "p");
        EXPECT_EQ(archive.entries().size(), 3U);
        ASSERT_EQ(archive.strays().size(), 2U);
        EXPECT_EQ(archive.strays().back().name, "z/notes");
    }
    EXPECT_EQ(indexOf(makeArchive({{"a/version", "3"}, {"b/version", "3"}})).topFolder(), "");
}

TEST(Archive, ReadsALongDeflatedEntryInAnyOrder) {
    std::mt19937 random(1);
    std::string content;
    while (content.size() < 9'000'000) content += std::to_string(random()) + std::string(300, ' ');
    const Bytes entry = indexOf(makeArchive({{"a", content}}, Packing::Deflated)).require("a");
    for (int round = 0; round < 30; ++round) {
        const std::size_t offset = random() % (content.size() - 100'000);
        const std::size_t size = random() % 100'000;
        ASSERT_TRUE(entry.slice(offset, size).readAll() == content.substr(offset, size)) << offset;
    }
    EXPECT_TRUE(entry.readAll() == content);
}

TEST(Archive, OpensAnArchiveInsideAnother) {
    const std::string inner = makeArchive({{"top/x", "1"}, {"top/y", "2"}});
    const Archive outer = indexOf(makeArchive({{"inner.zip", inner}, {"z", "3"}}, Packing::Deflated));
    EXPECT_EQ(Archive::open(outer.require("inner.zip")).value().require("y").readAll(), "2");
    EXPECT_FALSE(Archive::open(outer.require("z")));
}

TEST(Archive, RefusesEveryCutOfAZipThatHoldsAZip) {
    const std::string whole = makeArchive({{"a", "1"}, {"inner.zip", makeArchive({{"x", "1"}})}, {"b", "2"}});
    for (std::size_t size = 4; size < whole.size(); ++size) EXPECT_THROW(indexOf(whole.substr(0, size)), Error) << size;
}

} // namespace
} // namespace netlens::test
