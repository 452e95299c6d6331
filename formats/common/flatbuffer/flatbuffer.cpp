#include "formats/common/flatbuffer/flatbuffer.h"

#include "core/base/error.h"
#include "formats/common/flatbuffer/unverified.h"

#include <algorithm>
#include <cstdlib>
#include <vector>

namespace netlens::flat {
namespace {

/// Below these sizes, reading the bytes is quicker than stepping around them.
constexpr std::uint64_t kSmallBuffer = 65536;
constexpr std::uint64_t kSmallVector = 4096;

struct Range {
    std::uint64_t start = 0;
    std::uint64_t end = 0;
};

void addBulk(const Bytes& bytes, std::uint64_t table, int field, std::vector<Range>& ranges) {
    const auto vector = vectorOf(bytes, table, field);
    if (!vector) return;
    const std::uint64_t size = bytes.number<std::uint32_t>(*vector);
    if (size >= kSmallVector && bytes.holds(*vector + 4, size)) ranges.push_back({*vector + 4, *vector + 4 + size});
}

/// Where the contents of the large bulk vectors lie, sorted by start. The buffer is not verified yet.
std::vector<Range> findBulk(const Bytes& bytes, std::initializer_list<BulkField> fields) {
    std::vector<Range> ranges;
    if (bytes.size() <= kSmallBuffer) return ranges;
    const std::uint64_t root = follow(bytes, 0);
    for (const BulkField& bulk : fields) {
        if (!bulk.list) {
            addBulk(bytes, root, bulk.field, ranges);
        } else if (const auto list = vectorOf(bytes, root, *bulk.list)) {
            // Stepping through more tables than this would cost more than reading everything.
            const std::uint64_t count =
                std::min<std::uint64_t>(bytes.number<std::uint32_t>(*list), bytes.size() / 1024);
            for (std::uint64_t index = 0; index < count; ++index) {
                addBulk(bytes, follow(bytes, *list + 4 + 4 * index), bulk.field, ranges);
            }
        }
    }
    std::ranges::sort(ranges, {}, &Range::start);
    return ranges;
}

} // namespace

Buffer::Buffer(Bytes bytes, std::initializer_list<BulkField> bulk)
    : m_bytes(std::move(bytes)), m_content(nullptr, std::free) {
    const std::uint64_t size = m_bytes.size();
    if (size < sizeof(flatbuffers::uoffset_t) || size >= INT32_MAX) throwDamaged();
    std::vector<Range> skipped = findBulk(withPageCache(m_bytes), bulk);
    skipped.push_back({size, size});

    // Large blocks from calloc are fresh pages, which take no memory until they are written.
    m_content.reset(static_cast<std::uint8_t*>(std::calloc(size, 1)));
    if (!m_content) throw std::bad_alloc();
    std::uint64_t next = 0;
    for (const Range& range : skipped) {
        if (range.start > next) {
            m_bytes.read(next, {reinterpret_cast<char*>(m_content.get()) + next, range.start - next});
            m_loadedSize += range.start - next;
        }
        next = std::max(next, range.end);
    }
}

flatbuffers::Verifier Buffer::verifier() const {
    // The default of a million tables would turn large models away. Unless shared, a table takes 8 bytes or more.
    constexpr flatbuffers::uoffset_t kDepth = 64;
    return {m_content.get(), m_bytes.size(), kDepth, static_cast<flatbuffers::uoffset_t>(m_loadedSize / 4 + 1024)};
}

void Buffer::throwDamaged() {
    throw Error(Text::tr("The file is truncated or damaged: its flatbuffer is not valid."));
}

int fieldCount(const void* table) {
    const std::uint8_t* vtable = static_cast<const flatbuffers::Table*>(table)->GetVTable();
    // A vtable is 16-bit numbers: its own size in bytes, the table's size, and an offset for each field.
    return flatbuffers::ReadScalar<flatbuffers::voffset_t>(vtable) / 2 - 2;
}

std::size_t checkedIndex(std::int64_t index, std::size_t count) {
    if (index < 0 || static_cast<std::uint64_t>(index) >= count) {
        throw Error(Text::tr("The file is damaged: it refers to item {0} of a list of {1}.", index, count));
    }
    return static_cast<std::size_t>(index);
}

} // namespace netlens::flat
