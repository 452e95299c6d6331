#include "formats/om/graphs.h"

#include "core/base/limits.h"
#include "core/io/optional_part.h"
#include "formats/common/glossary/ports.h"
#include "formats/common/protobuf/fields.h"
#include "formats/om/annotate.h"
#include "formats/om/catalog.h"
#include "formats/om/manual.h"
#include "formats/om/memory.h"
#include "formats/om/types.h"
#include "formats/om/weights.h"
#include "formats/om/wiring.h"

namespace netlens::om {
namespace {

/// What the graphs of one model share.
struct ModelState {
    protobuf::BinaryReader& source;
    const CompiledParts& compiled;
    LoadContext& context;
    ModelBuilder& builder;
    NameTables tables;
    Annotator annotator;
    glossary::PortNamer ports;
    std::int64_t memorySize = 0; ///< of the model's working memory; 0 if it does not say
    /// The subgraphs that no node has called yet, by name. Each is read only once, so graphs that call each other
    /// cannot recurse for ever.
    std::unordered_map<std::string_view, const pb::Graph*> unread;
    std::vector<ValueId> blankResults; ///< whose descriptors have neither dimensions nor a size
};

/// Until the compiler has inferred shapes, a result's descriptor is blank, which reads like a float32 scalar. This
/// removes those false types if the graph is at that stage: if a layer or a pooling, which cannot give a scalar, has a
/// blank result, or if all results are blank although an input has dimensions.
void forgetBlankTypes(const std::vector<ValueId>& blank, GraphId root, ModelBuilder& builder) {
    const Model& model = builder.model();
    const auto isBlank = [&](ValueId value) { return std::ranges::binary_search(blank, value); };
    const auto hasDimensions = [&](ValueId value) { return model.typeOf(value).shape != Shape(); };
    bool allBlank = std::ranges::any_of(model.graphs[root].inputs, hasDimensions);
    bool impossible = false;
    for (const Node& node : model.nodes) {
        if (node.outputs.empty() || node.outputs[0].values.empty()) continue;
        const Category category = model.operatorOf(node).info.category;
        const bool blankResult = isBlank(node.outputs[0].values[0]);
        allBlank = allBlank && blankResult;
        impossible |= blankResult && (category == Category::Layer || category == Category::Pooling);
    }
    if (!allBlank && !impossible) return;
    for (const ValueId value : blank) {
        Type type = model.typeOf(value);
        type.shape.reset();
        if (type.dtype.name == "float32") type.dtype = {};
        builder.value(value).type = builder.addType(std::move(type));
    }
}

class GraphReader {
public:
    GraphReader(const pb::Graph& graph, protobuf::BinaryReader& source, const Compiled& compiled, int depth,
                ModelState& model)
        : m_stored(graph), m_source(source), m_compiled(compiled), m_depth(depth), m_model(model),
          m_builder(model.builder), m_graph(m_builder.addGraph(graph.name())),
          m_attributes(model.tables, source, m_builder), m_weights(compiled, m_attributes, model.context, m_builder),
          m_wiring(m_graph, m_builder) {
        limits::checkNesting(depth);
    }

    WiredGraph read() && {
        m_builder.graph(m_graph).properties = withoutBookkeeping(m_attributes.readAll(m_stored.attr()));
        addNameList(Label::of("Declared inputs"), m_stored.input());
        addNameList(Label::of("Declared outputs"), m_stored.output());
        for (const std::string& name : m_stored.output()) m_wiring.declareOutput(name);
        m_builder.reserve(m_stored.op_size(), m_stored.op_size());
        for (const pb::Op& op : m_stored.op()) readOperator(op);
        // One at a time, because parsed operators take many times the memory of what we keep of them.
        const std::vector<protobuf::Range> ranges = protobuf::rangesIn(m_stored.op_range());
        const protobuf::Parsed<pb::Op> op;
        for (std::size_t index = 0; index < ranges.size(); ++index) {
            if (m_depth == 0) m_source.progress().report(index, ranges.size());
            op->Clear();
            m_source.parse(ranges[index], *op);
            readOperator(*op);
        }
        WiredGraph wired = std::move(m_wiring).finish();
        // HiAI keeps the size with the graph.
        const std::int64_t size =
            integerIn(m_builder.graph(m_graph).properties, "memory_size").value_or(m_model.memorySize);
        if (m_depth == 0 && size > 0) m_builder.graph(m_graph).memoryPlan = m_placements.plan(m_graph, size, m_builder);
        return wired;
    }

private:
    static Attributes withoutBookkeeping(Attributes attributes) {
        std::erase_if(attributes, [](const Attribute& each) { return isBookkeeping(each.name); });
        attributes.shrink_to_fit();
        return attributes;
    }

