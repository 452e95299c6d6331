#pragma once

#include "formats/tflite/file.h"

#include <array>

namespace netlens::tflite {

/// Turns the file's tensors into values, and those that hold data into stored tensors too, each once.
class TensorReader {
public:
    TensorReader(const File& file, LoadContext& context, ModelBuilder& builder)
        : m_file(file), m_context(context), m_builder(builder) {}

    /// The stored tensor for this tensor of a subgraph, which is added at the first call; `kNone` if it is not a
    /// constant.
    TensorId constant(const fb::Subgraph& graph, std::int64_t index);
    /// A new value, with the tensor's type and quantization. The first size of a model's input is named, if it is open.
    ValueId addValue(const fb::Tensor& stored, Str name, bool isModelInput);

private:
    [[nodiscard]] DType dtypeOf(const fb::Tensor& stored);
    void addQuantization(TensorId id, const fb::Quantization& stored, const fb::Subgraph& graph);
    void addBlockQuantization(TensorId id, const fb::BlockDetails& stored, const fb::Subgraph& graph);

    const File& m_file;
    LoadContext& m_context;
    ModelBuilder& m_builder;
    std::unordered_map<const fb::Tensor*, TensorId> m_constants;
    std::array<DType, 256> m_dtypes;
    bool m_isReadingScales = false;
};

/// The stored name, or one made of the index.
[[nodiscard]] std::string nameOfTensor(const fb::Tensor& stored, std::int64_t index);

} // namespace netlens::tflite
