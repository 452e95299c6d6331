#pragma once

#include "tflite_generated.h"

#include <string>
#include <vector>

namespace netlens::tflite {

/// Writes a .tflite file, for what the converter's files do not show.
struct Writer {
    template <typename T>
    using Tables = std::vector<flatbuffers::Offset<T>>;
    using Ints = std::vector<std::int32_t>;

    static constexpr std::uint8_t kFloat32 = 0;
    static constexpr std::uint8_t kInt8 = 9;

    std::uint32_t buffer(const std::string& content) {
        const std::vector<std::uint8_t> bytes(content.begin(), content.end());
        buffers.push_back(fb::CreateBufferDirect(out, &bytes));
        return buffers.size() - 1;
    }

    std::int32_t tensor(const char* name, const Ints& shape, std::uint8_t type = kFloat32, std::uint32_t data = 0,
                        flatbuffers::Offset<fb::Quantization> quantization = 0,
                        flatbuffers::Offset<fb::Sparsity> sparsity = 0) {
        tensors.push_back(fb::CreateTensorDirect(out, &shape, type, data, name, quantization, false, sparsity));
        return static_cast<std::int32_t>(tensors.size() - 1);
    }

    /// `options` are the first fields of the options' table.
    void op(std::int32_t code, const Ints& inputs, const Ints& outputs, std::uint8_t kind = 0,
            const Ints& options = {}) {
        const auto start = out.StartTable();
        for (std::size_t id = 0; id < options.size(); ++id)
            out.AddElement(flatbuffers::FieldIndexToOffset(id), options[id]);
        const flatbuffers::Offset<fb::AnyTable> table(out.EndTable(start));
        operators.push_back(fb::CreateOperatorDirect(out, codes.size(), &inputs, &outputs, kind, table));
        codes.push_back(fb::CreateOperatorCode(out, 0, 0, 1, code));
    }

    /// Of one subgraph, from the first tensor to the last.
    std::string finish() {
        const Ints inputs{0};
        const Ints outputs{static_cast<std::int32_t>(tensors.size() - 1)};
        const Tables<fb::Subgraph> graphs{fb::CreateSubgraphDirect(out, &tensors, &inputs, &outputs, &operators)};
        fb::FinishModelBuffer(out, fb::CreateModelDirect(out, 3, &codes, &graphs, nullptr, &buffers));
        return {reinterpret_cast<const char*>(out.GetBufferPointer()), out.GetSize()};
    }

    flatbuffers::FlatBufferBuilder out;
    Tables<fb::Buffer> buffers{fb::CreateBuffer(out)};
    Tables<fb::Tensor> tensors;
    Tables<fb::Operator> operators;
    Tables<fb::OperatorCode> codes;
};

} // namespace netlens::tflite
