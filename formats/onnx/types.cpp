#include "formats/onnx/types.h"

#include "core/base/text.h"
#include "core/model/describe.h"
#include "formats/common/protobuf/fields.h"
#include "formats/onnx/dtypes.h"

namespace netlens::onnx {
namespace {

Type arrayType(const pb::Type::Array& array, ModelBuilder& builder) {
    Type type{dtypeNumbered(array.elem_type())};
    if (!array.has_shape()) return type;
    Shape& shape = type.shape.emplace();
    for (const pb::Type::Dimension& dim : array.shape().dim()) {
        shape.push_back(dim.has_dim_value() ? Dim{std::max<std::int64_t>(dim.dim_value(), -1)}
                                            : Dim{-1, builder.intern(dim.dim_param())});
    }
    return type;
}

Type containerType(Type::Container container, std::string_view name, const pb::Type& stored, ModelBuilder& builder) {
    Type content = typeOf(stored, builder);
    const Str text = builder.intern(fmt::format("{}<{}>", name, describeType(content)));
    return {.other = text, .container = container, .content = {std::move(content)}};
}

} // namespace

Type typeOf(const pb::Type& stored, ModelBuilder& builder) {
    if (stored.has_map_type()) {
        const std::string_view keys = dtypeNumbered(stored.map_type().key_type()).name;
        const Type values = typeOf(stored.map_type().value_type(), builder);
        return {.other = builder.intern(fmt::format("map<{}, {}>", keys, describeType(values)))};
    }
    if (stored.has_sequence_type())
        return containerType(Type::Container::Sequence, "sequence", stored.sequence_type().elem_type(), builder);
    if (stored.has_optional_type())
        return containerType(Type::Container::Optional, "optional", stored.optional_type().elem_type(), builder);
    if (!stored.has_sparse_tensor_type()) return arrayType(stored.tensor_type(), builder);
    Type type = arrayType(stored.sparse_tensor_type(), builder);
    type.layout = "sparse";
    return type;
}

void addNotes(Attributes& properties, std::string_view description,
              const google::protobuf::RepeatedPtrField<pb::Pair>& metadata, ModelBuilder& builder) {
    if (!description.empty()) protobuf::addText(properties, Label::of("Description"), description, builder);
    for (const pb::Pair& pair : metadata) protobuf::addText(properties, pair.key(), pair.value(), builder);
}

} // namespace netlens::onnx
