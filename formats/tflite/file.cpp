#include "formats/tflite/file.h"

#include "core/base/error.h"
#include "core/io/optional_part.h"
#include "formats/common/flatbuffer/unverified.h"

namespace netlens::tflite {
namespace {

// Field ids.
constexpr int kBuffersOfModel = 4;
constexpr int kDataOfBuffer = 0;
constexpr int kOffsetOfBuffer = 1;

/// Offsets of 0 and 1 are placeholders.
bool isOffset(std::uint64_t offset) {
    return offset > 1;
}

bool isCompressed(const Bytes& file) {
    return file.decodingCost(file.size()) > 0;
}

/// The offset of the first buffer that lies outside the flatbuffer. Nothing if there is none, or if `start`, which is
/// the file or its beginning, ends before one is found.
std::optional<std::uint64_t> firstOutsideOffset(const Bytes& start) {
    try {
        const std::optional<std::uint64_t> list = flat::vectorOf(start, flat::follow(start, 0), kBuffersOfModel);
        const std::uint64_t count = list ? start.number<std::uint32_t>(*list) : 0;
        for (std::uint64_t index = 0; index < count; ++index) {
            const auto place = flat::placeOfField(start, flat::follow(start, *list + 4 + 4 * index), kOffsetOfBuffer);
            if (const std::uint64_t offset = place ? start.number<std::uint64_t>(*place) : 0; isOffset(offset))
                return offset;
        }
    } catch (const Error&) {
        // Damage is for the verifier to name.
    }
    return std::nullopt;
}

/// No field tells where the flatbuffer ends, but weights that lie outside it come after it. Weights inside it are
/// skipped, unless the file is compressed: skipping seeks back and forth, which there takes far longer than reading
/// them.
flat::Buffer flatbufferOf(const Bytes& file) {
    constexpr std::uint64_t kLongestStructure = 16U << 20U;
    const auto offset = firstOutsideOffset(isCompressed(file) ? Bytes::owning(file.head(kLongestStructure))
                                                              : flat::withPageCache(file));
    const Bytes own = file.slice(0, std::min<std::uint64_t>({file.size(), offset.value_or(UINT64_MAX), INT32_MAX - 1}));
    return isCompressed(file) ? flat::Buffer(own) : flat::Buffer(own, {{kBuffersOfModel, kDataOfBuffer}});
}

} // namespace

File::File(const Bytes& bytes) : m_bytes(bytes), m_buffer(flatbufferOf(bytes)), m_root(m_buffer.root<fb::Model>()) {
    for (const fb::ExternalBuffer* each : flat::Items(m_root.external_buffers())) m_external.emplace(each->id(), each);
}

Bytes File::contentOf(std::uint32_t buffer) const {
    const flat::Items buffers(m_root.buffers());
    if (buffer == 0 && buffers.empty()) return m_bytes.slice(0, 0);
    const fb::Buffer& stored = *buffers.at(buffer);
    if (!isOffset(stored.offset())) return m_buffer.bytesOf(stored.data());
    return m_bytes.holds(stored.offset(), stored.size()) ? m_bytes.slice(stored.offset(), stored.size()) : Bytes();
}

Bytes File::customOptionsOf(const fb::Operator& op) const {
    return isOffset(op.large_options_offset()) ? m_bytes.slice(op.large_options_offset(), op.large_options_size())
                                               : m_buffer.bytesOf(op.custom_options());
}

const fb::ExternalBuffer& File::externalBuffer(std::uint32_t id) const {
    const auto found = m_external.find(id);
    flat::Buffer::require(found != m_external.end());
    return *found->second;
}

Bytes File::externalContentOf(std::uint32_t id, LoadContext& context, ModelBuilder& builder) const {
    const fb::ExternalBuffer& stored = externalBuffer(id);
    const std::string_view name = flat::text(flat::Items(m_root.external_files()).at(stored.file())->name());
    const Bytes file = openWeightsFile(name, context, builder);
    if (file.missing()) return {};
    if (file.holds(stored.offset(), stored.size())) return file.slice(stored.offset(), stored.size());
    builder.warn(Text::tr("The file lacks the elements of some or all of its weights."));
    return {};
}

} // namespace netlens::tflite
