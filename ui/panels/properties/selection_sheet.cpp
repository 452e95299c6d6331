#include "ui/panels/properties/selection_sheet.h"

#include "core/layout/unit_text.h"
#include "core/model/describe.h"
#include "ui/common/plain_text.h"
#include "ui/panels/properties/help_rows.h"
#include "ui/panels/properties/source_rows.h"

#include <algorithm>

namespace netlens::ui {
namespace {

class SheetWriter {
    Q_DECLARE_TR_FUNCTIONS(SelectionSheet)

public:
    SheetWriter(const Hierarchy& hierarchy, const Theme& theme, const ModelRows& rows)
        : m_hierarchy(hierarchy), m_model(*m_hierarchy.model), m_theme(theme), m_rows(rows) {}

    SelectionSheet write(Selection selection) && {
        if (selection.empty()) {
            add({{}, tr("Select a node, a group or an edge to see its properties."), Property::Style::Note});
        } else if (selection.value != kNone) {
            writeValue(selection.value);
        } else if (const Element& element = m_hierarchy.elements[selection.element]; element.node != kNone) {
            writeNode(selection.element);
        } else if (element.unit != kNone) {
            writeUnit(selection.element);
        } else if (element.isGroup()) {
            writeGroup(selection.element);
        } else {
            writeValue(element.value);
        }
        return std::move(m_sheet);
    }

private:
    void add(Property row) {
        if (row.style != Property::Style::Heading || row.childCount > 0) m_sheet.rows.push_back(std::move(row));
    }
    void addText(const QString& name, std::string_view text) {
        if (!text.empty()) add(m_rows.text(name, text));
    }
    void addTitle(QString title, QString subtitle, QRgb mark) {
        add({.name = std::move(title), .value = std::move(subtitle), .style = Property::Style::Title, .mark = mark});
    }
    void addWarning(QString text) { add({{}, std::move(text), Property::Style::Warning}); }
    void markOriginRow(NodeId node) {
        m_sheet.node = node;
        m_sheet.originRow = static_cast<int>(m_sheet.rows.size());
    }
    void markDeferredRow() { m_sheet.deferredRow = static_cast<int>(m_sheet.rows.size()); }

    /// Adds the Module row. It is a link if a group around the element stands for that module.
    void addModule(ScopeId scope, ElementId element) {
        if (scope == kNone) return;
        const Scope& module = m_model.scopes[scope];
        while (element != kNone && m_hierarchy.elements[element].scope != scope)
            element = m_hierarchy.elements[element].parent;
        const bool framed =
            element != kNone && element != Hierarchy::kRoot && m_hierarchy.elements[element].node == kNone;
        if (framed) return add(m_rows.element(tr("Module"), element));
        if (!module.path.empty())
            add({.name = tr("Module"), .value = nameText(module.path), .detail = nameText(module.className)});
    }

    /// The row of one input or output. Its child rows link to an input's producer, or to an output's consumers.
    static Property portValue(const ModelRows& rows, const Model& model, const QString& name, ValueId id,
                              ElementId user) {
        Property row = rows.value(name, id, user);
        const bool isOutput = user == kNone;
        const Value& value = model.values[isOutput ? id : model.resolve(id)];
        const std::size_t producers = value.producer != kNone ? 1 : 0;
        row.wholeValue = [text = row.value] { return text; };
        row.childCount = isOutput ? value.consumers.size() : producers;
        row.child = [rows, &value, isOutput](std::size_t index) {
            return isOutput ? rows.node(tr("Consumer"), value.consumers[index])
                            : rows.node(tr("Producer"), value.producer);
        };
        return row;
    }

