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

    /// Its `size` bytes are the first of the file "weights.bin".
    std::int32_t externalTensor(const char* name, const Ints& shape, std::uint64_t size, const char* packing) {
        const auto id = static_cast<std::uint32_t>(externals.size() + 1);
        externals.push_back(fb::CreateExternalBufferDirect(out, id, 0, 0, size, packing));
        tensors.push_back(
            fb::CreateTensorDirect(out, &shape, kFloat32, 0, name, 0, false, 0, nullptr, false, nullptr, id));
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

    /// Gives the file. It has one subgraph, whose input is the first tensor and whose output is the last.
    std::string finish() {
        const Ints inputs{0};
        const Ints outputs{static_cast<std::int32_t>(tensors.size() - 1)};
        const Tables<fb::Subgraph> graphs{fb::CreateSubgraphDirect(out, &tensors, &inputs, &outputs, &operators)};
        const Tables<fb::ExternalFile> files{fb::CreateExternalFileDirect(out, "weights.bin")};
        fb::FinishModelBuffer(out, fb::CreateModelDirect(out, 3, &codes, &graphs, nullptr, &buffers, nullptr, nullptr,
                                                         nullptr, &files, &externals));
        return {reinterpret_cast<const char*>(out.GetBufferPointer()), out.GetSize()};
    }

    flatbuffers::FlatBufferBuilder out;
    Tables<fb::Buffer> buffers{fb::CreateBuffer(out)};
    Tables<fb::ExternalBuffer> externals;
    Tables<fb::Tensor> tensors;
    Tables<fb::Operator> operators;
    Tables<fb::OperatorCode> codes;
};

} // namespace netlens::tflite
