#include "formats/onnx/attributes.h"

#include "core/model/describe.h"
#include "formats/common/protobuf/fields.h"
#include "formats/onnx/types.h"

namespace netlens::onnx {
namespace {

std::string_view nameOf(const pb::Tensor& tensor) {
    return tensor.name();
}

std::string_view nameOf(const pb::SparseTensor& tensor) {
    return tensor.values().name();
}

} // namespace

// The oldest files have no `type`, so the field that is filled decides. But writers that use proto3 leave out a zero or
// an empty string, so for a single number or string `type` decides, if there is one.
Datum readAttribute(const pb::Attribute& attribute, std::string_view tensorName, TensorReader& tensors,
                    ModelBuilder& builder) {
    const auto tensor = [&](const auto& stored) {
        return TensorRef{tensors.read(stored, nameOf(stored).empty() ? tensorName : nameOf(stored))};
    };
    const auto type = [&](const pb::Type& stored) { return builder.intern(describeType(typeOf(stored, builder))); };
    const pb::Attribute::Kind kind = attribute.type();
    if (!attribute.ints().empty()) return protobuf::numberList(attribute.ints());
    if (!attribute.floats().empty()) return protobuf::numberList(attribute.floats());
    if (!attribute.strings().empty()) return protobuf::stringList(attribute.strings(), builder);
    if (!attribute.tensors().empty()) return protobuf::listOf(attribute.tensors(), tensor);
    if (!attribute.sparse_tensors().empty()) return protobuf::listOf(attribute.sparse_tensors(), tensor);
    if (!attribute.type_protos().empty()) return protobuf::listOf(attribute.type_protos(), type);
    if (attribute.has_t()) return tensor(attribute.t());
    if (attribute.has_sparse_tensor()) return tensor(attribute.sparse_tensor());
    if (attribute.has_tp()) return type(attribute.tp());
    const bool untyped = kind == pb::Attribute::UNDEFINED;
    if (untyped ? attribute.has_i() : kind == pb::Attribute::INT) return attribute.i();
    if (untyped ? attribute.has_f() : kind == pb::Attribute::FLOAT) return attribute.f();
    if (untyped ? attribute.has_s() : kind == pb::Attribute::STRING) return builder.intern(attribute.s());
    return DatumList();
}

} // namespace netlens::onnx
