#include "formats/tensorflow/table.h"

#include "core/base/error.h"
#include "core/base/load_budget.h"
#include "formats/common/protobuf/wire.h"

#include <snappy.h>

#include <cstring>

namespace netlens::tensorflow {
namespace {

constexpr std::uint64_t kFooterSize = 48;

void requireSound(bool isSound) {
    if (!isSound) throw Error(Text::tr("The file is damaged: its table of tensors cannot be read."));
}

std::uint64_t takeSize(std::string_view& bytes) {
    const std::optional<std::uint64_t> number = protobuf::takeVarint(bytes);
    requireSound(number.has_value());
    return number.value_or(0);
}

/// The block whose offset and size `handle` starts with. The byte after it says how it is compressed.
std::string readBlock(const Bytes& file, std::string_view handle) {
    enum Compression : std::uint8_t { None, Snappy };
    const std::uint64_t offset = takeSize(handle);
    const std::uint64_t size = takeSize(handle);
    LoadBudget::spendOnObjects(size);
    std::string stored = file.slice(offset, size).readAll();
    const auto compression = file.number<std::uint8_t>(offset + size);
    if (compression == None) return stored;
    std::size_t length = 0;
    requireSound(compression == Snappy && snappy::GetUncompressedLength(stored.data(), stored.size(), &length));
    LoadBudget::spendMemory(length);
    std::string block(length, '\0');
    requireSound(snappy::RawUncompress(stored.data(), stored.size(), block.data()));
    return block;
}

/// Visits the entries of one block. Each key is stored as how much it shares with the key before, and the rest. The
/// block ends with a list of restart points, which only searching needs, and their count.
void readEntries(std::string_view block, const std::function<void(std::string_view, std::string_view)>& visit) {
    std::uint32_t restarts = 0;
    requireSound(block.size() >= sizeof restarts);
    std::memcpy(&restarts, &block[block.size() - sizeof restarts], sizeof restarts);
    requireSound(restarts < block.size() / sizeof restarts);
    block.remove_suffix((restarts + std::size_t{1}) * sizeof restarts);
    for (std::string key; !block.empty();) {
        const std::uint64_t shared = takeSize(block);
        const std::uint64_t own = takeSize(block);
        const std::uint64_t valueSize = takeSize(block);
        requireSound(shared <= key.size() && own <= block.size() && valueSize <= block.size() - own);
        key.replace(shared, std::string::npos, block.substr(0, own));
        LoadBudget::spendMemory(key.size());
        visit(key, block.substr(own, valueSize));
        block.remove_prefix(own + valueSize);
    }
}

} // namespace

bool isTable(const Bytes& file) {
    constexpr std::uint64_t kMagic = 0xDB4775248B80FB57;
    // An index is small, and the end of a large compressed file is far away.
    constexpr std::uint64_t kMostDecoded = std::uint64_t{4} << 20U;
    return file.size() >= kFooterSize && file.decodingCost(file.size()) <= kMostDecoded &&
           file.number<std::uint64_t>(file.size() - sizeof kMagic) == kMagic;
}

void readTable(const Bytes& file, const std::function<void(std::string_view, std::string_view)>& visit) {
    requireSound(file.size() >= kFooterSize);
    const std::string footer = file.from(file.size() - kFooterSize).readAll();
    std::string_view handles = footer;
    // The first handle leads to filters, which TensorFlow does not write.
    takeSize(handles);
    takeSize(handles);
    readEntries(readBlock(file, handles),
                [&](std::string_view, std::string_view handle) { readEntries(readBlock(file, handle), visit); });
}

} // namespace netlens::tensorflow
