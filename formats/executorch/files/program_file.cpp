#include "formats/executorch/files/program_file.h"

#include "formats/executorch/files/segments.h"

namespace netlens::executorch {
namespace {

constexpr std::uint64_t kProgramSizeAt = 16;
constexpr std::uint64_t kSegmentBaseAt = 24;
constexpr flat::BulkField kInlineConstants{.list = 2};
constexpr flat::BulkField kInlineBlobs{.list = 3};

/// Only a program with segments has one.
bool hasExtendedHeader(const Bytes& file) {
    return file.head(12).ends_with("eh00");
}

/// The header is spliced into the flatbuffer, which so starts at byte 0.
Bytes flatbufferOfProgram(const Bytes& file) {
    return hasExtendedHeader(file) ? file.slice(0, file.number<std::uint64_t>(kProgramSizeAt)) : file;
}

bool isExternal(const pte::Tensor& tensor) {
    return tensor.extra() != nullptr && tensor.extra()->location() == pte::TensorLocation::External;
}

} // namespace

ProgramFile::ProgramFile(const Bytes& file, LoadContext& context, Budget& budget)
    : m_buffer(flatbufferOfProgram(file), {kInlineConstants, kInlineBlobs}), m_root(m_buffer.root<pte::Program>()),
      m_external(context) {
    budget.load(m_buffer.loadedSize());
    const std::uint64_t base = hasExtendedHeader(file) ? file.number<std::uint64_t>(kSegmentBaseAt) : file.size();
    m_segments = locateSegments(file, base, m_root.segments());
    for (const pte::NamedData* entry : flat::Items(m_root.named_data())) {
        m_namedData.try_emplace(budget.take(flat::text(entry->key())), segmentAt(m_segments, entry->segment()));
    }
}

Bytes ProgramFile::blobOf(const pte::Delegate& delegate) const {
    const pte::BlobReference* place = delegate.blob();
    flat::Buffer::require(place != nullptr);
    if (place->location() == pte::BlobLocation::Segment) return segmentAt(m_segments, place->index());
    return m_buffer.bytesOf(flat::Items(m_root.delegate_blobs()).at(place->index())->bytes());
}

Bytes ProgramFile::namedData(std::string_view key, std::uint64_t size) {
    const auto own = m_namedData.find(key);
    return own != m_namedData.end() ? own->second : m_external.find(key, size);
}

Bytes ProgramFile::bytesAt(const pte::SegmentOffsets& table, std::uint32_t index) const {
    return segmentAt(m_segments, table.segment()).from(flat::Items(table.offsets()).at(index));
}

Bytes ProgramFile::dataOf(const pte::Tensor& tensor, std::uint64_t size) {
    if (isExternal(tensor)) return namedData(storedName(tensor), size);
    const std::uint32_t index = tensor.data_index();
    const pte::SegmentOffsets* constants = m_root.constant_segment();
    Bytes rest;
    if (tensor.allocation() != nullptr) {
        const std::uint64_t segment = tensor.extra() != nullptr ? tensor.extra()->mutable_segment() : 0;
        rest = bytesAt(*flat::Items(m_root.mutable_segments()).at(static_cast<std::int64_t>(segment)), index);
    } else if (constants != nullptr && !flat::Items(constants->offsets()).empty()) {
        rest = bytesAt(*constants, index);
    } else {
        rest = m_buffer.bytesOf(flat::Items(m_root.constant_buffers()).at(index)->bytes());
    }
    return rest.slice(0, std::min(size, rest.size()));
}

bool hasStoredData(const pte::Tensor& tensor) {
    return tensor.data_index() != 0 || isExternal(tensor);
}

std::string_view storedName(const pte::Tensor& tensor) {
    return tensor.extra() != nullptr ? flat::text(tensor.extra()->name()) : std::string_view();
}

} // namespace netlens::executorch
