#include "formats/openvino/graphs.h"

#include "core/base/limits.h"
#include "formats/common/glossary/ports.h"
#include "formats/common/layers/attributes.h"
#include "formats/common/layers/shapes.h"
#include "formats/common/layers/text.h"
#include "formats/common/layers/unknown.h"
#include "formats/common/rules/catalog.h"
#include "formats/common/rules/messages.h"
#include "formats/common/rules/unique_names.h"
#include "formats/openvino/catalog.h"

#include <map>
#include <set>

namespace netlens::openvino {
namespace {

/// The id of a layer, and that of one of its ports. Layers are numbered anew in each body.
using PortId = std::pair<std::int64_t, std::int64_t>;
/// Stands for the only port of a `Parameter` or a `Result`.
constexpr std::int64_t kOnlyPort = -1;

struct Body {
    GraphId graph = kNone;
    int depth = 0;
    std::map<PortId, ValueId> written; ///< by the output ports of its layers
    std::map<PortId, ValueId> read;    ///< by the input ports of its layers
    std::map<PortId, ValueId> inputs;  ///< of the graph
    std::map<PortId, ValueId> results; ///< of the graph
};

ValueId valueAt(const std::map<PortId, ValueId>& values, PortId port) {
    const auto found = values.find(port);
    return found != values.end() ? found->second : kNone;
}

PortId innerPortOf(pugi::xml_node mapping) {
    return {numberOf(mapping, "internal_layer_id"), numberOf(mapping, "internal_port_id")};
}

bool isOfType(pugi::xml_node layer, std::string_view types) {
    return matchesAnyWord(types, layer.attribute("type").value());
}

class NetReader {
public:
    NetReader(WeightReader& weights, Progress& progress, ModelBuilder& builder)
        : m_progress(progress), m_builder(builder), m_weights(weights), m_ports(manual(), builder) {}

    Body readBody(pugi::xml_node element, std::string_view name, int depth) {
        limits::checkNesting(depth);
        Body body{m_builder.addGraph(name), depth};
        const auto all = element.child("layers").children("layer");
        for (const pugi::xml_node layer : all)
            m_hasOpenRanks |= std::string_view(layer.child("data").attribute("shape").value()) == "...";
        // Ports with names of their own go first, so that a name made from a layer's cannot take one of theirs.
        for (const bool named : {true, false}) {
            for (const pugi::xml_node layer : all) addResults(layer, named, body);
        }
        for (const pugi::xml_node edge : element.child("edges").children("edge")) {
            const ValueId value = valueAt(body.written, {numberOf(edge, "from-layer"), numberOf(edge, "from-port")});
            if (value != kNone) body.read[{numberOf(edge, "to-layer"), numberOf(edge, "to-port")}] = value;
        }
        for (const pugi::xml_node layer : all) readLayer(layer, body);
        if (depth == 0 && m_builder.graph(body.graph).outputs.empty()) addUnreadAsOutputs(body);
        return body;
    }

private:
    void addResults(pugi::xml_node layer, bool named, Body& body) {
        for (const pugi::xml_node port : layer.child("output").children("port")) {
            std::string name = nameOfPort(port);
            if (name.empty() == named) continue;
            if (!named) name = layer.attribute("name").value();
            if (!named && port.previous_sibling()) name += fmt::format(":{}", numberOf(port, "id"));
            const Str unique = m_names.take(name, m_builder);
            const auto [entry, isNew] = body.written.try_emplace({numberOf(layer, "id"), numberOf(port, "id")});
            if (!isNew)
                throw Error(Text::tr("The file is damaged: two layers or ports have the id {}.", entry->first.first));
            entry->second = isOfType(layer, "Const") && !port.previous_sibling()
                                ? m_builder.addWeight(unique, m_weights.readConstant(layer))
                                : m_builder.addValue(unique, typeOf(port, layer));
        }
    }

    /// A port without `dim` elements is a scalar or has an unknown rank. The rank can be unknown only in a model that
    /// has an input of unknown rank.
    TypeId typeOf(pugi::xml_node port, pugi::xml_node layer) {
        Type type = typeOfPort(port, layer, m_builder);
        if (m_hasOpenRanks && !port.child("dim")) type.shape.reset();
        return m_builder.addType(std::move(type));
    }

