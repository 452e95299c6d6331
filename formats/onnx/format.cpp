#include "core/io/registry.h"
#include "formats/common/protobuf/fields.h"
#include "formats/common/protobuf/unparsed.h"
#include "formats/common/protobuf/wire.h"
#include "formats/onnx/graphs.h"
#include "formats/onnx/parts/writer.h"
#include "formats/onnx/types.h"

namespace netlens::onnx {
namespace {

bool isTextModel(std::string_view head) {
    return protobuf::hasTextPath(head, {"ir_version"}) || protobuf::hasTextPath(head, {"graph", "node", "op_type"});
}

bool isBinaryModel(const Source& source) {
    const std::string_view head = source.head();
    const auto graphHas = [&](std::uint32_t field) {
        return protobuf::hasFieldPath(source, {pb::Model::kGraphFieldNumber, field});
    };
    // Nearly every file starts with the tag of its IR version; some with that of the producer or of the graph.
    if (head.starts_with('\x08')) return graphHas(pb::Graph::kNodeFieldNumber) || graphHas(pb::Graph::kNameFieldNumber);
    return head.find_first_of("\x12\x3A") == 0 &&
           protobuf::hasFieldPath(
               source, {pb::Model::kGraphFieldNumber, pb::Graph::kNodeFieldNumber, pb::Node::kOpTypeFieldNumber});
}

void addModelSections(const pb::Model& model, ModelBuilder& builder) {
    Attributes summary;
    protobuf::addText(summary, Label::of("Producer"), model.producer_name(), builder);
    protobuf::addText(summary, Label::of("Producer version"), model.producer_version(), builder);
    if (model.has_ir_version()) summary.emplace_back(Label::of("IR version"), model.ir_version());
    protobuf::addText(summary, Label::of("Domain"), model.domain(), builder);
    if (model.model_version() != 0) summary.emplace_back(Label::of("Version"), model.model_version());
    addNotes(summary, model.doc_string(), {}, builder);
    builder.addSection(Text::tr("Model"), std::move(summary));

    Attributes versions;
    for (const pb::OperatorSet& set : model.opset_import())
        protobuf::addDatum(versions, set.domain().empty() ? "ai.onnx" : set.domain(), set.version(), builder);
    builder.addSection(Text::tr("Operator sets"), std::move(versions));

    Attributes metadata;
    addNotes(metadata, {}, model.metadata_props(), builder);
    builder.addSection(Text::tr("Metadata"), std::move(metadata));
}

class OnnxFormat : public Format {
public:
    [[nodiscard]] Match match(const Source& source) const override {
        return isBinaryModel(source) || isTextModel(source.head()) ? Match::Plausible : Match::No;
    }

    void read(const Source& source, LoadContext& context, ModelBuilder& builder) const override {
        builder.setFormat("onnx", "ONNX");
        protobuf::BinaryReader reader(source.bytes(), context.progress());
        const protobuf::Parsed<pb::Model> model;
        const bool isText = isTextModel(source.head());
        protobuf::parseFile(reader, isText, *model, builder);
        if (!model->has_graph()) throw Error(Text::tr("The file holds no graph."));
        builder.setPartWriter(makePartWriter(source.bytes(), isText, readGraphs(*model, reader, context, builder)));
        addModelSections(*model, builder);
    }
};

} // namespace

void addFormats(FormatRegistry& registry) {
    registry.add(std::make_unique<OnnxFormat>());
}

} // namespace netlens::onnx
