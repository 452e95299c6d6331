#include "formats/executorch/files/program_file.h"

#include "formats/common/flatbuffer/unknown_fields.h"

namespace netlens::executorch {
namespace {

constexpr std::uint64_t kHeaderSizeAt = 12;
constexpr std::uint32_t kFirstHeaderSize = 24;
constexpr std::uint64_t kPageSize = 4096;
constexpr std::uint64_t kProgramSizeAt = 16;
constexpr std::uint64_t kSegmentBaseAt = 24;
constexpr flat::BulkField kInlineConstants{.list = 2};
constexpr flat::BulkField kInlineBlobs{.list = 3};

/// Only a program with segments has one.
bool hasExtendedHeader(const Bytes& file) {
    return file.head(12).ends_with("eh00");
}

/// The extended header lies inside the flatbuffer, after its identifier, so the flatbuffer starts at byte 0.
Bytes flatbufferOfProgram(const Bytes& file) {
    return hasExtendedHeader(file) ? file.slice(0, file.number<std::uint64_t>(kProgramSizeAt)) : file;
}

bool isExternal(const pte::Tensor& tensor) {
    return tensor.extra() != nullptr && tensor.extra()->location() == pte::TensorLocation::External;
}

} // namespace

ProgramFile::ProgramFile(const Bytes& file, LoadContext& context)
    : m_flatbuffer(flatbufferOfProgram(file)), m_buffer(m_flatbuffer, {kInlineConstants, kInlineBlobs}),
      m_root(m_buffer.root<pte::Program>()), m_external(context) {
    LoadBudget::spendOnObjects(m_buffer.loadedSize());
    const std::uint64_t base = hasExtendedHeader(file) ? file.number<std::uint64_t>(kSegmentBaseAt) : file.size();
    m_segments = Segments(file, base, m_root.segments());
    // No field tells the release, but only those before 0.4 keep constants inline or align all segments to whole pages.
    const bool hasPagedSegments =
        hasExtendedHeader(file) && file.number<std::uint32_t>(kHeaderSizeAt) == kFirstHeaderSize &&
        m_root.mutable_segments() == nullptr && m_root.named_data() == nullptr && m_segments.areAlignedTo(kPageSize);
    m_statesBounds = flat::Items(m_root.constant_buffers()).empty() && !hasPagedSegments;
    for (const pte::NamedData* entry : flat::Items(m_root.named_data())) {
        m_namedData.try_emplace(charged(flat::text(entry->key())), m_segments.at(entry->segment()));
    }
}

Bytes ProgramFile::blobOf(const pte::Delegate& delegate) const {
    const pte::BlobReference* place = delegate.blob();
    flat::Buffer::require(place != nullptr);
    if (place->location() == pte::BlobLocation::Segment) return m_segments.at(place->index());
    return m_buffer.bytesOf(flat::Items(m_root.delegate_blobs()).at(place->index())->bytes());
}

Bytes ProgramFile::namedData(std::string_view key, std::uint64_t size) {
    const auto own = m_namedData.find(key);
    if (own == m_namedData.end()) return m_external.find(key, size);
    m_askedKeys.insert(own->first);
    return own->second;
}

void ProgramFile::report(bool hasOpaqueDelegate, ModelBuilder& builder) {
    if (hasOpaqueDelegate) {
        for (const auto& [key, bytes] : m_namedData) {
            if (!m_askedKeys.contains(key)) builder.addUnparsed(key, OpaqueBytes(bytes));
        }
        m_external.addUnaskedAsUnparsed(builder);
    }
    m_external.report(builder);
    builder.addUnparsedSearch([bytes = m_flatbuffer, label = Label::of("unknown fields")] {
        const flat::Buffer buffer(bytes, {kInlineConstants, kInlineBlobs});
        if (!flat::hasUnknownFields(&buffer.root<pte::Program>(), *pte::Program::MiniReflectTypeTable()))
            return Attributes();
        return Attributes{{label, Omitted{hashContent(bytes, Progress())}}};
    });
}

Bytes ProgramFile::bytesAt(const pte::SegmentOffsets& table, std::uint32_t index) const {
    return m_segments.at(table.segment()).from(flat::Items(table.offsets()).at(index));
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
