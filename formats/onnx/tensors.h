#pragma once

#include "core/io/load_context.h"
#include "core/model/builder.h"
#include "formats/common/protobuf/binary_reader.h"
#include "formats/onnx/parts/origins.h"

namespace netlens::onnx {

/// Adds stored tensors without reading their elements, each once however often its function is called. One whose
/// elements cannot be found costs a warning.
class TensorReader {
public:
    TensorReader(const protobuf::BinaryReader& source, LoadContext& context, ModelBuilder& builder, Origins& origins)
        : m_source(source), m_context(context), m_builder(builder), m_origins(origins) {}

    TensorId read(const pb::Tensor& stored, std::string_view name);
    TensorId read(const pb::SparseTensor& stored, std::string_view name);
    /// What a `Constant` with this attribute makes; `kNone` if that is not a tensor of numbers.
    TensorId readConstant(const pb::Attribute& value, std::string_view name);

private:
    Tensor describe(const pb::Tensor& stored, std::string_view name);
    [[nodiscard]] bool isExternal(const pb::Tensor& stored, const Tensor& tensor) const;
    [[nodiscard]] Bytes embeddedData(const pb::Tensor& stored, const Tensor& tensor) const;
    Bytes externalData(const pb::Tensor& stored, const Tensor& tensor);

    const protobuf::BinaryReader& m_source;
    LoadContext& m_context;
    ModelBuilder& m_builder;
    Origins& m_origins;
    std::unordered_map<const void*, TensorId> m_known;
};

} // namespace netlens::onnx