    /// `user` is the node's element for inputs, and `kNone` for outputs.
    void addPorts(const QString& title, const std::vector<Port>& ports, ElementId user) {
        const auto slots = std::make_shared<std::vector<std::pair<const Port*, std::size_t>>>();
        for (const Port& port : ports) {
            for (std::size_t index = 0; index < port.values.size(); ++index) slots->emplace_back(&port, index);
        }
        add(heading(title, slots->size(), [rows = m_rows, &model = m_model, slots, user](std::size_t slot) {
            const auto [port, index] = (*slots)[slot];
            QString name = nameText(port->name);
            if (port->values.size() > 1) name += QStringLiteral("[%1]").arg(index);
            return portValue(rows, model, name, port->values[index], user);
        }));
    }

    void writeNode(ElementId id) {
        const Element& element = m_hierarchy.elements[id];
        const Node& node = m_model.nodes[element.node];
        const Operator& op = m_model.operatorOf(node);
        const bool isModule = node.kind == Node::Kind::Module;
        const QString shortName = nameText(shortOperatorName(op.name));
        addTitle(shortName.isEmpty() ? toQString(elementTitle(m_hierarchy, id)) : shortName,
                 toQString(op.info.description), m_theme.colourOf(op.info.category));
        addText(tr("Name"), node.name);
        if (!isModule) {
            add({tr("Operator"), nameText(op.name) + (op.overload.empty() ? QString() : u'.' + nameText(op.overload))});
        }
        if (op.version != 0) add({tr("Operator version"), QString::number(op.version)});
        if (op.info.category != Category::Other) add({tr("Category"), toQString(describeCategory(op.info.category))});
        if (!isModule || node.name.empty()) addModule(node.scope, id);
        addText(tr("Backend"), node.backend);
        if (element.isGroup()) add(ModelRows::count(tr("Nodes"), element.nodeCount));
        if (node.edgesGuessed)
            addWarning(tr("Its edges are guessed: the file does not say which values it reads and which it writes."));

        markOriginRow(element.node);
        const OperatorHelp help = op.info.help != nullptr ? op.info.help(m_model, node) : OperatorHelp();
        add(withDefaults(m_rows.attributes(tr("Attributes"), node.attributes), help));
        addPorts(isModule && node.outputs.empty() ? tr("Tensors") : tr("Inputs"), node.inputs, id);
        addPorts(tr("Outputs"), node.outputs, kNone);
        add(m_rows.nodes(tr("Runs after"), node.controlInputs));
        m_sheet.costOf = id;
        markDeferredRow();
        add(m_rows.ownedAttributes(tr("Properties"), withoutSourceFrames(node)));
        if (element.scope != kNone) add(m_rows.attributes(tr("Module"), m_model.scopes[element.scope].properties));
        for (const GraphId subgraph : node.subgraphs) {
            const Graph& graph = m_model.graphs[subgraph];
            const QString title =
                node.subgraphs.size() == 1 ? tr("Graph attributes") : tr("Attributes of %1").arg(nameText(graph.name));
            add(m_rows.attributes(title, graph.attributes));
        }
        if (node.subgraphs.size() == 1)
            add(m_rows.attributes(tr("Graph"), m_model.graphs[node.subgraphs.front()].properties));
        add(helpSection(help));
        add(m_rows.attributes(tr("Internals"), node.internals, false));
    }

    void addCrossings(const QString& title, std::span<const NetId> lines, std::span<const NetId> tags) {
        const auto nets = std::make_shared<std::vector<NetId>>();
        std::ranges::set_union(lines, tags, std::back_inserter(*nets));
        add(heading(title, nets->size(), [rows = m_rows, &hierarchy = m_hierarchy, nets](std::size_t index) {
            const Net& net = hierarchy.nets[(*nets)[index]];
            return net.value != kNone ? rows.value({}, net.value) : rows.element(tr("Control edge"), net.source);
        }));
    }

    /// Lists the edges that enter and leave a group, as lines or as tags.
    void addGroupPorts(ElementId id) {
        addCrossings(tr("Inputs"), m_hierarchy.entering[id], m_hierarchy.tagsIn[id]);
        addCrossings(tr("Outputs"), m_hierarchy.leaving[id], m_hierarchy.tagsOut[id]);
    }

