#include "formats/tensorflow/nodes.h"

#include "core/base/words.h"
#include "formats/common/layers/text.h"
#include "formats/common/protobuf/fields.h"

namespace netlens::tensorflow {
namespace {

class ContentReader {
public:
    ContentReader(Str nodeName, const protobuf::BinaryReader& source, ModelBuilder& builder)
        : m_nodeName(nodeName), m_source(source), m_builder(builder) {}

    [[nodiscard]] Datum read(const pb::Content& content) const {
        switch (content.kind_case()) {
        case pb::Content::kList: return read(content.list());
        case pb::Content::kS: return m_builder.intern(content.s());
        case pb::Content::kI: return std::int64_t{content.i()};
        case pb::Content::kF: return content.f();
        case pb::Content::kB: return content.b();
        case pb::Content::kType: return dtypeOf(content.type()).name;
        case pb::Content::kShape: return read(content.shape());
        case pb::Content::kTensor: return read(content.tensor());
        case pb::Content::kPlaceholder: return m_builder.intern("$" + content.placeholder());
        case pb::Content::kFunc: return m_builder.intern(content.func().name());
        default: return {};
        }
    }

private:
    [[nodiscard]] Datum read(const pb::Content::List& list) const {
        const auto each = [this](const auto& item) { return this->read(item); };
        if (!list.s().empty()) return protobuf::stringList(list.s(), m_builder);
        if (!list.f().empty()) return protobuf::numberList(list.f());
        if (!list.b().empty()) return protobuf::numberList(list.b());
        if (!list.type().empty()) return protobuf::listOf(list.type(), [](int type) { return dtypeOf(type).name; });
        if (!list.shape().empty()) return protobuf::listOf(list.shape(), each);
        if (!list.tensor().empty()) return protobuf::listOf(list.tensor(), each);
        return integerList(list.i());
    }

    [[nodiscard]] static Datum read(const pb::Shape& shape) {
        if (shape.unknown_rank()) return {};
        return protobuf::listOf(shape.dim(), [](const pb::Shape::Dim& dim) { return std::int64_t{dim.size()}; });
    }

    [[nodiscard]] Datum read(const pb::Tensor& tensor) const {
        return TensorRef{readTensor(m_nodeName, tensor, m_source, m_builder)};
    }

    Str m_nodeName;
    const protobuf::BinaryReader& m_source;
    ModelBuilder& m_builder;
};

/// The types of all results, for the operators that list them.
const google::protobuf::RepeatedField<int>& listedTypes(const pb::Node& node) {
    const bool givesItsInputs = node.op() == "IdentityN" || node.op().ends_with("While");
    return attributeOf(node, givesItsInputs ? "T" : "Tout").list().type();
}

int typeOfFirstOutput(const pb::Node& node, bool keepsType) {
    for (const std::string_view key : {"DstT", "out_type", "output_type", "dtype", "Tparams"}) {
        if (const int type = attributeOf(node, key).type(); type != pb::DT_INVALID) return type;
    }
    // A SavedModel leaves out the attributes that have their defaults.
    if (node.op() == "Shape") return pb::DT_INT32;
    if (node.op().starts_with("ArgM")) return pb::DT_INT64;
    return keepsType ? attributeOf(node, "T").type() : pb::DT_INVALID;
}

} // namespace

Reference::Reference(std::string_view text) : isControl(text.starts_with('^')) {
    text.remove_prefix(isControl ? 1 : 0);
    node = takeUntil(text, ':');
    if (text.empty()) return;
    if (!layers::integerIn(text)) port = takeUntil(text, ':');
    index = static_cast<std::size_t>(layers::integerIn(text).value_or(0));
}

std::string_view withoutZeroIndex(std::string_view tensorName) {
    return tensorName.substr(0, tensorName.size() - (tensorName.ends_with(":0") ? 2 : 0));
}

NodesByName nodesByName(const Repeated<pb::Node>& nodes) {
    NodesByName byName(nodes.size());
    for (const pb::Node& node : nodes) byName.emplace(node.name(), &node);
    return byName;
}

const pb::Content& attributeOf(const pb::Node& node, std::string_view key) {
    const auto found = std::ranges::find(node.attr(), key, &pb::Attribute::key);
    return found != node.attr().end() ? found->value() : pb::Content::default_instance();
}

std::size_t leastOutputCount(const pb::Node& node) {
    const std::string& op = node.op();
    if (op == "Split" || op == "SplitV") return attributeOf(node, "num_split").i();
    if (op == "Unpack") return attributeOf(node, "num").i();
    if (attributeOf(node, "Tout").has_list() || !listedTypes(node).empty()) return listedTypes(node).size();
    constexpr std::string_view kWithoutResults =
        "NoOp Assert AssignVariableOp AssignAddVariableOp AssignSubVariableOp ResourceApply* ResourceScatter* Save "
        "SaveV2 SaveSlices MergeV2Checkpoints MakeIterator QueueEnqueue* InitializeTable* LookupTableImport* _Send";
    return matchesAnyWord(kWithoutResults, op) ? 0 : 1;
}

Type outputType(const pb::Node& node, std::size_t index, bool keepsType) {
    const auto position = static_cast<int>(index);
    const auto& shapes = attributeOf(node, "_output_shapes").list().shape();
    if (position >= shapes.size()) return {};
    const auto& types = listedTypes(node);
    const bool isLikeFirst = position == 0 || (keepsType && leastOutputCount(node) > 1);
    const int type = position < types.size() ? types[position] : isLikeFirst ? typeOfFirstOutput(node, keepsType) : 0;
    // The stored shape of a list of tensors is that of a scalar, which says less than inference finds.
    const bool isList =
        type == pb::DT_VARIANT || (node.op().find("TensorList") != std::string::npos && shapes[position].dim().empty());
    return isList ? Type() : Type{dtypeOf(type), shapeOf(shapes[position])};
}

std::vector<std::string_view> readAttributes(const pb::Node& stored, Node& node, const protobuf::BinaryReader& source,
                                             ModelBuilder& builder) {
    const ContentReader reader(node.name, source, builder);
    std::vector<std::string_view> functions;
    for (const pb::Attribute* attribute : sortedByKey(stored.attr())) {
        const std::string& key = attribute->key();
        const pb::Content& content = attribute->value();
        const bool isInternal = matchesAnyWord("_* config config_proto executor_type", key);
        if (key == "_output_shapes") continue;
        if (!isInternal && (content.has_func() || !content.list().func().empty())) {
            std::vector<std::string_view> named;
            const auto add = [&](const pb::NamedFunction& function) {
                named.emplace_back(function.name());
                // A function's own attributes fill the placeholders in its body.
                for (const pb::Attribute* given : sortedByKey(function.attr())) {
                    (given->key().starts_with('_') ? node.internals : node.attributes)
                        .emplace_back(builder.intern(fmt::format("{}.{}", key, given->key())),
                                      reader.read(given->value()));
                }
            };
            if (content.has_func()) add(content.func());
            for (const pb::NamedFunction& function : content.list().func()) add(function);
            // The keys are sorted, so this puts "cond" before "body", and "then_branch" before "else_branch".
            functions.insert(functions.begin(), named.begin(), named.end());
            continue;
        }
        Attribute& added = (isInternal ? node.internals : node.attributes).emplace_back();
        added.name = builder.intern(key);
        added.value = reader.read(content);
        added.isImplied = key.starts_with('T') || key == "N" || key == "Index" || key == "use_cudnn_on_gpu" ||
                          key == "output_shapes" || (content.has_list() && content.list().ByteSizeLong() == 0);
    }
    return functions;
}

} // namespace netlens::tensorflow
