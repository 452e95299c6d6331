// libFuzzer's entry points. Every input is a whole file, so `netlens info` reproduces a finding, and the seeds decide
// which reader is fuzzed. Changing bytes blindly mostly breaks the container, so the mutator looks inside.

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/io/archive.h"
#include "tests/support/archives.h"
#include "tests/support/exercise.h"
#include "tests/support/multi_file_models.h"

#include <google/protobuf/unknown_field_set.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <random>

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t mostSize);
// NOLINTEND(readability-identifier-naming)

namespace netlens::test {
namespace {

class Mutator {
public:
    explicit Mutator(unsigned seed) : m_random(seed) {}

    void mutate(std::string& content) {
        if (content.empty() || oneIn(12)) return mutateBlindly(content);
        if (mutateEntry(content) || mutateField(content)) return;
        if (content.find('\0') == std::string::npos) return oneIn(4) ? mutateBlindly(content) : mutateWord(content);
        mutateInPlace(content);
    }

private:
    std::size_t below(std::size_t count) { return m_random() % count; }
    bool oneIn(std::size_t count) { return below(count) == 0; }

    std::int64_t awkwardNumber() {
        constexpr std::array<std::int64_t, 8> kEdges{INT32_MAX,  INT32_MIN, UINT32_MAX, 1LL << 32U,
                                                     1LL << 62U, INT64_MAX, INT64_MIN,  100'000};
        return oneIn(2) ? kEdges.at(below(kEdges.size())) : static_cast<std::int64_t>(below(12)) - 3;
    }

    static void mutateBlindly(std::string& content) {
        const std::size_t size = content.size();
        content.resize(size + 64);
        content.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(content.data()), size, content.size()));
    }

    /// Keeps the offsets and lengths of flatbuffers, pickles and headers true.
    void mutateInPlace(std::string& content) {
        const std::size_t at = below(content.size());
        std::string part = content.substr(at, 1 + below(16));
        const std::size_t size = part.size();
        if (oneIn(2)) {
            mutateBlindly(part);
            content.replace(at, std::min(size, part.size()), part, 0, size);
        } else {
            const std::int64_t number = awkwardNumber();
            const std::size_t width = std::size_t{1} << below(4);
            if (width <= size)
                content.replace(at / width * width, width, reinterpret_cast<const char*>(&number), width);
        }
    }

    /// In JSON, protobuf text or Python: a number becomes an awkward one, and a word another of the same text.
    void mutateWord(std::string& text) {
        const auto isLetter = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
        const auto someWord = [&] {
            auto start = std::find_if(text.begin() + std::ptrdiff_t(below(text.size())), text.end(), isLetter);
            while (start != text.begin() && isLetter(start[-1])) --start;
            return std::pair(start, std::find_if_not(start, text.end(), isLetter));
        };
        auto word = someWord();
        const auto isNumber = [&] { return word.first != word.second && *word.first <= '9'; };
        for (std::size_t tries = oneIn(3) ? 30 : 0; tries > 0 && !isNumber(); --tries) word = someWord();
        const auto other = someWord();
        text.replace(word.first, word.second,
                     isNumber() ? std::to_string(awkwardNumber()) : std::string(other.first, other.second));
    }

    /// False if `content` is no protobuf message.
    bool mutateField(std::string& content) {
        using google::protobuf::UnknownField;
        google::protobuf::UnknownFieldSet fields;
        if (!fields.ParseFromString(content) || fields.empty()) return false;
        // Half of the time the field is picked by its size, which leads into the graph.
        int index = static_cast<int>(below(fields.field_count()));
        if (oneIn(2)) index = fieldAround(fields, below(content.size()));
        UnknownField& field = *fields.mutable_field(index);
        if (oneIn(16)) {
            fields.DeleteSubrange(index, 1);
        } else if (oneIn(16)) {
            fields.AddField(UnknownField(field));
        } else if (field.type() == UnknownField::TYPE_VARINT) {
            field.set_varint(awkwardNumber());
        } else if (field.type() == UnknownField::TYPE_LENGTH_DELIMITED) {
            std::string payload(field.length_delimited());
            mutate(payload);
            field.set_length_delimited(payload);
        }
        return fields.SerializeToString(&content);
    }

    static int fieldAround(const google::protobuf::UnknownFieldSet& fields, std::size_t offset) {
        std::size_t end = 0;
        for (int index = 0; index < fields.field_count(); ++index) {
            const google::protobuf::UnknownField& field = fields.field(index);
            end += 2 + (field.type() == field.TYPE_LENGTH_DELIMITED ? field.length_delimited().size() : 0);
            if (end > offset) return index;
        }
        return fields.field_count() - 1;
    }

    /// False if `content` is no sound archive.
    bool mutateEntry(std::string& content) {
        ArchiveFiles files;
        try {
            if (!Archive::open(Bytes::owning(content))) return false;
            files = unpackArchive(content);
        } catch (const Error&) {
            return false;
        }
        if (files.empty()) return false;
        const auto isStructure = [](const std::string& name) {
            return matchesAnyWord(
                "*pkl pickle *.json *.py *.mlmodel *.pb *.index *.xml *.param *.param.bin *.prototxt *.cfg", name);
        };
        std::size_t index = below(files.size());
        for (int tries = oneIn(4) ? 0 : 8; tries > 0 && !isStructure(files[index].first); --tries)
            index = below(files.size());
        mutate(files[index].second);
        for (auto& file : files) file.first.insert(0, "archive/");
        content = makeArchive(files, content.starts_with("PK") ? Packing::Stored : Packing::Tar);
        return true;
    }

    std::minstd_rand m_random;
};

/// An input has no files beside it, so a model and its weights become a seed as one archive.
void addPackedSeeds(const std::string& seeds, const std::string& corpus) {
    int number = 0;
    for (const ArchiveFiles& files : modelsOfSeveralFiles(seeds))
        std::ofstream(corpus + "/packed-" + std::to_string(++number), std::ios::binary) << makeArchive(files);
}

} // namespace
} // namespace netlens::test

// NOLINTBEGIN(readability-identifier-naming)
/// The first folder among the arguments is the corpus, and the second has the seeds.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    std::vector<std::string> folders(*arguments + 1, *arguments + *count);
    std::erase_if(
        folders, [](const std::string& each) { return each.starts_with('-') || !std::filesystem::is_directory(each); });
    if (folders.size() > 1) netlens::test::addPackedSeeds(folders[1], folders[0]);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    netlens::test::exercise({data, data + size});
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t mostSize,
                                               unsigned seed) {
    std::string content(data, data + size);
    netlens::test::Mutator(seed).mutate(content);
    return content.copy(reinterpret_cast<char*>(data), mostSize);
}
// NOLINTEND(readability-identifier-naming)
