#include "formats/executorch/delegates/inner_graph.h"

#include "core/io/unparsed.h"

namespace netlens::executorch {
namespace {

constexpr std::uint64_t kGraphOffsetAt = 10;
constexpr std::uint64_t kGraphSizeAt = 14;
constexpr std::uint64_t kConstantsOffsetAt = 18;
constexpr std::uint64_t kConstantsSizeAt = 22;

Bytes flatbufferOfBlob(const Bytes& blob, std::string_view magic) {
    Bytes graph = blob;
    if (blob.head(8).ends_with(magic)) {
        graph = blob.slice(blob.number<std::uint32_t>(kGraphOffsetAt), blob.number<std::uint32_t>(kGraphSizeAt));
    }
    // Stepping around inline weights takes time even if loading then fails.
    chargeItems(graph.size() / 1024);
    return graph;
}

Bytes constantsOfBlob(const Bytes& blob, std::string_view magic) {
    const std::uint64_t size = blob.head(8).ends_with(magic) ? blob.number<std::uint64_t>(kConstantsSizeAt) : 0;
    return blob.slice(size == 0 ? 0 : blob.number<std::uint32_t>(kConstantsOffsetAt), size);
}

} // namespace

GraphBlob::GraphBlob(const Bytes& blob, std::string_view magic, std::initializer_list<flat::BulkField> bulk,
                     Reading& reading)
    : m_reading(reading), m_constants(constantsOfBlob(blob, magic)), m_buffer(flatbufferOfBlob(blob, magic), bulk) {
    LoadBudget::spendOnObjects(m_buffer.loadedSize());
    // Backends add fields and flags with every release, and not all of them are shown.
    addUnparsedStructure(Text::tr("the graphs of delegates"), m_buffer.bytes(), reading.builder);
}

void GraphBlob::locate(Tensor& tensor, Str key, std::uint64_t offset, std::uint64_t size) const {
    if (key.empty()) {
        tensor.data = m_constants.slice(offset, size);
    } else {
        tensor.data = m_reading.file.namedData(key, size);
        tensor.properties.push_back({Label::of("Key"), key});
    }
}

Value weightValue(Tensor tensor, ModelBuilder& builder) {
    Value value{.name = tensor.name, .type = builder.addType({tensor.dtype, shapeOf(tensor.shape)})};
    value.tensor = builder.addTensor(std::move(tensor));
    return value;
}

} // namespace netlens::executorch