    void writeGroup(ElementId id) {
        const Element& group = m_hierarchy.elements[id];
        addTitle(toQString(elementTitle(m_hierarchy, id)), nameText(group.className), m_theme.frameBorder);
        if (group.scope != kNone) addText(tr("Module"), m_model.scopes[group.scope].path);
        if (group.depth > 1) add(m_rows.element(tr("Part of"), group.parent));
        add(ModelRows::count(m_hierarchy.nets.empty() ? tr("Modules") : tr("Nodes"), group.nodeCount));
        if (group.repeats > 0) add(ModelRows::count(tr("Repeats"), group.repeats));
        m_sheet.costOf = id;
        markDeferredRow();
        if (group.scope != kNone) add(m_rows.attributes(tr("Properties"), m_model.scopes[group.scope].properties));
        addGroupPorts(id);
    }

    void writeUnit(ElementId id) {
        const Unit& unit = *m_hierarchy.unitOf(id);
        const Unit::Step& step = unit.steps.front();
        const Node& main = m_model.nodes[step.node];
        QStringList badges;
        for (const Card::Badge& badge : unitBadges(m_model, unit)) badges << toQString(badge.text);
        addTitle(toQString(unitTitle(m_model, unit)), badges.join(QStringLiteral(" · ")),
                 m_theme.colourOf(step.category));
        addModule(unit.scope, m_hierarchy.elements[id].parent);
        if (!unit.isAuxiliary()) {
            markOriginRow(step.node);
            add(m_rows.attributes(tr("Attributes"),
                                  unit.kind != Unit::Kind::Stored ? step.arguments : main.attributes));
        }
        for (const Unit::Step& each : unit.steps) {
            Properties operands;
            for (const Unit::Operand& operand : each.operands) {
                const ValueId stored = m_hierarchy.lifting->values[operand.value].stored;
                operands.push_back(m_rows.value(nameText(operand.name), stored != kNone ? stored : operand.value, id));
            }
            add(heading(&each == &step ? tr("Operands") : nameText(each.name.title), std::move(operands)));
        }
        addGroupPorts(id);
        m_sheet.costOf = id;
        markDeferredRow();
        add(m_rows.nodes(tr("Stored nodes"), unit.nodes));
    }

    void addTensorFacts(TensorId id) {
        const Tensor& tensor = m_model.tensors[id];
        add(ModelRows::count(tr("Elements"), tensor.elementCount()));
        add({tr("Size"), toQString(formatBytes(tensor.storedByteCount()))});
        if (tensor.encodedSize) ModelRows::addBits(m_sheet.rows, bitsPerWeight(tensor));
        if (!tensor.strides.empty())
            add({tr("Strides"), toQString(describeDatum(m_model, integerList(tensor.strides)))});
        if (const auto& quantization = tensor.quantization) {
            const Datum scale = quantization->scales != kNone ? Datum(TensorRef{quantization->scales})
                                                              : Datum(static_cast<float>(quantization->scale));
            const Datum zero = quantization->zeroPoints != kNone ? Datum(TensorRef{quantization->zeroPoints})
                                                                 : Datum(quantization->zeroPoint);
            add(m_rows.datum(tr("Scale"), scale));
            add(m_rows.datum(tr("Zero point"), zero));
        }
        m_sheet.valuesOf = id;
        markDeferredRow();
        add(heading(tr("Wrapped tensors"), tensor.wrapped.size(),
                    [rows = m_rows, &model = m_model, &tensor](std::size_t index) {
                        return rows.tensor(nameText(model.tensors[tensor.wrapped[index]].name), tensor.wrapped[index]);
                    }));
        add(m_rows.attributes(tr("Attributes"), tensor.attributes));
        add(m_rows.attributes(tr("Tensor"), tensor.properties));
    }

