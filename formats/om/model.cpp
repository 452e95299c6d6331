#include "formats/om/model.h"

#include "core/io/optional_part.h"
#include "core/io/unparsed.h"
#include "core/model/notes.h"
#include "formats/common/protobuf/fields.h"
#include "formats/common/protobuf/unparsed.h"
#include "formats/om/container.h"
#include "formats/om/graphs.h"
#include "formats/om/json.h"
#include "parts.pb.h"

namespace netlens::om {
namespace {

/// A bundle holds flow models, which hold ordinary ones.
constexpr int kMostNestedFiles = 4;

[[noreturn]] void throwNoGraph() {
    throw Error(Text::tr("The file holds no graph."));
}

Attributes summaryOf(const pb::Model& model, const Attributes& settings, const Graph& root, ModelBuilder& builder) {
    Attributes summary;
    const auto addSize = [&](Label label, std::string_view name) {
        // HiAI keeps these with the graph.
        const std::int64_t size = integerIn(settings, name).value_or(integerIn(root.properties, name).value_or(0));
        if (size > 0) summary.emplace_back(label, ByteCount{static_cast<std::uint64_t>(size)});
    };
    protobuf::addText(summary, Label::of("Name"), model.name(), builder);
    if (model.version() != 0) summary.emplace_back(Label::of("Version"), model.version());
    protobuf::addText(summary, Label::of("Chip"), textIn(settings, "soc_version"), builder);
    protobuf::addText(summary, Label::of("Compiler version"), textIn(settings, "atc_version"), builder);
    protobuf::addText(summary, Label::of("Platform version"), model.custom_version(), builder);
    protobuf::addText(summary, Label::of("Source framework"), textIn(settings, "framework_type"), builder);
    addSize(Label::of("Working memory"), "memory_size");
    addSize(Label::of("Weight memory"), "weight_size");
    addSize(Label::of("Variable memory"), "variable_size");
    if (const std::int64_t streams = integerIn(settings, "stream_num").value_or(0); streams > 0)
        summary.emplace_back(Label::of("Streams"), streams);
    protobuf::addText(summary, Label::of("Command line"), textIn(settings, "atc_cmdline"), builder);
    return summary;
}

/// A file inside another has its graph's name in the titles of its sections, which would otherwise all be alike.
std::string titleFor(const std::string& title, std::string_view member) {
    return member.empty() ? title : fmt::format("{} ({})", title, member);
}

void readModel(const pb::Model& model, protobuf::BinaryReader& source, const CompiledParts& compiled,
               LoadContext& context, ModelBuilder& builder, std::string_view member = {}) {
    if (model.graph().empty()) throwNoGraph();
    const GraphId root = readGraphs(model, source, compiled, context, builder);
    const NameTables plain;
    Attributes settings = AttributeReader(plain, source, builder)
                              .readAll(model.attr(), {"attr_name_enum", "attr_value_enum", "attrs_use_string_value",
                                                      "task_index_op_name"});
    const std::span<const Datum> names = listIn(settings, "attr_model_out_nodes_name");
    const std::vector<ValueId>& outputs = builder.graph(root).outputs;
    for (std::size_t index = 0; index < outputs.size() && names.size() == outputs.size(); ++index)
        nameOutput(outputs[index], textOf(names[index]), builder);
    builder.addSection(titleFor(Text::tr("Model"), member), summaryOf(model, settings, builder.graph(root), builder));
    builder.addSection(titleFor(Text::tr("Attributes"), member), std::move(settings), true);
}

class ContainerReader {
public:
    ContainerReader(const Bytes& file, int depth, LoadContext& context, ModelBuilder& builder)
        : m_container(readContainer(file)), m_depth(depth), m_context(context), m_builder(builder) {}

    void read() {
        const std::size_t graphsBefore = m_builder.model().graphs.size();
        if (m_container.kind != Container::Kind::Bundle) readOwnModel();
        listPartitions();
        for (const Partition& partition : m_container.models[0]) {
            if (holdsFile(partition) && m_depth < kMostNestedFiles) readNestedFile(partition);
        }
        if (m_builder.model().graphs.size() == graphsBefore) throwNoGraph();
        m_builder.setFormat("om", isHiAi() ? Text::tr("HiAI offline model") : Text::tr("Ascend offline model"));
    }

private:
    [[nodiscard]] bool isHiAi() const { return m_container.kind == Container::Kind::HiAi; }

    [[nodiscard]] bool holdsFile(const Partition& partition) const {
        return (m_container.kind == Container::Kind::Bundle && partition.type == Partition::BundleMember) ||
               (m_container.kind == Container::Kind::Flow && partition.type == Partition::FlowPart);
    }