    /// A port that no edge leads to becomes an input of the graph. Before IR version 10, that is how a body has inputs.
    std::vector<ValueId> operandsOf(pugi::xml_node layer, Body& body) {
        std::vector<ValueId> operands;
        for (const pugi::xml_node port : layer.child("input").children("port")) {
            const auto [entry, isNew] = body.read.try_emplace({numberOf(layer, "id"), numberOf(port, "id")});
            if (isNew) {
                const std::string name = fmt::format("{}:{}", layer.attribute("name").value(), numberOf(port, "id"));
                entry->second = m_builder.addValue(m_names.take(name, m_builder), typeOf(port, layer));
                addInput(entry->first, entry->second, body);
                if (body.depth == 0) rules::remarkNoProducer(name, m_builder);
            }
            operands.push_back(entry->second);
        }
        return operands;
    }

    void addInput(PortId port, ValueId value, Body& body) {
        body.inputs[port] = value;
        m_builder.graph(body.graph).inputs.push_back(value);
    }

    void readLayer(pugi::xml_node layer, Body& body) {
        m_progress.checkCancelled();
        const std::int64_t id = numberOf(layer, "id");
        const std::vector<ValueId> operands = operandsOf(layer, body);
        std::vector<ValueId> results;
        for (const pugi::xml_node port : layer.child("output").children("port"))
            results.push_back(body.written.at({id, numberOf(port, "id")}));
        if (isOfType(layer, "Parameter Input") && !results.empty()) {
            addInput({id, kOnlyPort}, results.front(), body);
            // A type has no room for the bounds of a size, as in "1..8,3", so they become an attribute of the graph.
            const std::string_view shape = layer.child("data").attribute("shape").value();
            if (shape != "..." && shape.find("..") != std::string_view::npos)
                m_builder.graph(body.graph)
                    .attributes.emplace_back(m_builder.value(results.front()).name, m_builder.intern(shape));
        } else if (isOfType(layer, "Result") && !operands.empty()) {
            body.results[{id, kOnlyPort}] = operands.front();
            m_builder.graph(body.graph).outputs.push_back(operands.front());
        } else if (!isOfType(layer, "Const")) {
            Node node = describe(layer);
            m_ports.connect(node, operands, results);
            m_weights.addBlobs(layer, node);
            for (const std::string_view prefix : {"", "then_", "else_"})
                addBody(layer, std::string(prefix), body, node);
            m_builder.addNode(body.graph, std::move(node));
        }
    }

    Node describe(pugi::xml_node layer) {
        std::string_view name = layer.attribute("name").value();
        Node node{.name = m_builder.intern(name)};
        // PyTorch's modules come as "__module.layers.0/aten::linear/MatMul".
        constexpr std::string_view kModule = "__module.";
        node.scope = name.starts_with(kModule) ? m_builder.scopeAt(takeUntil(name, '/').substr(kModule.size()), '.')
                                               : m_builder.scopeOfName(name);
        for (const pugi::xml_node child : layer.children()) {
            const std::string_view part = child.name();
            if (part.ends_with("data")) {
                std::ranges::move(recordOf(child, m_builder), std::back_inserter(node.attributes));
            } else if (part == "rt_info") {
                node.internals = recordOf(child, m_builder);
            } else if (part.ends_with("port_map") || part == "back_edges") {
                node.attributes.emplace_back(m_builder.intern(part), recordOf(child, m_builder)).isImplied = true;
            } else if (!matchesAnyWord("input output *body blobs weights biases", part)) {
                node.attributes.emplace_back(m_builder.intern(part), m_weights.recordWithMeans(child));
            }
        }
        for (Attribute& attribute : node.attributes) attribute.isImplied |= attribute.name == "auto_broadcast";

        setOperator(layer, node);
        return node;
    }