    void addNameList(Label label, const google::protobuf::RepeatedPtrField<std::string>& names) {
        if (names.empty()) return;
        m_builder.graph(m_graph).properties.emplace_back(label, protobuf::stringList(names, m_builder));
    }

    void readOperator(const pb::Op& op) {
        m_source.progress().checkCancelled();
        const std::string_view type = op.type();
        Wiring::Consumer consumer{.name = m_builder.intern(op.name()), .isNetOutput = type == "NetOutput"};
        for (const std::string& entry : op.input()) m_wiring.addEdge(entry, consumer);
        if (type == "Const" || type == "Constant") {
            consumer.value = m_wiring.addOutput(op.name(), 0, kNone);
            readWeight(op, consumer.value);
        } else if (type == "Data" || type == "RefData" || type == "AippData") {
            consumer.value = readInput(op);
        } else if (!consumer.isNetOutput) {
            readNode(op, consumer);
        }
        m_wiring.add(std::move(consumer));
    }

    void readWeight(const pb::Op& op, ValueId id) {
        const pb::Desc& desc = m_weights.descriptorOf(op);
        const TensorId tensor = m_weights.read(op);
        Type type = typeOf(desc, m_builder);
        type.dtype = m_builder.tensor(tensor).dtype;
        protobuf::addText(m_builder.tensor(tensor).properties, Label::of("Layout"), type.layout, m_builder);
        Value& value = m_builder.value(id);
        value.tensor = tensor;
        m_model.annotator.describe(value, desc, type, m_attributes);
        value.type = m_builder.addType(std::move(type));
    }

    ValueId readInput(const pb::Op& op) {
        const std::vector<ValueId> outputs = readOutputs(op);
        const ValueId value = outputs.empty() ? m_wiring.addOutput(op.name(), 0, kNone) : outputs[0];
        m_placements.add(op, kNone, outputs, m_builder.model());
        Attributes settings = m_attributes.readAll(op.attr());
        m_wiring.addInput(value, integerIn(settings, "index"), integerIn(settings, "_parent_node_index"));
        for (Attribute& setting : withoutBookkeeping(std::move(settings)))
            m_builder.value(value).properties.push_back(std::move(setting));
        return value;
    }

    std::vector<ValueId> readOutputs(const pb::Op& op) {
        std::vector<ValueId> outputs;
        for (const pb::Desc& desc : op.output_desc()) {
            const Type type = typeOf(desc, m_builder);
            outputs.push_back(m_wiring.addOutput(op.name(), static_cast<int>(outputs.size()), m_builder.addType(type)));
            m_model.annotator.describe(m_builder.value(outputs.back()), desc, type, m_attributes);
        }
        return outputs;
    }

    void readNode(const pb::Op& op, Wiring::Consumer& consumer) {
        Node node{.name = consumer.name, .op = m_builder.addOperator(operatorInfo, op.type())};
        const std::vector<ValueId> outputs = readOutputs(op);
        m_model.ports.connect(node, std::vector(consumer.operands.size(), kNone), outputs);
        for (int index = 0; index < op.output_desc_size(); ++index) {
            const pb::Desc& desc = op.output_desc(index);
            if (desc.shape().dim().empty() && desc.size() == 0) m_model.blankResults.push_back(outputs[index]);
        }
        for (const pb::Desc& desc : op.input_desc())
            consumer.readsAs.push_back(m_builder.addType(typeOf(desc, m_builder)));
        consumer.filterScales = m_weights.readFilterScales(op);
        if (op.type() == "FileConstant") {
            node.inputs.push_back({"value", {m_builder.addValue(op.name())}});
            readWeight(op, node.inputs.back().values[0]);
        }

        // Drops the graphs of earlier attributes, so that `readSubgraphs` gets only this operator's.
        static_cast<void>(m_attributes.takeGraphs());
        Attributes settings = m_attributes.readAll(op.attr());
        for (Attribute& other : m_attributes.readAll(op.attr_groups().other_group_def().attr()))
            settings.push_back(std::move(other));
        m_model.annotator.annotate(node, op, std::move(settings), m_compiled);

        consumer.subgraphs = readSubgraphs(op, node.backend);
        for (const WiredGraph& subgraph : consumer.subgraphs) node.subgraphs.push_back(subgraph.id);
        if (node.subgraphs.size() == 1 && m_builder.model().operatorOf(node).info.category == Category::Delegate)
            node.kind = Node::Kind::Wrapper;
        consumer.node = m_builder.addNode(m_graph, std::move(node));
        m_placements.add(op, consumer.node, outputs, m_builder.model());
    }

