#include "formats/om/svp_file.h"

#include "core/base/words.h"
#include "core/io/optional_part.h"
#include "formats/common/protobuf/binary_reader.h"
#include "parts.pb.h"

#include <array>
#include <utility>

namespace netlens::om {
namespace {

// No specification is public: the meanings of the header's fields and of these tags are inferred from real files.
enum class Tag : std::uint16_t {
    Compiler = 0x006,
    Batch = 0x00A,
    Name = 0x00D,
    Segment = 0x040,
    Input = 0x050,
    InputName = 0x058,
    InputShape = 0x05A,
    Output = 0x060,
    OutputName = 0x066,
    OutputShape = 0x069,
    Layer = 0x111,
    LayerId = 0x112,
    LayerName = 0x114,
    LayerInputs = 0x13C,
    LayerFusedFrom = 0x141,
    LayerType = 0x152,
    LayerShape = 0x154,
    LayerOutputIndex = 0x15B,
};

struct Record {
    Tag tag{};
    std::uint32_t number = 0;
    std::string_view bytes;

    [[nodiscard]] std::string_view text() const { return bytes.substr(0, bytes.find('\0')); }
};

std::string_view takeBytes(std::string_view& bytes, std::size_t count) {
    if (count > bytes.size()) throw Error(Text::tr("The file is truncated or damaged: a record is cut short."));
    const std::string_view taken = bytes.substr(0, count);
    bytes.remove_prefix(count);
    return taken;
}

std::uint32_t takeNumber(std::string_view& bytes, std::size_t width) {
    std::uint32_t number = 0;
    takeBytes(bytes, width).copy(reinterpret_cast<char*>(&number), width);
    return number;
}

/// The top three bits of a record's key give its form: 1 to 3 a number, 4 to 6 bytes after their length.
Record takeRecord(std::string_view& bytes) {
    constexpr std::array<std::size_t, 8> kWidths{0, 1, 2, 4, 1, 2, 4, 0};
    const std::uint32_t key = takeNumber(bytes, 2);
    const std::uint32_t form = key >> 13U;
    Record record{static_cast<Tag>(key & 0x1FFFU), takeNumber(bytes, kWidths[form])};
    if (form >= 4) record.bytes = takeBytes(bytes, record.number);
    return record;
}

Shape shapeIn(std::string_view bytes) {
    Shape shape;
    while (bytes.size() >= 4) shape.push_back({takeNumber(bytes, 4)});
    return shape;
}

class SvpParser {
public:
    SvpParser(SvpFile& file, ModelBuilder& builder) : m_file(file), m_builder(builder) {}

    void readRecords(std::string_view bytes) {
        while (!bytes.empty()) {
            const Record record = takeRecord(bytes);
            if (record.tag == Tag::Compiler) m_file.compiler = m_builder.intern(record.text());
            if (record.tag == Tag::Name) m_file.name = m_builder.intern(record.text());
            if (record.tag == Tag::Batch) m_file.batch = record.number;
            if (record.tag == Tag::Segment) readSegment(record.bytes);
            if (record.tag == Tag::Layer) readLayer(record.bytes);
        }
    }

    /// A net that is named after an earlier layer's type and id lists what was fused into that.
    void readTrailer(const pb::Trailer& trailer) {
        std::unordered_map<std::string, std::size_t> layers;
        for (const pb::Trailer::Net& net : trailer.net()) {
            if (const auto whole = layers.find(net.name()); whole != layers.end()) {
                for (const pb::Trailer::Layer& member : net.layer())
                    m_file.layers[whole->second].fusedFrom.push_back(m_builder.intern(member.name()));
                continue;
            }
            for (int index = 0; index < net.layer_size(); ++index)
                layers.emplace(net.layer(index).type() + std::to_string(net.layer(index).id()),
                               m_file.layers.size() + index);
            readNet(net);
        }
    }

private:
    /// Layers name each other's outputs by number here, and may come before their producers.
    void readNet(const pb::Trailer::Net& net) {
        std::unordered_map<std::int64_t, SvpFile::Blob> blobs;
        for (const pb::Trailer::Blob& blob : net.blob()) {
            if (!blob.shape().empty()) blobs[blob.id()].shape = shapeOf(blob.shape());
        }
        const std::size_t first = m_file.layers.size();
        for (const pb::Trailer::Layer& stored : net.layer()) {
            SvpFile::Layer layer{m_builder.intern(stored.name()), m_builder.intern(stored.type())};
            for (const std::int64_t id : stored.output()) {
                blobs[id].name = outputName(layer.name, layer.outputs.size());
                layer.outputs.push_back({blobs[id].name, std::exchange(blobs[id].shape, {})});
            }
            m_file.layers.push_back(std::move(layer));
        }
        for (int index = 0; index < net.layer_size(); ++index) {
            for (const std::int64_t id : net.layer(index).input()) {
                if (!blobs[id].name.empty()) m_file.layers[first + index].inputs.push_back(blobs[id].name);
            }
        }
    }

