#pragma once

#include "core/base/bytes.h"
#include "formats/common/flatbuffer/flatbuffer.h"

#include <vector>

namespace netlens::executorch {

/// The segments that a program or data file lists, from `base` on. Throws `Error` if one lies past the file's end.
template <typename Table>
[[nodiscard]] std::vector<Bytes> locateSegments(const Bytes& file, std::uint64_t base,
                                                const flatbuffers::Vector<flatbuffers::Offset<Table>>* tables) {
    std::vector<Bytes> segments;
    for (const Table* table : flat::Items(tables)) {
        // Writers do not pad the file up to an empty segment.
        segments.push_back(table->size() == 0 ? file.slice(0, 0)
                                              : file.from(base).slice(table->offset(), table->size()));
    }
    return segments;
}

[[nodiscard]] inline const Bytes& segmentAt(const std::vector<Bytes>& segments, std::int64_t index) {
    return segments[flat::checkedIndex(index, segments.size())];
}

} // namespace netlens::executorch
