#include "formats/caffe2/net/net.h"

#include "formats/caffe2/net/arguments.h"
#include "formats/caffe2/net/catalog.h"
#include "formats/caffe2/net/manual.h"
#include "formats/common/glossary/ports.h"
#include "formats/common/protobuf/fields.h"

#include <array>

namespace netlens::caffe2 {
namespace {

/// The blobs of one net. Names point into the parsed net.
struct Workspace {
    GraphId graph = kNone;
    Workspace* outer = nullptr;
    /// A branch or a loop's body works on the blobs of the net around it; other nested nets have their own.
    bool shared = false;
    std::unordered_map<std::string_view, ValueId> latest; ///< each blob's current value
    /// Blobs that a node's nested nets write, though it does not list them. Each becomes its output if it is read.
    std::unordered_map<std::string_view, NodeId> writtenInside;
    std::unordered_map<ValueId, NodeId> writers;
    std::vector<std::pair<std::string_view, ValueId>> writes;
};

std::string deviceName(const pb::Device& device) {
    static constexpr std::array kNames{"CPU", "CUDA", "MKLDNN", "OpenGL", "OpenCL", "IDEEP", "HIP"};
    const auto type = static_cast<std::size_t>(device.device_type());
    std::string name = type < kNames.size() ? kNames[type] : std::to_string(device.device_type());
    if (!device.has_device_id() && !device.has_cuda_gpu_id()) return name;
    return fmt::format("{}:{}", name, device.has_device_id() ? device.device_id() : device.cuda_gpu_id());
}

class NetReader {
public:
    NetReader(protobuf::BinaryReader& source, const BlobResolver& resolve, ModelBuilder& builder)
        : m_source(source), m_resolve(resolve), m_builder(builder), m_ports(manual(), builder) {}

    GraphId readTop(const pb::Net& net) {
        Workspace space{.graph = m_builder.addGraph(net.name())};
        readBody(net, space);
        sortInputs(net, m_builder.graph(space.graph).inputs);
        return space.graph;
    }

private:
    void readBody(const pb::Net& net, Workspace& space) {
        for (int index = 0; index < net.op_size(); ++index) {
            if (space.outer == nullptr) m_source.progress().report(index, net.op_size());
            const pb::Op& op = net.op(index);
            if (isGivenFill(op)) {
                const ValueId weight = readFill(op, m_source, m_builder);
                m_builder.value(weight).name = uniqueName(op.output(0));
                space.latest[op.output(0)] = weight;
            } else {
                readOperator(op, net, space);
            }
        }
        std::vector<ValueId> outputs;
        for (const std::string& blob : net.external_output()) outputs.push_back(read(blob, space));
        for (const auto& [blob, value] : space.writes) {
            if (net.external_output().empty() && space.latest[blob] == value && !m_read.contains(value))
                outputs.push_back(value);
        }
        Attributes attributes;
        for (const pb::Argument& argument : net.arg())
            protobuf::addDatum(attributes, argument.name(), readArgument(argument, m_source, m_builder), m_builder);
        addDeviceDetails(attributes, net.device_option());
        if (!net.partition_info().empty()) {
            const auto record = [&](const pb::Partition& each) { return protobuf::recordOf(each, m_builder); };
            protobuf::addDatum(attributes, "partition_info", protobuf::listOf(net.partition_info(), record), m_builder);
        }
        Graph& graph = m_builder.graph(space.graph);
        graph.outputs = std::move(outputs);
        graph.attributes = std::move(attributes);
        protobuf::addText(graph.properties, Label::of("Type"), net.type(), m_builder);
        if (net.has_num_workers())
            protobuf::addDatum(graph.properties, "num_workers", std::int64_t{net.num_workers()}, m_builder);
    }

    /// All but the device itself, which is a node's backend.
    void addDeviceDetails(Attributes& attributes, const pb::Device& device) {
        if (device.has_random_seed() || device.has_node_name() || device.has_numa_node_id() ||
            !device.extra_info().empty())
            protobuf::addDatum(attributes, "device_option", protobuf::recordOf(device, m_builder), m_builder);
    }

    void readOperator(const pb::Op& op, const pb::Net& net, Workspace& space) {
        Node node = describe(op, net);
        std::vector<ValueId> inputs;
        for (const std::string& blob : op.input()) inputs.push_back(blob.empty() ? kNone : read(blob, space));
        for (const std::string& blob : op.control_input()) {
            const auto value = space.latest.find(blob);
            if (value != space.latest.end() && space.writers.contains(value->second))
                node.controlInputs.push_back(space.writers[value->second]);
        }
        std::vector<std::string_view> writtenInside;
        for (const pb::Argument& argument : op.arg()) {
            const auto nest = [&](const pb::Net& inner) {
                Workspace nested{m_builder.addGraph(argument.name()), &space,
                                 op.type() == "If" || op.type() == "While"};
                if (node.subgraphs.empty()) bindRenamedOperands(op, inputs, nested);
                readBody(inner, nested);
                node.subgraphs.push_back(nested.graph);
                if (!nested.shared) return;
                for (const auto& write : nested.writes) writtenInside.push_back(write.first);
                for (const auto& write : nested.writtenInside) writtenInside.push_back(write.first);
            };
            if (argument.has_n()) nest(argument.n());
            for (const pb::Net& inner : argument.nets()) nest(inner);
            if (argument.has_n() || !argument.nets().empty()) {
                // Subgraphs are compared by position, but Caffe2 finds them by name.
                m_builder.addUnparsed(Text::tr("the names of subgraphs"), m_builder.intern(argument.name()));
                continue;
            }
            protobuf::addDatum(node.attributes, argument.name(), readArgument(argument, m_source, m_builder),
                               m_builder);
        }
        const auto id = static_cast<NodeId>(m_builder.model().nodes.size());
        for (const std::string_view blob : writtenInside) space.writtenInside[blob] = id;
        std::vector<ValueId> outputs;
        for (const std::string& blob : op.output()) outputs.push_back(write(blob, id, space));
        m_ports.connect(node, inputs, outputs);
        m_builder.addNode(space.graph, std::move(node));
    }

