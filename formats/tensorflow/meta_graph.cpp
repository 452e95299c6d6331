#include "formats/tensorflow/meta_graph.h"

#include "core/io/optional_part.h"
#include "formats/common/protobuf/fields.h"
#include "formats/tensorflow/checkpoint.h"
#include "formats/tensorflow/graphs.h"

namespace netlens::tensorflow {
namespace {

using KeysByVariable = std::unordered_map<std::string_view, std::string_view>;

/// The checkpoint's key for each variable that these nodes restore. A variable is restored by assigning it a result of
/// `RestoreV2`, whose second input is a constant that lists the keys.
KeysByVariable keysRestoredBy(const Repeated<pb::Node>& nodes) {
    const NodesByName byName = nodesByName(nodes);
    const auto producerOf = [&](const Reference& reference) -> const pb::Node& {
        const auto found = byName.find(reference.node);
        return found != byName.end() ? *found->second : pb::Node::default_instance();
    };
    KeysByVariable keys;
    for (const pb::Node& node : nodes) {
        if ((node.op() != "Assign" && node.op() != "AssignVariableOp") || node.input_size() < 2) continue;
        Reference value(node.input(1));
        for (int step = 0; step < 2 && producerOf(value).op() == "Identity" && !producerOf(value).input().empty();
             ++step)
            value = Reference(producerOf(value).input(0));
        const pb::Node& restore = producerOf(value);
        if (restore.op() != "RestoreV2" || restore.input_size() < 2) continue;
        const auto& listed = attributeOf(producerOf(Reference(restore.input(1))), "value").tensor().string_val();
        if (value.index < static_cast<std::size_t>(listed.size()))
            keys.emplace(Reference(node.input(0)).node, listed[static_cast<int>(value.index)]);
    }
    return keys;
}

/// TensorFlow 1 restores in the graph itself, and TensorFlow 2 in a function that is given every variable.
KeysByVariable checkpointKeys(const pb::MetaGraph& meta, const GraphReader& reader) {
    const Repeated<pb::Node>& nodes = meta.graph_def().node();
    const auto call = std::ranges::find(nodes, Reference(meta.saver_def().restore_op_name()).node, &pb::Node::name);
    const pb::Function* function =
        call != nodes.end() ? reader.functionNamed(attributeOf(*call, "f").func().name()) : nullptr;
    if (function == nullptr) return keysRestoredBy(nodes);
    const KeysByVariable byArgument = keysRestoredBy(function->node_def());
    KeysByVariable keys;
    for (int index = 0; index < std::min(call->input_size(), function->signature().input_arg_size()); ++index) {
        const auto found = byArgument.find(function->signature().input_arg(index).name());
        if (found != byArgument.end()) keys.emplace(Reference(call->input(index)).node, found->second);
    }
    return keys;
}

/// Gives each variable the checkpoint's tensor, under the name that the graph has for it.
std::unordered_map<const pb::Node*, TensorId> restoreVariables(const pb::MetaGraph& meta, const GraphReader& reader,
                                                               const TensorsByKey& checkpoint, ModelBuilder& builder) {
    const KeysByVariable keys = checkpointKeys(meta, reader);
    std::unordered_map<const pb::Node*, TensorId> tensors;
    for (const pb::Node& node : meta.graph_def().node()) {
        if (!isVariable(node)) continue;
        const auto key = keys.find(node.name());
        const auto found = checkpoint.find(key != keys.end() ? key->second : node.name());
        if (found == checkpoint.end()) continue;
        Tensor& tensor = builder.tensor(found->second);
        // A part of a partitioned variable has the key of the whole.
        const std::optional<Shape> shape = shapeOf(attributeOf(node, "shape").shape());
        const auto fits = [](const Dim& dim, std::int64_t size) { return dim.size < 0 || dim.size == size; };
        if (shape && !shape->empty() && !std::ranges::equal(*shape, tensor.shape, fits)) continue;
        tensors.emplace(&node, found->second);
        if (tensor.name == node.name() || !tensor.properties.empty()) continue;
        tensor.properties.emplace_back(Label::of("Key"), tensor.name);
        tensor.name = builder.intern(node.name());
        tensor.role = std::max(tensor.role, roleOfVariable(tensor));
    }
    return tensors;
}

std::string tagsOf(const pb::MetaGraph& meta) {
    std::string tags;
    for (const std::string& tag : meta.meta_info_def().tags()) tags.append(tags.empty() ? "" : ",").append(tag);
    return tags;
}

/// The signatures to show, with "serving_default" first. Those whose names start with two underscores only set the
/// model up, and are left out.
std::vector<const pb::MetaGraph::NamedSignature*> signaturesOf(const pb::MetaGraph& meta) {
    std::vector<const pb::MetaGraph::NamedSignature*> signatures;
    for (const pb::MetaGraph::NamedSignature& each : meta.signature_def()) {
        if (!each.key().starts_with("__") && !each.value().outputs().empty()) signatures.push_back(&each);
    }
    std::ranges::stable_sort(signatures, {}, [](const auto* each) {
        return std::pair(each->key() != "serving_default", std::string_view(each->key()));
    });
    return signatures;
}

TensorsByKey readVariables(const std::string& prefix, LoadContext& context, ModelBuilder& builder) {
    TensorsByKey tensors;
    const std::string name = prefix + ".index";
    if (const Bytes index = openWeightsFile(name, context, builder); !index.missing())
        readOptionalPart(name, builder, [&] { tensors = readCheckpoint(index, prefix, context, builder); });
    return tensors;
}

} // namespace

void readMetaGraphs(std::span<const pb::MetaGraph* const> metaGraphs, const std::string& checkpoint,
                    const protobuf::BinaryReader& source, LoadContext& context, ModelBuilder& builder) {
    const auto hasVariables = [](const auto* meta) {
        return std::ranges::any_of(meta->graph_def().node(), isVariable);
    };
    const TensorsByKey variables =
        std::ranges::any_of(metaGraphs, hasVariables) ? readVariables(checkpoint, context, builder) : TensorsByKey();
    for (const pb::MetaGraph* meta : metaGraphs) {
        GraphFile file{meta->graph_def(), source, builder};
        for (const pb::Declaration& op : meta->meta_info_def().stripped_op_list().op())
            file.operators.emplace(op.name(), &op);
        GraphReader reader(file);
        file.tensors = restoreVariables(*meta, reader, variables, builder);
        const std::string tags = tagsOf(*meta);
        const auto signatures = signaturesOf(*meta);
        if (signatures.empty()) reader.readWhole(tags);
        for (const pb::MetaGraph::NamedSignature* each : signatures)
            reader.readSignature(metaGraphs.size() > 1 ? tags + "/" + each->key() : each->key(), each->value());

        Attributes properties;
        protobuf::addText(properties, Label::of("Producer version"), meta->meta_info_def().tensorflow_version(),
                          builder);
        protobuf::addText(properties, "tags", tags, builder);
        builder.addSection(Text::tr("Model"), std::move(properties));
    }
}

} // namespace netlens::tensorflow
