#include "formats/caffe2/nets.h"

#include "core/io/optional_part.h"
#include "core/io/unparsed.h"
#include "formats/caffe2/net/arguments.h"
#include "formats/caffe2/net/catalog.h"
#include "formats/caffe2/net/net.h"
#include "formats/common/protobuf/fields.h"
#include "formats/common/protobuf/unparsed.h"

namespace netlens::caffe2 {
namespace {

using BlobValues = std::unordered_map<std::string_view, ValueId>;

bool isTextNet(std::string_view head) {
    return protobuf::hasTextPath(head, {"op", "type"});
}

bool isTextPlan(std::string_view head) {
    return protobuf::hasTextPath(head, {"network", "op", "type"});
}

/// Whether the file starts with the tag of its name (field 1), or of its first operator or net (field 2).
bool startsWithNameOrItem(const Source& source) {
    return source.hasAt(0, "\x0A") || source.hasAt(0, "\x12");
}

struct NetFile {
    NetFile(const Source& file, Progress& progress, ModelBuilder& builder) : source(file.bytes(), progress) {
        protobuf::parseFile(source, isTextNet(file.head()), *net, builder);
    }

    protobuf::BinaryReader source;
    protobuf::Parsed<pb::Net> net;
};

std::string lowerStem(std::string_view fileName) {
    std::string stem(fileName.substr(0, fileName.rfind('.')));
    for (char& letter : stem) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return stem;
}

/// The files that may hold the weights: for "predict_net.pb", those called "init_net" or "predict_net_init", with any
/// extension. They come sorted, so a binary net goes before its text form.
std::vector<std::string> initNetNames(const LoadContext& context) {
    constexpr std::string_view kPredict = "predict";
    const std::string own = lowerStem(context.fileName());
    const std::string suffixed = own + "_init";
    const std::size_t word = own.rfind(kPredict);
    const std::string swapped =
        word != std::string::npos ? std::string(own).replace(word, kPredict.size(), "init") : suffixed;
    std::vector<std::string> names = context.siblingNames();
    std::erase_if(names, [&](const std::string& name) {
        const std::string stem = lowerStem(name);
        return stem != swapped && stem != suffixed;
    });
    return names;
}

/// An init net may fill the model's input with one element, only so that the blob exists. That is no weight.
bool isPlaceholder(const pb::Op& op, const pb::Net& predict) {
    const auto& shape = argumentOf(op, "shape").ints();
    return op.type() == "ConstantFill" && shape.size() == 1 && shape[0] == 1 && !predict.external_input().empty() &&
           op.output(0) == predict.external_input(0);
}

BlobValues readWeights(NetFile& init, const pb::Net& predict, ModelBuilder& builder) {
    if (!std::ranges::all_of(init.net->op(), isFill))
        addUnparsedStructure(Text::tr("init net"), init.source.bytes(), builder);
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
            const Source file(context.requireSibling(name));
            if (!isNet(file)) return;
            NetFile init(file, context.progress(), builder);
            weights = readWeights(init, predict, builder);
            protobuf::addText(properties, Label::of("Weights"), name, builder);
        });
        if (weights) return std::move(*weights);
    }
    return {};
}

/// With no graph to draw, each weight gets a box.
void readInitNetAlone(NetFile& init, ModelBuilder& builder) {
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

BlobResolver resolverOf(const BlobValues& weights) {
    return [&weights](std::string_view blob) {
        const auto found = weights.find(blob);
        return found != weights.end() ? found->second : kNone;
    };
}

} // namespace

bool isNet(const Source& source) {
    // The layers of an old Caffe model have a name in the same place, and then a number where operators have arguments.
    return isTextNet(source.head()) ||
           (startsWithNameOrItem(source) &&
            protobuf::hasNameAt(source, {pb::Net::kOpFieldNumber, pb::Op::kTypeFieldNumber}) &&
            !protobuf::hasNumberAt(source, {pb::Net::kOpFieldNumber, pb::Op::kArgFieldNumber}));
}

bool startsLikeInitNet(const Source& source) {
    constexpr std::size_t kFirstOperator = 512;
    return source.head().substr(0, kFirstOperator).find("Fill") != std::string_view::npos;
}

bool isPlan(const Source& source) {
    return isTextPlan(source.head()) ||
           (startsWithNameOrItem(source) &&
            protobuf::hasNameAt(source,
                                {pb::Plan::kNetworkFieldNumber, pb::Net::kOpFieldNumber, pb::Op::kTypeFieldNumber}));
}

void readNetFile(const Source& source, LoadContext& context, ModelBuilder& builder) {
    NetFile file(source, context.progress(), builder);
    if (std::ranges::all_of(file.net->op(), isFill)) return readInitNetAlone(file, builder);

    Attributes properties;
    protobuf::addText(properties, Label::of("Name"), file.net->name(), builder);
    const BlobValues weights = readInitNet(*file.net, context, properties, builder);
    if (weights.empty() && std::ranges::none_of(file.net->op(), isGivenFill))
        builder.warn(Text::tr("No init net was found beside this file, so weights are shown as inputs."));
    readNet(*file.net, file.source, resolverOf(weights), builder);
    builder.addSection(Text::tr("Model"), std::move(properties));
}

void readPlanFile(const Source& source, Progress& progress, ModelBuilder& builder) {
    protobuf::BinaryReader reader(source.bytes(), progress);
    const protobuf::Parsed<pb::Plan> plan;
    protobuf::parseFile(reader, isTextPlan(source.head()), *plan, builder);

    // A net that holds only fills is an init net, which gives the others their weights.
    const auto isInitNet = [](const pb::Net& net) { return std::ranges::all_of(net.op(), isFill); };
    BlobValues weights;
    for (const pb::Net& net : plan->network()) {
        if (!isInitNet(net)) continue;
        for (const pb::Op& op : net.op()) weights[op.output(0)] = readFill(op, reader, builder);
    }
    for (const pb::Net& net : plan->network()) {
        if (!isInitNet(net)) readNet(net, reader, resolverOf(weights), builder);
    }
    if (builder.model().graphs.empty()) builder.addGraph(plan->name());

    const auto record = [&](const pb::Step& step) { return protobuf::recordOf(step, builder); };
    const Datum steps = protobuf::listOf(plan->execution_step(), record);
    protobuf::addDatum(builder.graph(0).attributes, "execution_step", steps, builder);
    Attributes properties;
    protobuf::addText(properties, Label::of("Name"), plan->name(), builder);
    properties.emplace_back(Label::of("Execution steps"), steps);
    builder.addSection(Text::tr("Model"), std::move(properties));
}

} // namespace netlens::caffe2
