#include "formats/caffe2/tensor_files.h"

#include "formats/caffe2/net/arguments.h"
#include "formats/common/modules/module_tree.h"
#include "formats/common/protobuf/unparsed.h"

namespace netlens::caffe2 {
namespace {

bool hasTextTensor(const Source& source, std::string_view field) {
    return protobuf::hasTextPath(source.head(), {field, "dims"}) ||
           protobuf::hasTextPath(source.head(), {field, "data_type"});
}

bool hasBinaryTensor(const Source& source, std::uint32_t field) {
    using Stored = pb::Tensor;
    const auto hasElementsIn = [&](std::uint32_t elements) {
        return protobuf::hasFieldPath(source, {field, elements});
    };
    const auto elementFields = {Stored::kFloatDataFieldNumber,  Stored::kInt32DataFieldNumber,
                                Stored::kByteDataFieldNumber,   Stored::kStringDataFieldNumber,
                                Stored::kDoubleDataFieldNumber, Stored::kInt64DataFieldNumber,
                                Stored::kRawDataFieldNumber};
    return source.hasAt(0, "\x0A") &&
           (protobuf::hasNumberAt(source, {field, Stored::kDimsFieldNumber}) ||
            protobuf::hasNumberAt(source, {field, Stored::kDataTypeFieldNumber})) &&
           std::ranges::any_of(elementFields, hasElementsIn);
}

bool isBlob(const Source& source) {
    return hasTextTensor(source, "tensor") || (hasBinaryTensor(source, pb::Blob::kTensorFieldNumber) &&
                                               protobuf::hasNameAt(source, {pb::Blob::kTypeFieldNumber}));
}

} // namespace

bool isTensorFile(const Source& source) {
    return isBlob(source) || hasTextTensor(source, "protos") ||
           hasBinaryTensor(source, pb::Tensors::kProtosFieldNumber);
}

void readTensorFile(const Source& source, Progress& progress, ModelBuilder& builder) {
    protobuf::BinaryReader reader(source.bytes(), progress);
    modules::ModuleTree tree(builder);
    if (isBlob(source)) {
        const protobuf::Parsed<pb::Blob> blob;
        protobuf::parseFile(reader, hasTextTensor(source, "tensor"), *blob, builder);
        tree.addTensor(readTensor(blob->tensor(), blob->name(), reader, builder), false);
    } else {
        const protobuf::Parsed<pb::Tensors> list;
        protobuf::parseFile(reader, hasTextTensor(source, "protos"), *list, builder);
        for (int index = 0; index < list->protos_size(); ++index)
            tree.addTensor(readTensor(list->protos(index), std::to_string(index), reader, builder), false);
    }
    std::move(tree).finish();
    builder.setNotice(Text::tr("This file holds only tensors. Open the predict net to see the graph."));
}

} // namespace netlens::caffe2
