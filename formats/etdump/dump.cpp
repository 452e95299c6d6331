#include "formats/etdump/dump.h"

#include "core/io/registry.h"

namespace netlens::etdump {
namespace {

constexpr std::uint32_t kSizePrefix = 4;

/// The file is a size-prefixed flatbuffer, whose content is aligned with the prefix counted in. So the prefix is not
/// cut off but overwritten with the root's offset, which makes an ordinary flatbuffer.
Bytes withRootOffsetFirst(const Bytes& file) {
    std::string content = file.slice(0, std::uint64_t{file.number<std::uint32_t>(0)} + kSizePrefix).readAll();
    const std::uint32_t root = file.number<std::uint32_t>(kSizePrefix) + kSizePrefix;
    std::memcpy(content.data(), &root, sizeof root);
    return Bytes::owning(std::move(content));
}

class EtDumpFormat : public RunFormat {
public:
    [[nodiscard]] bool matches(const Source& source) const override { return source.hasAt(2 * kSizePrefix, "ED00"); }
    [[nodiscard]] std::shared_ptr<const Profile> readProfile(const Source& source, Progress&) const override {
        return readTimes(Dump(source.bytes()));
    }
    [[nodiscard]] std::optional<Recording> readRecording(const Source& source, LoadContext& context,
                                                         const Model& model) const override {
        return readLoggedValues(Dump(source.bytes()), context, model);
    }
};

} // namespace

Dump::Dump(const Bytes& file) : m_buffer(withRootOffsetFirst(file)), m_root(&m_buffer.root<fb::Root>()) {}

NodeId nodeOfInstruction(const Model& model, GraphId method, std::int32_t instruction) {
    if (method == kNone || instruction < 0) return kNone;
    const std::vector<NodeId>& steps = model.graphs[method].memoryPlan.steps;
    return static_cast<std::size_t>(instruction) < steps.size() ? steps[instruction] : kNone;
}

bool isDelegateCall(const Model& model, NodeId node) {
    return model.operatorOf(model.nodes[node]).info.category == Category::Delegate;
}

void addFormats(FormatRegistry& registry) {
    registry.addRunFormat(std::make_shared<EtDumpFormat>());
}

} // namespace netlens::etdump
