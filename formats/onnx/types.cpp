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

std::string typeText(const pb::Type& stored, ModelBuilder& builder) {
    if (stored.has_sequence_type())
        return fmt::format("sequence<{}>", typeText(stored.sequence_type().elem_type(), builder));
    if (stored.has_optional_type())
        return fmt::format("optional<{}>", typeText(stored.optional_type().elem_type(), builder));
    if (stored.has_map_type()) {
        return fmt::format("map<{}, {}>", std::string_view(dtypeNumbered(stored.map_type().key_type()).name),
                           typeText(stored.map_type().value_type(), builder));
    }
    return describeType(typeOf(stored, builder));
}

} // namespace

Type typeOf(const pb::Type& stored, ModelBuilder& builder) {
    if (stored.has_sequence_type() || stored.has_optional_type() || stored.has_map_type())
        return {.other = builder.intern(typeText(stored, builder))};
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
