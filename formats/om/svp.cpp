#include "formats/om/svp.h"

#include "core/base/words.h"
#include "core/model/notes.h"
#include "formats/common/glossary/ports.h"
#include "formats/common/protobuf/fields.h"
#include "formats/om/catalog.h"
#include "formats/om/svp_file.h"

namespace netlens::om {
namespace {

class SvpGraph {
public:
    SvpGraph(const SvpFile& file, ModelBuilder& builder)
        : m_file(file), m_builder(builder), m_graph(builder.addGraph(file.name)), m_ports({}, builder) {}

    void build() {
        for (const SvpFile::Blob& port : m_file.inputs) m_inputs.push_back(addBlob(port));
        for (const SvpFile::Layer& layer : m_file.layers) {
            for (const SvpFile::Blob& output : layer.outputs) m_values.emplace(output.name, addBlob(output));
        }
        for (const SvpFile::Layer& layer : m_file.layers) addLayer(layer);
        std::vector<ValueId> outputs;
        for (const SvpFile::Blob& port : m_file.outputs) outputs.push_back(outputFor(port, outputs.size()));
        if (m_file.layers.empty()) {
            m_builder.setNotice(Text::tr("This file was compiled without its layers, so only its inputs and outputs "
                                         "are known."));
            Node node{.name = m_file.name, .op = m_builder.addOperator(operatorInfo, "SVP")};
            m_ports.connect(node, m_inputs, outputs);
            m_builder.addNode(m_graph, std::move(node));
        }
        m_builder.graph(m_graph).inputs = m_inputs;
        m_builder.graph(m_graph).outputs = std::move(outputs);
    }

private:
    ValueId addBlob(const SvpFile::Blob& blob) {
        return m_builder.addValue(blob.name, blob.shape ? m_builder.addType({.shape = blob.shape}) : kNone);
    }

    ValueId valueNamed(Str name) {
        const auto [entry, added] = m_values.try_emplace(name);
        if (added) {
            entry->second = m_builder.addValue(name);
            m_builder.remark(Text::tr("Nothing in the file produces the value {}.", std::string_view(name)));
        }
        return entry->second;
    }

    void addLayer(const SvpFile::Layer& layer) {
        std::vector<ValueId> inputs;
        for (const Str name : layer.inputs) inputs.push_back(valueNamed(name));
        // Each `Preprocess` layer takes the next of the model's inputs: their names need not match, but their order
        // does.
        if (inputs.empty() && matchesAnyWord("Preprocess", layer.type, Spelling::Loose) &&
            m_usedInputs < m_inputs.size())
            inputs.push_back(m_inputs[m_usedInputs++]);
        std::vector<ValueId> outputs;
        for (const SvpFile::Blob& output : layer.outputs) outputs.push_back(valueNamed(output.name));
        if (matchesAnyWord("Reportop", layer.type, Spelling::Loose) && !outputs.empty()) {
            m_reports.push_back(outputs[0]);
            m_reportsByPort.emplace(layer.name.substr(0, layer.name.rfind("_report")), outputs[0]);
        }
        Node node{.name = layer.name,
                  .op = m_builder.addOperator(operatorInfo, layer.type),
                  .scope = m_builder.scopeOfName(layer.name)};
        if (!layer.fusedFrom.empty())
            node.properties.emplace_back(kFusedFrom, protobuf::stringList(layer.fusedFrom, m_builder));
        m_ports.connect(node, inputs, outputs);
        m_builder.addNode(m_graph, std::move(node));
    }

    /// The value of a model's output: the result of the `Reportop` layer with its name or else its position, which gets
    /// the output's name and shape.
    ValueId outputFor(const SvpFile::Blob& port, std::size_t index) {
        const auto named = m_reportsByPort.find(port.name);
        if (named == m_reportsByPort.end() && index >= m_reports.size()) return addBlob(port);
        const ValueId id = named != m_reportsByPort.end() ? named->second : m_reports[index];
        m_builder.value(id).name = port.name;
        if (port.shape) m_builder.value(id).type = m_builder.addType({.shape = port.shape});
        return id;
    }

    const SvpFile& m_file;
    ModelBuilder& m_builder;
    GraphId m_graph;
    glossary::PortNamer m_ports;
    std::vector<ValueId> m_inputs;
    std::size_t m_usedInputs = 0;
    std::unordered_map<std::string_view, ValueId> m_values;
    std::vector<ValueId> m_reports;
    std::unordered_map<std::string_view, ValueId> m_reportsByPort;
};

} // namespace

void readSvp(const Bytes& bytes, Progress& progress, ModelBuilder& builder) {
    builder.setFormat("om-svp", "HiSilicon SVP");
    const SvpFile file = parseSvp(bytes, progress, builder);
    SvpGraph(file, builder).build();
    builder.remark(Text::tr("The weights are part of the compiled code, and are not shown."));
    builder.addUnparsed(Text::tr("Compiled code"), OpaqueBytes(bytes));

    Attributes summary;
    protobuf::addText(summary, Label::of("Name"), file.name, builder);
    protobuf::addText(summary, Label::of("Compiler version"), file.compiler, builder);
    if (file.batch > 0) summary.emplace_back(Label::of("Batch size"), file.batch);
    summary.emplace_back(Label::of("Compiled code"), ByteCount{file.parameterBytes});
    summary.emplace_back(Label::of("Working memory"), ByteCount{file.scratchBytes});
    builder.addSection(Text::tr("Model"), std::move(summary));
}

} // namespace netlens::om
