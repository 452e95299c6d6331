#include "formats/om/annotate.h"

#include "core/base/saturate.h"
#include "core/model/notes.h"
#include "formats/common/protobuf/fields.h"
#include "formats/om/blocked.h"
#include "formats/om/catalog.h"
#include "formats/om/types.h"

namespace netlens::om {
namespace {

Str firstText(const Attributes& settings, std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
        if (const Str text = textIn(settings, name); !text.empty()) return text;
    }
    return {};
}

std::span<const Datum> firstList(const Attributes& settings, std::string_view name, std::string_view olderName) {
    const std::span<const Datum> list = listIn(settings, name);
    return list.empty() ? listIn(settings, olderName) : list;
}

/// The names of the source model's operators of which this one was made.
std::span<const Datum> sourceNames(const Attributes& settings) {
    return firstList(settings, "_datadump_original_op_names", "original_op_names");
}

void namePorts(std::vector<Port>& ports, std::span<const Datum> names, std::span<const Datum> slots) {
    for (std::size_t index = 0; index < std::min(names.size(), slots.size()); ++index) {
        const Str name = textOf(names[index]);
        const auto* slot = slots[index].as<std::int64_t>();
        const bool isFiller = name.empty() || name.starts_with("__");
        if (!isFiller && slot != nullptr && *slot >= 0 && *slot < std::ssize(ports)) ports[*slot].name = name;
    }
}

/// A fused operator's name may be its members' names run together, and then one of those tells its scope.
std::string_view nameForScope(std::string_view name, std::span<const Datum> sources) {
    // A conversion that the compiler inserted gets no scope, and so joins that of its neighbours.
    std::string_view chosen = name.starts_with("trans_") ? std::string_view() : name;
    std::size_t longest = 0;
    for (const Datum& source : sources) {
        const Str member = textOf(source);
        if (member.size() > longest && name.starts_with(member)) {
            longest = member.size();
            chosen = member;
        }
    }
    return chosen;
}

/// The compiler's notes become the node's internals, and the rest its attributes. Those that the operator's definition
/// declares come first, in its order.
void divideSettings(Attributes settings, Node& node) {
    std::unordered_map<const char*, std::size_t> declared; // interned names are equal if their addresses are
    for (const Datum& name : listIn(settings, "_ir_attr_names")) declared.emplace(textOf(name).data(), declared.size());
    node.internals.reserve(settings.size());
    for (Attribute& setting : settings) {
        const bool isNote = isBookkeeping(setting.name) && !declared.contains(setting.name.data());
        (isNote ? node.internals : node.attributes).push_back(std::move(setting));
    }
    if (declared.empty()) return;
    std::ranges::stable_sort(node.attributes, {}, [&](const Attribute& attribute) {
        const auto found = declared.find(attribute.name.data());
        return found != declared.end() ? found->second : SIZE_MAX;
    });
}

bool hasSizes(const Type& type, const google::protobuf::RepeatedField<std::int64_t>& sizes) {
    return type.shape && std::ranges::equal(*type.shape, sizes, {}, &Dim::size);
}

} // namespace

Annotator::Annotator(bool scheduled, ModelBuilder& builder) : m_scheduled(scheduled), m_builder(builder) {}

void Annotator::annotate(Node& node, const pb::Op& op, Attributes settings, const Compiled& compiled) {
    node.scope = m_builder.scopeOfName(nameForScope(node.name, sourceNames(settings)));
    node.backend =
        firstText(settings, {"_engine_type", "_lxfusion_engine_name", "_ge_attr_op_kernel_lib_name", "cl_name"});
    if (node.backend.empty()) node.backend = compiled.backend;
    namePorts(node.inputs, firstList(settings, "_input_name_key", "_input_name_idx_key"),
              firstList(settings, "_input_name_value", "_input_name_idx_value"));
    namePorts(node.outputs, listIn(settings, "_output_name_key"), listIn(settings, "_output_name_value"));
    addFusion(node, settings);
    addPlacement(node, op, compiled);
    divideSettings(std::move(settings), node);
    if (!op.output_i().empty()) node.internals.emplace_back(Str("output_i"), protobuf::numberList(op.output_i()));
    if (!op.input_i().empty()) node.internals.emplace_back(Str("input_i"), protobuf::numberList(op.input_i()));
    if (!op.workspace().empty()) node.internals.emplace_back(Str("workspace"), protobuf::numberList(op.workspace()));
    if (!op.is_input_const().empty())
        node.internals.emplace_back(Str("is_input_const"), protobuf::numberList(op.is_input_const()));
    for (int index = 0; index < op.input_desc_size(); ++index) {
        // Size and device repeat those of the value that it reads.
        const pb::Desc& desc = op.input_desc(index);
        if (desc.name().empty() && desc.cmps_size() == 0 && desc.cmps_tab().empty()) continue;
        Attributes storage;
        addStorage(storage, desc);
        node.internals.emplace_back(m_builder.intern(fmt::format("input_desc.{}", index)), std::move(storage));
    }
}

