#include "formats/caffe2/format.h"

#include "core/io/optional_part.h"
#include "formats/common/caffe2/arguments.h"
#include "formats/common/caffe2/catalog.h"
#include "formats/common/caffe2/net.h"
#include "formats/common/protobuf/fields.h"
#include "formats/common/protobuf/wire.h"

namespace netlens::caffe2 {
namespace {

using BlobValues = std::unordered_map<std::string_view, ValueId>;

bool isTextNet(std::string_view head) {
    return protobuf::hasTextPath(head, {"op", "type"});
}

bool isBinaryNet(std::string_view head) {
    // The tag of the name or of the first operator.
    return (head.starts_with('\x0A') || head.starts_with('\x12')) &&
           protobuf::hasFieldPath(head, {pb::Net::kOpFieldNumber, pb::Op::kTypeFieldNumber});
}

struct NetFile {
    NetFile(const Source& file, Progress& progress) : source(file.bytes(), progress) {
        if (isTextNet(file.head())) {
            protobuf::parseText(file.bytes(), *net, progress);
        } else {
            source.parse(*net);
        }
    }

    protobuf::BinaryReader source;
    protobuf::Parsed<pb::Net> net;
};

std::string lowerStem(std::string_view fileName) {
    std::string stem(fileName.substr(0, fileName.rfind('.')));
    for (char& letter : stem) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return stem;
}

/// The files that may hold the weights. They come sorted, so a binary net goes before its text form.
std::vector<std::string> initNetNames(const LoadContext& context) {
    constexpr std::string_view kPredict = "predict";
    std::string swapped = lowerStem(context.fileName());
    const std::string suffixed = swapped + "_init";
    const std::size_t word = swapped.rfind(kPredict);
    swapped = word != std::string::npos ? swapped.replace(word, kPredict.size(), "init") : suffixed;
    std::vector<std::string> names = context.siblingNames();
    std::erase_if(names, [&](const std::string& name) {
        const std::string stem = lowerStem(name);
        return stem != swapped && stem != suffixed;
    });
    return names;
}

bool isPlaceholder(const pb::Op& op, const pb::Net& predict) {
    const auto& shape = argumentOf(op, "shape").ints();
    return op.type() == "ConstantFill" && shape.size() == 1 && shape[0] == 1 && !predict.external_input().empty() &&
           op.output(0) == predict.external_input(0);
}

BlobValues readWeights(const NetFile& init, const pb::Net& predict, ModelBuilder& builder) {
    BlobValues weights;
    for (const pb::Op& op : init.net->op()) {
        if (!isFill(op)) {
            for (const std::string& blob : op.output()) {
                if (!weights.contains(blob)) weights[builder.intern(blob)] = builder.addValue(blob);
            }
        } else if (!isPlaceholder(op, predict)) {
            weights[builder.intern(op.output(0))] = readFill(op, init.source, builder);
        }
    }
    return weights;
}

BlobValues readInitNet(const pb::Net& predict, LoadContext& context, Attributes& properties, ModelBuilder& builder) {
    std::optional<BlobValues> weights;
    for (const std::string& name : initNetNames(context)) {
        readOptionalPart(name, builder, [&] {
            const Source file(context.openSibling(name));
            if (!isBinaryNet(file.head()) && !isTextNet(file.head())) return;
            weights = readWeights(NetFile(file, context.progress()), predict, builder);
            protobuf::addText(properties, Text::tr("Weights"), name, builder);
        });
        if (weights) return std::move(*weights);
    }
    return {};
}

/// With no graph to draw, each weight gets a box.
void readInitNetAlone(const NetFile& init, ModelBuilder& builder) {
    builder.setNotice(
        Text::tr("This is an init net, which holds only weights. Open the predict net to see the graph."));
    const GraphId graph = builder.addGraph(init.net->name());
    for (const pb::Op& op : init.net->op()) {
        builder.addNode(graph, {.name = builder.intern(op.output(0)),
                                .op = builder.addOperator(operatorInfo, op.type()),
                                .kind = Node::Kind::Module,
                                .inputs = {{"values", {readFill(op, init.source, builder)}}}});
    }
}

class NetFormat : public Format {
public:
    [[nodiscard]] std::string name() const override { return "Caffe2"; }
    [[nodiscard]] std::vector<std::string> extensions() const override { return {"pb", "pbtxt", "prototxt"}; }

    [[nodiscard]] Match match(const Source& source) const override {
        return isBinaryNet(source.head()) || isTextNet(source.head()) ? Match::Plausible : Match::No;
    }

    void read(const Source& source, LoadContext& context, ModelBuilder& builder) const override {
        builder.setFormat("caffe2", "Caffe2");
        NetFile file(source, context.progress());
        if (std::ranges::all_of(file.net->op(), isFill)) return readInitNetAlone(file, builder);

        Attributes properties;
        protobuf::addText(properties, Text::tr("Name"), file.net->name(), builder);
        const BlobValues weights = readInitNet(*file.net, context, properties, builder);
        if (weights.empty() && std::ranges::none_of(file.net->op(), isGivenFill))
            builder.warn(Text::tr("No init net was found beside this file, so weights are shown as inputs."));
        const auto weightNamed = [&](std::string_view blob) {
            const auto found = weights.find(blob);
            return found != weights.end() ? found->second : kNone;
        };
        readNet(*file.net, file.source, weightNamed, builder);
        builder.addSection(Text::tr("Model"), std::move(properties));
    }
};

} // namespace

std::unique_ptr<Format> makeFormat() {
    return std::make_unique<NetFormat>();
}

} // namespace netlens::caffe2
