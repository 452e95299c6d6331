#pragma once

#include "core/io/load_context.h"
#include "formats/om/attributes.h"
#include "formats/om/compiled.h"

namespace netlens::om {

/// Finds the constants of one graph, wherever their bytes are kept. One that cannot be read costs a warning.
class WeightReader {
public:
    WeightReader(const Compiled& compiled, AttributeReader& attributes, LoadContext& context, ModelBuilder& builder)
        : m_compiled(compiled), m_attributes(attributes), m_context(context), m_builder(builder) {}

    /// What describes a constant: the descriptor of its tensor, since that of its output may be stale.
    [[nodiscard]] const pb::Desc& descriptorOf(const pb::Op& op) const;

    /// The tensor of a `Const`, `Constant` or `FileConstant`.
    TensorId read(const pb::Op& op);

    /// The scales with which a HiAI operator reads its filter of single bytes; `kNone` if it has none.
    TensorId readFilterScales(const pb::Op& op);

private:
    Bytes externalData(const pb::Op& op);
    Bytes partitionData(const pb::Desc& desc);
    void attach(Bytes data, Tensor& tensor);

    const Compiled& m_compiled;
    AttributeReader& m_attributes;
    LoadContext& m_context;
    ModelBuilder& m_builder;
};

/// Makes `scales` the quantization of an int8 `filter`, if there is one scale in all or one for each output channel.
void applyFilterScales(TensorId scales, TensorId filter, ModelBuilder& builder);

} // namespace netlens::om