    void readOwnModel() {
        CompiledParts compiled{compiledIn(m_container.models[0])};
        for (const PartitionTable& table : std::span(m_container.models).subspan(1)) {
            const protobuf::Parsed<pb::Model> part;
            protobuf::BinaryReader(findPartition(table, Partition::ModelDef), m_context.progress()).parse(*part);
            if (!part->graph().empty()) compiled.subgraphs.emplace(part->graph(0).name(), compiledIn(table));
        }
        protobuf::BinaryReader source(findPartition(m_container.models[0], Partition::ModelDef), m_context.progress());
        const protobuf::Parsed<pb::Model> model;
        source.parse(*model);
        if (m_depth > 0 && !model->graph().empty()) m_member = model->graph(0).name();
        readModel(*model, source, compiled, m_context, m_builder, m_member);
    }

    Compiled compiledIn(const PartitionTable& table) {
        Compiled compiled{findPartition(table, Partition::Weights)};
        if (!isHiAi())
            compiled.kernels = readKernels(findPartition(table, Partition::Tasks), m_context.progress(), m_builder);
        return compiled;
    }

    void readNestedFile(const Partition& partition) {
        readOptionalPart(nameOf(partition), m_builder, [&] {
            Bytes file = partition.bytes;
            if (partition.type == Partition::FlowPart) {
                protobuf::BinaryReader source(partition.bytes, m_context.progress());
                const protobuf::Parsed<pb::FlowPart> part;
                source.parse(*part);
                file = source.bytesOf(part->model(), part->model_range());
                // The other parts are user functions, which have no graph.
                if (!startsLikeContainer(file.head(8))) return;
            }
            ContainerReader(file, m_depth + 1, m_context, m_builder).read();
        });
    }

    [[nodiscard]] std::optional<Label> labelOf(const Partition& partition) const {
        if (partition.type == Partition::ModelDef) return Label::of("Graph");
        if (partition.type == Partition::Weights) return Label::of("Weights");
        if (partition.type == (isHiAi() ? Partition::Tasks : Partition::Kernels)) return Label::of("Compiled code");
        if (partition.type == Partition::Tasks) return Label::of("Task list");
        return holdsFile(partition) ? std::optional(Label::of("Model")) : std::nullopt;
    }

    [[nodiscard]] std::string nameOf(const Partition& partition) const {
        const std::optional<Label> label = labelOf(partition);
        return label ? label->translated() : Text::tr("Partition of type {}", partition.type);
    }

    /// Hands a partition to the comparison. The device runs the compiled code, and the graph has undocumented notes for
    /// it, so any difference may matter. Only Ascend's weights are left out, since the model holds all of them.
    void addUnparsed(const Partition& partition) {
        if (partition.type == Partition::Weights && !isHiAi()) return;
        if (partition.type == Partition::Weights || holdsFile(partition)) {
            m_builder.addUnparsed(nameOf(partition), OpaqueBytes(partition.bytes));
        } else {
            addUnparsedStructure(nameOf(partition), partition.bytes, m_builder);
        }
    }

    /// Adds a section with the total size of each type of partition.
    void listPartitions() {
        std::map<std::uint32_t, std::uint64_t> sizes;
        for (const PartitionTable& table : m_container.models) {
            for (const Partition& partition : table) {
                sizes[partition.type] += partition.bytes.size();
                addUnparsed(partition);
            }
        }
        Attributes list;
        for (const auto& [type, size] : sizes) {
            const std::optional<Label> label = labelOf({type});
            list.push_back(label ? Attribute(*label, ByteCount{size})
                                 : Attribute(m_builder.intern(nameOf({type})), ByteCount{size}));
        }
        m_builder.addSection(titleFor(Text::tr("Partitions"), m_member), std::move(list));
    }

    Container m_container;
    int m_depth;
    std::string m_member;
    LoadContext& m_context;
    ModelBuilder& m_builder;
};

void readDump(const Bytes& file, const pb::Model& model, LoadContext& context, ModelBuilder& builder) {
    protobuf::noteWholeText(file, Text::tr("Graph"), builder);
    builder.setFormat("om-text", Text::tr("Ascend graph dump"));
    protobuf::BinaryReader nothingLeft({}, context.progress());
    readModel(model, nothingLeft, {}, context, builder);
}

} // namespace

void readOfflineModel(const Bytes& file, LoadContext& context, ModelBuilder& builder) {
    ContainerReader(file, 0, context, builder).read();
}

void readAir(const Bytes& file, LoadContext& context, ModelBuilder& builder) {
    builder.setFormat("om", "Ascend IR");
    addUnparsedStructure(Text::tr("Graph"), file, builder);
    protobuf::BinaryReader source(file, context.progress());
    const protobuf::Parsed<pb::Model> model;
    source.parse(*model);
    readModel(*model, source, {}, context, builder);
}

void readTextDump(const Bytes& file, LoadContext& context, ModelBuilder& builder) {
    const protobuf::Parsed<pb::Model> model;
    protobuf::parseText(file, *model, context.progress());
    readDump(file, *model, context, builder);
}

void readAtcJson(const Bytes& file, LoadContext& context, ModelBuilder& builder) {
    const protobuf::Parsed<pb::Model> model;
    parseAtcJson(file, *model, context.progress());
    readDump(file, *model, context, builder);
}

} // namespace netlens::om