    std::vector<WiredGraph> readSubgraphs(const pb::Op& op, Str backend) {
        std::vector<const pb::Graph*> held = m_attributes.takeGraphs();
        // By the names of their attributes, "else" would come before "then" and the body before the condition.
        if (op.type() == "If" || op.type() == "While") std::ranges::reverse(held);
        const bool isKirinPart = op.type() == "GraphOp";
        const Compiled kirinPart{.weights = m_compiled.weights, .rearranged = true, .backend = backend};
        std::vector<WiredGraph> subgraphs;
        subgraphs.reserve(held.size() + op.subgraph_name_size());
        for (const pb::Graph* graph : held) {
            subgraphs.push_back(isKirinPart ? nest(*graph, m_source, kirinPart) : nest(*graph, m_source, m_compiled));
        }
        if (isKirinPart) readSerializedSubgraph(op, kirinPart, subgraphs);
        for (const std::string& name : op.subgraph_name()) {
            if (const auto found = m_model.unread.extract(name)) {
                subgraphs.push_back(nest(*found.mapped(), m_model.source, m_model.compiled.of(name, m_compiled)));
            } else if (!name.empty()) {
                m_builder.warn(Text::tr("The subgraph {} is not in the file, or is shown elsewhere.", name));
            }
        }
        return subgraphs;
    }

    void readSerializedSubgraph(const pb::Op& op, const Compiled& compiled, std::vector<WiredGraph>& subgraphs) {
        const pb::Attr& held = m_attributes.find(op.attr(), "subgraph").value();
        const std::vector<protobuf::Range> ranges = protobuf::rangesIn(held.bt_range());
        if (ranges.empty() && held.bt().empty()) return;
        protobuf::BinaryReader inlined(Bytes::owning(held.bt()), m_source.progress());
        protobuf::BinaryReader& source = ranges.empty() ? inlined : m_source;
        const protobuf::Parsed<pb::Graph> graph;
        const bool parsed = readOptionalPart(op.name(), m_builder, [&] {
            source.parse(ranges.empty() ? protobuf::Range{0, held.bt().size()} : ranges.back(), *graph);
        });
        if (parsed) subgraphs.push_back(nest(*graph, source, compiled));
    }

    WiredGraph nest(const pb::Graph& graph, protobuf::BinaryReader& source, const Compiled& compiled) {
        return GraphReader(graph, source, compiled, m_depth + 1, m_model).read();
    }

    const pb::Graph& m_stored;
    protobuf::BinaryReader& m_source;
    const Compiled& m_compiled;
    int m_depth;
    ModelState& m_model;
    ModelBuilder& m_builder;
    GraphId m_graph;
    AttributeReader m_attributes;
    WeightReader m_weights;
    Wiring m_wiring;
    Placements m_placements;
};

} // namespace

GraphId readGraphs(const pb::Model& model, protobuf::BinaryReader& source, const CompiledParts& compiled,
                   LoadContext& context, ModelBuilder& builder) {
    const auto setting = [&](std::string_view key) {
        const auto found = std::ranges::find(model.attr(), key, &pb::Entry::key);
        return found != model.attr().end() ? found->value().i() : 0;
    };
    ModelState state{source,
                     compiled,
                     context,
                     builder,
                     readNameTables(model, builder),
                     Annotator(setting("stream_num") > 0, builder),
                     glossary::PortNamer(manual(), builder),
                     setting("memory_size")};
    for (int index = 1; index < model.graph_size(); ++index)
        state.unread.emplace(model.graph(index).name(), &model.graph(index));
    const GraphId root = GraphReader(model.graph(0), source, compiled.root, 0, state).read().id;
    // A graph that no node calls becomes a top-level graph.
    for (const pb::Graph& graph : model.graph()) {
        if (const auto found = state.unread.extract(graph.name()))
            GraphReader(*found.mapped(), source, compiled.of(graph.name(), compiled.root), 0, state).read();
    }
    std::ranges::sort(state.blankResults);
    if (!state.blankResults.empty()) forgetBlankTypes(state.blankResults, root, builder);
    return root;
}

} // namespace netlens::om