    Node describe(const pb::Op& op, const pb::Net& net) {
        const std::string_view name = op.name().empty() && !op.output().empty() ? op.output(0) : op.name();
        Node node{.name = m_builder.intern(name),
                  .op = m_builder.addOperator(operatorInfo, op.type(), {}, op.op_version()),
                  .scope = m_builder.scopeOfName(name)};
        if (op.has_device_option() || net.has_device_option())
            node.backend =
                m_builder.intern(deviceName(op.has_device_option() ? op.device_option() : net.device_option()));
        protobuf::addText(node.properties, Label::of("Engine"), op.engine(), m_builder);
        protobuf::addText(node.internals, "debug_info", op.debug_info(), m_builder);
        protobuf::addText(node.internals, "domain", op.domain(), m_builder);
        addDeviceDetails(node.attributes, op.device_option());
        // An engine or a domain picks another implementation of the operator, so a comparison must see it.
        if (!op.engine().empty() || !op.domain().empty())
            m_builder.addUnparsed(Text::tr("Engine"),
                                  DatumList{node.name, m_builder.intern(op.engine()), m_builder.intern(op.domain())});
        if (op.is_gradient_op()) protobuf::addDatum(node.internals, "is_gradient_op", true, m_builder);
        return node;
    }

    /// The net inside a `Do` has its own names for the operands, which two arguments list.
    void bindRenamedOperands(const pb::Op& op, const std::vector<ValueId>& operands, Workspace& space) {
        const auto& names = argumentOf(op, "inner_blobs").strings();
        const auto& positions = argumentOf(op, "outer_blobs_idx").ints();
        for (int index = 0; index < std::min(names.size(), positions.size()); ++index) {
            if (static_cast<std::uint64_t>(positions[index]) >= operands.size()) continue;
            const ValueId input = m_builder.addValue(uniqueName(names[index]));
            m_builder.value(input).boundTo = operands[positions[index]];
            m_builder.graph(space.graph).inputs.push_back(input);
            space.latest[names[index]] = input;
        }
    }

    ValueId read(std::string_view blob, Workspace& space) {
        const ValueId value = find(blob, space);
        m_read.insert(value);
        return value;
    }

    /// The blob's latest value in this net or one around it, or else a weight. A blob that is neither becomes an input
    /// of the innermost net that has its own workspace.
    ValueId find(std::string_view blob, Workspace& from) {
        Workspace* home = nullptr;
        for (Workspace* space = &from; space != nullptr; space = space->outer) {
            if (const auto hidden = space->writtenInside.find(blob); hidden != space->writtenInside.end()) {
                const NodeId writer = hidden->second;
                const ValueId value = write(blob, writer, *space);
                m_builder.node(writer).outputs.push_back({m_builder.intern(blob), {value}});
                return value;
            }
            if (const auto known = space->latest.find(blob); known != space->latest.end()) return known->second;
            if (home == nullptr && !space->shared) home = space;
        }
        const auto [resolved, added] = m_resolved.try_emplace(blob, kNone);
        if (added && m_resolve) resolved->second = m_resolve(blob);
        if (resolved->second != kNone) {
            m_names.insert(m_builder.value(resolved->second).name);
            return resolved->second;
        }
        const ValueId input = m_builder.addValue(uniqueName(blob));
        m_builder.graph(home->graph).inputs.push_back(input);
        return home->latest[blob] = input;
    }

    ValueId write(std::string_view blob, NodeId writer, Workspace& space) {
        const ValueId value = m_builder.addValue(uniqueName(blob));
        space.writtenInside.erase(blob);
        space.writers[value] = writer;
        space.writes.emplace_back(blob, value);
        return space.latest[blob] = value;
    }

    /// "x", then "x#1", "x#2" for each further write.
    Str uniqueName(std::string_view blob) {
        Str name = m_builder.intern(blob);
        while (!m_names.insert(name).second) name = m_builder.intern(fmt::format("{}#{}", blob, ++m_rewrites[blob]));
        return name;
    }

    /// Sorts the inputs into the order of `external_input`. Those that it omits come first.
    void sortInputs(const pb::Net& net, std::vector<ValueId>& inputs) {
        std::unordered_map<std::string_view, int> place;
        for (int index = 0; index < net.external_input_size(); ++index) place[net.external_input(index)] = index + 1;
        std::ranges::stable_sort(inputs, {}, [&](ValueId input) { return place[m_builder.value(input).name]; });
    }

    protobuf::BinaryReader& m_source;
    const BlobResolver& m_resolve;
    ModelBuilder& m_builder;
    glossary::PortNamer m_ports;
    std::unordered_map<std::string_view, ValueId> m_resolved;
    std::unordered_set<std::string_view> m_names;
    std::unordered_map<std::string_view, int> m_rewrites;
    std::unordered_set<ValueId> m_read;
};

} // namespace

GraphId readNet(const pb::Net& net, protobuf::BinaryReader& source, const BlobResolver& resolve,
                ModelBuilder& builder) {
    return NetReader(source, resolve, builder).readTop(net);
}

GraphId readJsonNet(std::string_view json, const BlobResolver& resolve, ModelBuilder& builder, Progress& progress) {
    const protobuf::Parsed<pb::Net> net;
    protobuf::parseJson(json, *net);
    protobuf::BinaryReader nothingLeft({}, progress);
    return readNet(*net, nothingLeft, resolve, builder);
}

} // namespace netlens::caffe2
