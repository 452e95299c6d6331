#include "formats/om/container.h"

#include "core/base/error.h"

#include <algorithm>

namespace netlens::om {
namespace {

// Offsets in the header. The last three are those of one version only.
constexpr std::uint64_t kHeaderSize = 256;
constexpr std::uint64_t kVersionAt = 8;
constexpr std::uint64_t kShortLengthAt = 76;
constexpr std::uint64_t kEncryptedAt = 80;
constexpr std::uint64_t kModelTypeAt = 82;
constexpr std::uint64_t kVersion1PlatformAt = 176;
constexpr std::uint64_t kVersion2CountAt = 156;
constexpr std::uint64_t kVersion2LengthAt = 184;

constexpr std::uint32_t kVersion2 = 0x20000000;
constexpr std::uint32_t kMostPartitions = 65536;

[[noreturn]] void throwBadTable() {
    throw Error(Text::tr("The file is damaged: its partition table does not fit it."));
}

Container::Kind kindOf(const Bytes& header, int version) {
    constexpr std::uint8_t kFlow = 3;
    constexpr std::uint8_t kBundle = 5;
    const auto type = header.number<std::uint8_t>(kModelTypeAt);
    if (version == 1) {
        // Old Ascend files have this version too, with an ordinary type and a platform.
        const bool isAscend = type == 0 && header.number<std::uint8_t>(kVersion1PlatformAt) != 0;
        return isAscend ? Container::Kind::Ascend : Container::Kind::HiAi;
    }
    return type == kFlow ? Container::Kind::Flow : type == kBundle ? Container::Kind::Bundle : Container::Kind::Ascend;
}

/// Takes a table and its partitions off the front of `rest`. `Word` is the width of its numbers.
template <typename Word>
PartitionTable takeTable(Bytes& rest, bool offsetsIncludeTable) {
    constexpr std::uint64_t kEntrySize = 3 * sizeof(Word);
    const auto count = rest.number<std::uint32_t>(0);
    const std::uint64_t tableSize = sizeof(Word) + count * kEntrySize;
    if (count > kMostPartitions || !rest.holds(0, tableSize)) throwBadTable();
    const Bytes entries = Bytes::owning(rest.head(tableSize));
    const Bytes content = rest.from(offsetsIncludeTable ? 0 : tableSize);
    PartitionTable table;
    std::uint64_t used = 0;
    for (std::uint64_t at = sizeof(Word); at < tableSize; at += kEntrySize) {
        const auto offset = entries.number<Word>(at + sizeof(Word));
        const auto size = entries.number<Word>(at + 2 * sizeof(Word));
        if (!content.holds(offset, size) || !rest.holds(tableSize + used, size)) throwBadTable();
        used += size;
        table.push_back({entries.number<std::uint32_t>(at), content.slice(offset, size)});
    }
    rest = rest.from(tableSize + used);
    return table;
}

Bytes withoutCustomBlock(const Bytes& file) {
    constexpr std::uint64_t kFixedPart = 16;
    return file.head(4) == "CUST" ? file.from(kFixedPart + file.number<std::uint32_t>(4)) : file;
}

} // namespace

bool startsLikeContainer(std::string_view head) {
    // Unlike a text that starts with these letters, both go on with a small 32-bit number.
    return (head.starts_with("IMOD") || head.starts_with("CUST")) && (head.size() < 8 || head[7] == '\0');
}

Container readContainer(const Bytes& file) {
    const Bytes bytes = withoutCustomBlock(file);
    const Bytes header = Bytes::owning(bytes.slice(0, kHeaderSize).readAll());
    if (header.head(4) != "IMOD") throw Error(Text::tr("This is not a model in a supported format."));
    if (header.number<std::uint8_t>(kEncryptedAt) != 0) throw Error(Text::tr("The model is encrypted."));

    const int version = header.number<std::uint32_t>(kVersionAt) >= kVersion2 ? 2 : 1;
    Container container{kindOf(header, version)};
    const bool isBundle = container.kind == Container::Kind::Bundle;
    const std::uint64_t longLength = version == 2 ? header.number<std::uint64_t>(kVersion2LengthAt) : 0;
    const std::uint64_t length = longLength != 0 ? longLength : header.number<std::uint32_t>(kShortLengthAt);
    // A bundle's length includes the header.
    Bytes rest = isBundle ? bytes.slice(0, length).from(kHeaderSize) : bytes.slice(kHeaderSize, length);

    const bool wide = longLength != 0 || container.kind == Container::Kind::Flow;
    const bool several = version == 2 && container.kind == Container::Kind::Ascend;
    const std::uint32_t count = several ? header.number<std::uint32_t>(kVersion2CountAt) : 1;
    if (count > kMostPartitions) throwBadTable();
    do {
        container.models.push_back(wide ? takeTable<std::uint64_t>(rest, isBundle)
                                        : takeTable<std::uint32_t>(rest, isBundle));
    } while (container.models.size() < count && rest.size() > 0);
    return container;
}

Bytes findPartition(const PartitionTable& table, std::uint32_t type) {
    const auto found = std::ranges::find(table, type, &Partition::type);
    return found != table.end() ? found->bytes : Bytes();
}

} // namespace netlens::om
