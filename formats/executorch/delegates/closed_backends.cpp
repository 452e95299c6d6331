#include "formats/executorch/delegates/closed_backends.h"

#include "core/io/json.h"
#include "et_mps_generated.h"
#include "formats/executorch/delegates/coreml.h"

namespace netlens::executorch {
namespace {

struct BlobDescriber {
    const Bytes& blob;
    Attributes& properties;
    Reading& reading;

    void add(Label label, Datum value) { properties.push_back({label, std::move(value)}); }
    Str intern(std::string_view text) { return reading.builder.intern(charged(text)); }

    /// A magic number, a signature and a size, then Qualcomm's own binary.
    void describeQualcomm() {
        add(Label::of("Signature"), intern(fmt::format("{:#x}", blob.number<std::uint64_t>(4))));
        add(Label::of("Context binary"), ByteCount{blob.number<std::uint64_t>(12)});
    }

    /// The blob is a series of blocks. Each has a header with its name, its length and whether it is external, and then
    /// its data, padded to a multiple of 16 bytes.
    void describeEthosU() {
        constexpr std::uint64_t kBlockHead = 32;
        constexpr std::uint64_t kNameSize = 16;
        constexpr std::uint64_t kLengthAt = 16;
        constexpr std::uint64_t kExternalAt = 20;
        Attributes blocks;
        for (std::uint64_t at = kBlockHead; blob.holds(at, kBlockHead);) {
            chargeItems(kObjectItems * 4);
            const std::string padded = blob.slice(at, kNameSize).readAll();
            const std::string_view name = std::string_view(padded).substr(0, padded.find('\0'));
            if (name == "vela_end_stream") break;
            const Bytes data = blob.slice(at + kBlockHead, blob.number<std::uint32_t>(at + kLengthAt));
            const bool external = blob.number<std::uint8_t>(at + kExternalAt) == 1;
            if (external) {
                blocks.push_back({intern(name), intern(data.head(64))});
            } else if (name == "inputs" || name == "outputs") {
                blocks.push_back({intern(name), std::int64_t{data.number<std::int32_t>(0)}});
            } else {
                blocks.push_back(
                    {intern(name), ByteCount{name == "scratch_size" ? data.number<std::uint32_t>(0) : data.size()}});
            }
            at += kBlockHead + (data.size() + 15) / 16 * 16;
        }
        add(Label::of("Contents"), std::move(blocks));
    }

    /// The header has the offset and size of the weights, and the graph's flatbuffer follows it.
    void describeMps() {
        constexpr std::uint64_t kGraphAt = 24;
        const auto weightsAt = blob.number<std::uint64_t>(8);
        const auto weightsSize = blob.number<std::uint64_t>(16);
        add(Label::of("Weights"), ByteCount{weightsSize});
        const flat::Buffer graph((weightsSize > 0 ? blob.slice(0, weightsAt) : blob).from(kGraphAt));
        LoadBudget::spendOnObjects(graph.loadedSize());
        add(Label::of("Operators"), static_cast<std::int64_t>(flat::Items(graph.root<mps::Graph>().nodes()).size()));
    }

    void describeCoreMlReference() {
        const JsonDocument reference = readCoreMlReference(blob);
        add(Label::of("Key"), intern(reference.root()["key"].string()));
        add(Label::of("Function"), intern(reference.root()["functionName"].string()));
    }

    void describeCoreMlFolder() {
        Attributes files;
        for (const auto& [path, bytes] : filesOfFlatFolder(blob))
            files.push_back({intern(path), ByteCount{bytes.size()}});
        if (!files.empty()) add(Label::of("Contents"), std::move(files));
    }
};

} // namespace

void describeClosedBlob(const Bytes& blob, Attributes& properties, Reading& reading) {
    BlobDescriber describer{blob, properties, reading};
    const std::string head = blob.head(16);
    if (head.starts_with("\xCD\xAB\x78\x56")) {
        describer.describeQualcomm();
    } else if (head.starts_with("vela_bin_stream")) {
        describer.describeEthosU();
    } else if (head.substr(0, 8).ends_with("MP00") && head.starts_with('\0')) {
        describer.describeMps();
    } else if (head.starts_with(kCoreMlReferenceMagic)) {
        describer.describeCoreMlReference();
    } else {
        describer.describeCoreMlFolder();
    }
}

} // namespace netlens::executorch