    /// Lists the value's own consumers, and what its edge reaches under other names: nodes in subgraphs, and graph
    /// outputs.
    void addConsumers(ValueId id) {
        const auto nodes = std::make_shared<std::vector<NodeId>>(m_model.values[id].consumers.toVector());
        const auto outputs = std::make_shared<std::vector<ElementId>>();
        if (const NetId net = m_hierarchy.netOfValue[m_model.resolve(id)]; net != kNone) {
            for (const Net::Use& use : m_hierarchy.nets[net].uses) {
                const NodeId node = m_hierarchy.elements[use.target].node;
                if (node != kNone) {
                    nodes->push_back(node);
                } else {
                    outputs->push_back(use.target);
                }
            }
        }
        std::ranges::sort(*nodes);
        nodes->erase(std::unique(nodes->begin(), nodes->end()), nodes->end());
        add(heading(
            tr("Consumers"), nodes->size() + outputs->size(), [rows = m_rows, nodes, outputs](std::size_t index) {
                return index < nodes->size() ? rows.node({}, (*nodes)[index])
                                             : rows.element(tr("Graph output"), (*outputs)[index - nodes->size()]);
            }));
    }

    void addDefault(ValueId id) {
        for (const SignatureEntry& entry : m_hierarchy.rootGraph().signature.inputs) {
            if (entry.value == id && entry.defaultValue) add(m_rows.datum(tr("Default"), *entry.defaultValue));
        }
    }

    void writeValue(ValueId id) {
        const Value& value = m_model.values[id];
        const Value& source = m_model.values[m_model.resolve(id)];
        const TensorId tensor = source.tensor;
        const QString kind = tensor == kNone                                           ? tr("Value")
                             : m_model.tensors[tensor].role == Tensor::Role::Parameter ? tr("Parameter")
                                                                                       : tr("Buffer or constant");
        addTitle(m_rows.value({}, id).value, kind, m_theme.tag);
        if (tensor != kNone) {
            if (m_model.tensors[tensor].name != value.name) addText(tr("Stored as"), m_model.tensors[tensor].name);
            add(m_rows.tensor(tr("Type"), tensor));
            addText(tr("Layout"), m_model.typeOf(id).layout);
        } else if (const std::string type = describeType(m_model.typeOf(id)); !type.empty()) {
            add({tr("Type"), nameText(type)});
        }
        if (value.boundTo != kNone) add(m_rows.value(tr("Stands for"), value.boundTo));
        addDefault(id);
        const NetId net = m_hierarchy.netOfValue[m_model.resolve(id)];
        if (net != kNone && m_hierarchy.nets[net].hasGuessedUse)
            addWarning(tr("Its dotted edges are guessed: the file does not say that they are there."));
        if (const Lifting::EdgeType* type = net == kNone ? nullptr : edgeTypeOf(m_hierarchy, net)) {
            add({tr("Rounded to"), toQString(describeEdgeType(*type))});
            if (type->scale) add(m_rows.datum(tr("Scale"), static_cast<float>(*type->scale)));
            if (type->zeroPoint) add(m_rows.datum(tr("Zero point"), static_cast<float>(*type->zeroPoint)));
        }
        if (tensor != kNone) addTensorFacts(tensor);

        if (source.producer != kNone) {
            add(heading(tr("Producer"), {m_rows.node({}, source.producer)}));
        } else if (net != kNone) {
            add(heading(tr("Producer"), {m_rows.element(tr("Graph input"), m_hierarchy.nets[net].source)}));
        }
        addConsumers(id);
        add(m_rows.ownedAttributes(tr("Properties"), value.shownProperties()));
    }

    const Hierarchy& m_hierarchy;
    const Model& m_model;
    const Theme& m_theme;
    const ModelRows& m_rows;
    SelectionSheet m_sheet;
};

} // namespace

SelectionSheet describeSelection(const Document& document, const Theme& theme, const ModelRows& rows) {
    return SheetWriter(*document.hierarchy(), theme, rows).write(document.selection());
}

} // namespace netlens::ui
