#include "core/io/registry.h"
#include "core/io/unparsed.h"
#include "formats/common/layers/weights.h"
#include "formats/common/protobuf/start.h"
#include "formats/common/protobuf/unparsed.h"
#include "formats/tensorflow/checkpoint.h"
#include "formats/tensorflow/graphs.h"
#include "formats/tensorflow/meta_graph.h"
#include "formats/tensorflow/table.h"

namespace netlens::tensorflow {
namespace {

struct Form {
    enum class Kind : std::uint8_t { Graph, MetaGraph, SavedModel, Checkpoint };
    Kind kind = Kind::Graph;
    Match match = Match::No;
    bool isText = false;
};

Form binaryFormOf(const Source& file) {
    using enum Form::Kind;
    using namespace protobuf;
    const Source start = startOf(file);
    if (start.hasAt(0, "\x08\x01\x12")) {
        // The paths lead to the name of a declared operator, a tag, and a node's operator. Some writers put the last
        // fields first, so the name of a saved object or of a signature's output counts too.
        const bool isSaved = hasNameAt(start, {2, 1, 2, 1, 1}) || hasNameAt(start, {2, 1, 4}) ||
                             hasNameAt(start, {2, 2, 1, 2}) || hasNameAt(start, {2, 7, 1, 1, 2}) ||
                             hasNameAt(start, {2, 5, 2, 2, 1});
        return {SavedModel, isSaved ? Match::Certain : Match::No};
    }
    // The name of a declared operator, and that of one of its outputs.
    if (hasNameAt(start, {1, 2, 1, 1}) && hasNameAt(start, {1, 2, 1, 3, 1})) return {MetaGraph, Match::Certain};
    // A node's name and its operator.
    if (!hasNameAt(start, {1, 1}) || !hasNameAt(start, {1, 2})) return {};
    // A node of ONNX has names in the same places, but a number where an attribute here has its content.
    if (hasNameAt(start, {1, 5, 1}) && hasFieldPath(start, {1, 5, 2})) return {Graph, Match::Certain};
    return {Graph, hasNameAt(start, {1, 4}) ? Match::No : Match::Plausible};
}

Form formOf(const Source& file) {
    using enum Form::Kind;
    if (isTable(file.bytes())) return {Checkpoint, Match::Certain};
    if (file.hasAt(0, "\x0A") || file.hasAt(0, "\x08")) {
        if (const Form form = binaryFormOf(file); form.match != Match::No) return form;
    }
    const auto has = [&](std::initializer_list<std::string_view> path) {
        return file.head().find(*path.begin()) != std::string_view::npos && protobuf::hasTextPath(file.head(), path);
    };
    if (has({"saved_model_schema_version"})) return {SavedModel, Match::Certain, true};
    if (has({"meta_info_def", "stripped_op_list", "op", "name"}) || has({"graph_def", "node", "op"}))
        return {MetaGraph, Match::Certain, true};
    return {Graph, has({"node", "op"}) ? Match::Certain : Match::No, true};
}

/// Makes a comparison take in what the graphs that are shown leave out, such as the functions that only save or train.
void noteWholeFile(const Bytes& file, bool isText, ModelBuilder& builder) {
    const std::string name = Text::tr("Code outside the graph");
    if (isText) return protobuf::noteWholeText(file, name, builder);
    addUnparsedStructure(name, file, builder);
}

void readGraphFile(protobuf::BinaryReader& source, bool isText, ModelBuilder& builder) {
    builder.setFormat("tensorflow", Text::tr("TensorFlow graph"));
    const protobuf::Parsed<pb::Graph> graph;
    protobuf::parseFile(source, isText, *graph, builder);
    GraphFile file{*graph, source, builder};
    GraphReader reader(file);
    reader.readWhole({});
    if (!reader.hasShownAllFunctions()) noteWholeFile(source.bytes(), isText, builder);
    if (file.hashOfDroppedControlInputs != 0)
        builder.addUnparsed(Text::tr("the control inputs of constants"), Omitted{file.hashOfDroppedControlInputs});
    if (const std::int64_t version = graph->versions().producer(); version != 0)
        builder.addSection(Text::tr("Model"), {{Label::of("Format version"), version}});
}

void readMetaGraphFile(protobuf::BinaryReader& source, const Form& form, LoadContext& context, ModelBuilder& builder) {
    const bool isSavedModel = form.kind == Form::Kind::SavedModel;
    builder.setFormat("tensorflow", isSavedModel ? "TensorFlow SavedModel" : "TensorFlow MetaGraph");
    const protobuf::Parsed<pb::SavedModel> model;
    protobuf::Message& stored = isSavedModel ? static_cast<protobuf::Message&>(*model) : *model->add_meta_graphs();
    protobuf::parseFile(source, form.isText, stored, builder);
    const Repeated<pb::MetaGraph>& metaGraphs = model->meta_graphs();
    if (metaGraphs.empty() || !metaGraphs[0].has_graph_def()) throw Error(Text::tr("The file holds no graph."));
    noteWholeFile(source.bytes(), form.isText, builder);
    readMetaGraphs({metaGraphs.data(), static_cast<std::size_t>(metaGraphs.size())},
                   isSavedModel ? "variables/variables" : std::string(layers::stemOf(context.fileName())), source,
                   context, builder);
}

class TensorFlowFormat : public Format {
public:
    [[nodiscard]] Match match(const Source& source) const override { return formOf(source).match; }

    [[nodiscard]] FileRole roleOf(const Source& source) const override {
        return isTable(source.bytes()) ? FileRole::Weights : FileRole::Model;
    }

    [[nodiscard]] std::optional<std::string> entryOfFolder(LoadContext& context) const override {
        for (const char* name : {"saved_model.pb", "saved_model.pbtxt"}) {
            if (!context.openSibling(name).missing()) return name;
        }
        return std::nullopt;
    }

    void read(const Source& source, LoadContext& context, ModelBuilder& builder) const override {
        const Form form = formOf(source);
        protobuf::BinaryReader reader(source.bytes(), context.progress());
        if (form.kind == Form::Kind::Graph) return readGraphFile(reader, form.isText, builder);
        if (form.kind != Form::Kind::Checkpoint) return readMetaGraphFile(reader, form, context, builder);
        builder.setFormat("tensorflow", Text::tr("TensorFlow checkpoint"));
        addCheckpointTree(readCheckpoint(source.bytes(), layers::stemOf(context.fileName()), context, builder),
                          builder);
    }
};

} // namespace

void addFormats(FormatRegistry& registry) {
    registry.add(std::make_unique<TensorFlowFormat>());
}

} // namespace netlens::tensorflow