    void readSegment(std::string_view bytes) {
        while (!bytes.empty()) {
            const Record record = takeRecord(bytes);
            if (record.tag == Tag::Input) m_file.inputs.push_back(readPort(record.bytes));
            if (record.tag == Tag::Output) m_file.outputs.push_back(readPort(record.bytes));
        }
    }

    SvpFile::Blob readPort(std::string_view bytes) {
        SvpFile::Blob port;
        while (!bytes.empty()) {
            const Record record = takeRecord(bytes);
            if (record.tag == Tag::InputName || record.tag == Tag::OutputName)
                port.name = m_builder.intern(record.text());
            if (record.tag == Tag::InputShape || record.tag == Tag::OutputShape) port.shape = shapeIn(record.bytes);
        }
        return port;
    }

    /// A record that repeats the id of the one before adds an output to that layer.
    void readLayer(std::string_view bytes) {
        SvpFile::Layer layer;
        std::optional<Shape> shape;
        std::optional<std::uint32_t> id;
        std::uint32_t outputIndex = 0;
        while (!bytes.empty()) {
            const Record record = takeRecord(bytes);
            if (record.tag == Tag::LayerId) id = record.number;
            if (record.tag == Tag::LayerName) layer.name = m_builder.intern(record.text());
            if (record.tag == Tag::LayerType) layer.type = m_builder.intern(record.text());
            if (record.tag == Tag::LayerInputs) layer.inputs = splitNames(record.text());
            if (record.tag == Tag::LayerFusedFrom && record.text() != "\"\"")
                layer.fusedFrom = splitNames(record.text());
            if (record.tag == Tag::LayerShape) shape = shapeIn(record.bytes);
            if (record.tag == Tag::LayerOutputIndex) outputIndex = record.number;
        }
        const Str output = outputName(layer.name, outputIndex);
        if (!id || id != m_lastId) m_file.layers.push_back(std::move(layer));
        m_lastId = id;
        m_file.layers.back().outputs.push_back({output, std::move(shape)});
    }

    Str outputName(std::string_view layer, std::size_t index) {
        return m_builder.intern(fmt::format("{}:{}", layer, index));
    }

    std::vector<Str> splitNames(std::string_view list) {
        std::vector<Str> names;
        while (!list.empty()) {
            const std::string_view name = takeUntil(list, ',');
            if (!name.empty()) names.push_back(m_builder.intern(name));
        }
        return names;
    }

    SvpFile& m_file;
    ModelBuilder& m_builder;
    std::optional<std::uint32_t> m_lastId;
};

} // namespace

SvpFile parseSvp(const Bytes& file, Progress& progress, ModelBuilder& builder) {
    enum HeaderOffset {
        FileSize = 8,
        ParameterSize = 12,
        Parameters = 16,
        Scratch = 20,
        Trailer = 24,
        TrailerSize = 28
    };
    const auto field = [&](HeaderOffset offset) { return file.number<std::uint32_t>(offset); };
    const Bytes whole = file.slice(0, field(FileSize));
    SvpFile result{.parameterBytes = field(ParameterSize), .scratchBytes = field(Scratch)};
    SvpParser parser(result, builder);
    const Bytes beforeTrailer = field(Trailer) != 0 ? whole.slice(0, field(Trailer)) : whole;
    parser.readRecords(beforeTrailer.from(std::uint64_t{field(Parameters)} + result.parameterBytes).readAll());
    if (!result.layers.empty()) return result;
    readOptionalPart(Text::tr("Graph"), builder, [&] {
        const protobuf::Parsed<pb::Trailer> trailer;
        protobuf::BinaryReader(whole.slice(field(Trailer), field(TrailerSize)), progress).parse(*trailer);
        parser.readTrailer(*trailer);
    });
    return result;
}

} // namespace netlens::om