    void setOperator(pugi::xml_node layer, Node& node) {
        constexpr std::string_view kStandardSet = "opset";
        const std::string_view type = layer.attribute("type").value();
        const std::string_view set = layer.attribute("version").value();
        if (set.empty()) {
            // IR before version 10 has no operator sets, and tells some operations apart by a setting.
            const char* choice = type == "Eltwise" ? "operation" : type == "Pooling" ? "pool-method" : "type";
            node.op = rules::addVariant(m_builder, operatorInfo, type, layers::textOf(node.attributes, choice));
        } else if (set.starts_with(kStandardSet)) {
            const std::int64_t version = layers::integerIn(set.substr(kStandardSet.size())).value_or(0);
            node.op = m_builder.addOperator(operatorInfo, type, {}, version);
        } else {
            node.op = m_builder.addOperator(operatorInfo, type);
            layers::remarkIfUnknown(node, "", m_builder);
        }
    }

    void addBody(pugi::xml_node layer, const std::string& prefix, const Body& outer, Node& node) {
        const pugi::xml_node element = layer.child((prefix + "body").c_str());
        if (!element) return;
        const Body body = readBody(element, element.name(), outer.depth + 1);
        node.subgraphs.push_back(body.graph);
        const pugi::xml_node mappings = layer.child((prefix + "port_map").c_str());
        for (const pugi::xml_node mapping : mappings.children("input")) {
            const ValueId operand = valueAt(outer.read, {numberOf(layer, "id"), numberOf(mapping, "external_port_id")});
            const ValueId input = valueAt(body.inputs, innerPortOf(mapping));
            if (operand == kNone || input == kNone) continue;
            if (!mapping.attribute("axis")) {
                m_builder.value(input).boundTo = operand;
            } else if (isOfType(layer, "TensorIterator")) {
                m_builder.graph(body.graph).runs = countSlices(mapping, operand, input);
            }
        }
        // The port map gives the outputs of a branch, which must be in the order of the node's, and those of a body
        // that has no `Result` layers, as before IR version 10.
        std::multimap<std::int64_t, ValueId> results;
        for (const pugi::xml_node mapping : mappings.children("output")) {
            const ValueId result =
                valueAt(mapping.attribute("internal_port_id") ? body.written : body.results, innerPortOf(mapping));
            if (result != kNone) results.emplace(numberOf(mapping, "external_port_id"), result);
        }
        std::vector<ValueId>& outputs = m_builder.graph(body.graph).outputs;
        if (prefix.empty() && !outputs.empty()) return;
        outputs.clear();
        for (const auto& result : results) outputs.push_back(result.second);
    }

    /// How many slices a `TensorIterator` takes of an input. Nothing unless they cover the whole axis, in either
    /// direction.
    [[nodiscard]] std::optional<std::uint64_t> countSlices(pugi::xml_node mapping, ValueId whole, ValueId slice) const {
        const auto sizeOf = [&](ValueId value) {
            const Shape shape = m_builder.model().typeOf(value).shape.value_or(Shape());
            const auto axis = static_cast<std::size_t>(numberOf(mapping, "axis"));
            return axis < shape.size() ? shape[axis].size : -1;
        };
        const std::int64_t length = sizeOf(whole);
        const auto [first, last] =
            std::minmax({mapping.attribute("start").as_llong(0), mapping.attribute("end").as_llong(-1)});
        const bool isWhole = (first == -1 && last == 0) || (first == 0 && last == length);
        if (!isWhole || length <= 0 || sizeOf(slice) <= 0) return std::nullopt;
        return length / sizeOf(slice);
    }

    /// IR before version 10 has no `Result` layers, so its outputs are the values that nothing reads.
    void addUnreadAsOutputs(const Body& body) {
        std::set<ValueId> unread;
        for (const auto& entry : body.written) unread.insert(entry.second);
        for (const auto& entry : body.read) unread.erase(entry.second);
        for (const auto& entry : body.inputs) unread.erase(entry.second);
        std::erase_if(unread, [&](ValueId value) { return m_builder.value(value).tensor != kNone; });
        m_builder.graph(body.graph).outputs.assign(unread.begin(), unread.end());
    }

    Progress& m_progress;
    ModelBuilder& m_builder;
    WeightReader& m_weights;
    glossary::PortNamer m_ports;
    rules::UniqueNames m_names;
    bool m_hasOpenRanks = false;
};

} // namespace

void readNet(pugi::xml_node net, WeightReader& weights, Progress& progress, ModelBuilder& builder) {
    layers::nameBatch(NetReader(weights, progress, builder).readBody(net, net.attribute("name").value(), 0).graph,
                      builder);
}

} // namespace netlens::openvino
