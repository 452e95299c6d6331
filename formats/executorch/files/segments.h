#pragma once

#include "core/base/bytes.h"
#include "formats/common/flatbuffer/flatbuffer.h"

#include <algorithm>
#include <vector>

namespace netlens::executorch {

/// The segments that a program or data file lists.
class Segments {
public:
    Segments() = default;
    /// Their offsets count from `base`.
    template <typename Table>
    Segments(Bytes file, std::uint64_t base, const flatbuffers::Vector<flatbuffers::Offset<Table>>* tables)
        : m_file(std::move(file)), m_base(base) {
        for (const Table* table : flat::Items(tables)) m_places.emplace_back(table->offset(), table->size());
    }

    /// Throws `Error` if there is no such segment, or it lies past the file's end.
    [[nodiscard]] Bytes at(std::int64_t index) const {
        const auto [offset, size] = m_places[flat::checkedIndex(index, m_places.size())];
        // Writers do not pad the file up to an empty segment.
        return size == 0 ? m_file.slice(0, 0) : m_file.from(m_base).slice(offset, size);
    }

    [[nodiscard]] bool areAlignedTo(std::uint64_t alignment) const {
        return m_base % alignment == 0 &&
               std::ranges::all_of(m_places, [&](const auto& place) { return place.first % alignment == 0; });
    }

private:
    Bytes m_file;
    std::uint64_t m_base = 0;
    std::vector<std::pair<std::uint64_t, std::uint64_t>> m_places; ///< offset and size
};

} // namespace netlens::executorch