/// Lists the source operators of a fused one: by name, and with their types where the file has those too.
void Annotator::addFusion(Node& node, const Attributes& settings) {
    const std::span<const Datum> names = sourceNames(settings);
    const std::span<const Datum> types = listIn(settings, "_datadump_original_op_types");
    std::unordered_set<const char*> seen;
    Attributes members;
    for (std::size_t index = 0; index < names.size(); ++index) {
        const Str name = textOf(names[index]);
        if (!name.empty() && seen.insert(name.data()).second)
            members.emplace_back(name, types.size() == names.size() ? types[index] : Datum());
    }
    if (members.size() == 1 && members[0].name != node.name) {
        node.properties.emplace_back(Label::of("Original name"), members[0].name);
    } else if (members.size() > 1 && types.size() == names.size()) {
        node.properties.emplace_back(kFusedFrom, std::move(members));
    } else if (members.size() > 1) {
        node.properties.emplace_back(kFusedFrom,
                                     protobuf::listOf(members, [](const Attribute& each) { return each.name; }));
    }
    for (const std::string_view name : {"pass_name", "pass_name_ub"}) {
        const Datum* pass = findAttribute(settings, name);
        if (pass == nullptr) continue;
        node.properties.emplace_back(Label::of("Fusion pass"), *pass);
        break;
    }
}

void Annotator::addPlacement(Node& node, const pb::Op& op, const Compiled& compiled) {
    if (op.stream_id() > 0 || (op.stream_id() == 0 && m_scheduled))
        node.properties.emplace_back(Label::of("Stream"), op.stream_id());
    std::uint64_t workspace = 0;
    for (const std::int64_t size : op.workspace_bytes()) workspace = saturatingAdd(workspace, size < 0 ? 0 : size);
    if (workspace > 0) node.properties.emplace_back(Label::of("Workspace"), ByteCount{workspace});
    if (const auto kernel = compiled.kernels.find(op.id()); kernel != compiled.kernels.end()) {
        if (!kernel->second.name.empty()) node.properties.emplace_back(Label::of("Kernel"), kernel->second.name);
        if (kernel->second.blocks > 0)
            node.properties.emplace_back(Label::of("Parallel blocks"), kernel->second.blocks);
    }
}

void Annotator::describe(Value& value, const pb::Desc& desc, const Type& type, AttributeReader& attributes) {
    const auto text = [&](std::string_view name) { return attributes.text(desc.attr(), name); };
    const Str layout = text("origin_format");
    const auto& sizes = attributes.find(desc.attr(), "origin_shape").value().list().i();
    Attributes& properties = value.properties;
    const bool hasLayout = !layout.empty() && !layout.ends_with("RESERVED");
    if ((hasLayout && layout != desc.layout()) || (!sizes.empty() && !hasSizes(type, sizes))) {
        value.setFacts({.originalShape = {sizes.begin(), sizes.end()},
                        .originalLayout = hasLayout ? layout : Str(),
                        .original = originalTensor});
    }
    if (const Str dtype = descriptorTypeNamed(text("origin_data_type")); !dtype.empty() && dtype != type.dtype.name)
        properties.emplace_back(Label::of("Original type"), dtype);
    if (const Str name = text("_datadump_origin_name"); !name.empty())
        properties.emplace_back(Label::of("Original name"), name);
    addStorage(properties, desc);
}

void Annotator::addStorage(Attributes& properties, const pb::Desc& desc) {
    if (!desc.name().empty()) properties.emplace_back(Label::of("Name"), m_builder.intern(desc.name()));
    if (desc.size() > 0) properties.emplace_back(Label::of("Size"), ByteCount{static_cast<std::uint64_t>(desc.size())});
    if (!desc.device_type().empty()) properties.emplace_back(Label::of("Device"), m_builder.intern(desc.device_type()));
    if (desc.cmps_size() != 0) properties.emplace_back(Str("cmps_size"), desc.cmps_size());
    if (!desc.cmps_tab().empty()) properties.emplace_back(Str("cmps_tab"), OpaqueBytes(Bytes::owning(desc.cmps_tab())));
    if (desc.cmps_tab_offset() != 0) properties.emplace_back(Str("cmps_tab_offset"), desc.cmps_tab_offset());
}

} // namespace netlens::om
