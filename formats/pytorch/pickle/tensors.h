#pragma once

#include "core/model/builder.h"
#include "formats/pytorch/pickle/numpy.h"
#include "formats/pytorch/pickle/storage.h"

#include <array>
#include <unordered_map>

namespace netlens::pickle {

/// Turns the tensors of one pickle into the model's: dense, quantized, sparse and meta tensors, parameters, bare
/// storages and numeric numpy arrays. It reads none of their elements.
class TensorReader {
public:
    TensorReader(Storages storages, ModelBuilder& builder, const Progress& progress)
        : m_storages(std::move(storages)), m_builder(builder), m_progress(progress) {}

    [[nodiscard]] ModelBuilder& builder() const { return m_builder; }

    [[nodiscard]] bool isTensor(Value value) const;
    /// Adds a new tensor, even if this value was added before. Returns `kNone` if the value is no tensor, and also,
    /// with a warning, if its description is damaged. A tensor whose bytes are not in the file is added with a warning.
    TensorId add(Value value, std::string_view name, Tensor::Role role);
    /// The first tensor that was added for this value, or `kNone`.
    [[nodiscard]] TensorId find(Value value) const;

    /// For a tensor subclass that only wraps others, as a torchao weight does, the dictionary that holds those; its own
    /// bytes are missing. None for any other value.
    [[nodiscard]] static Value wrappedState(Value value);
    /// A tensor's subclass, the attributes that were set on the tensor, and those set on the `nn.Parameter` around it.
    /// Each is None if there is none.
    [[nodiscard]] static std::array<Value, 3> extrasOf(Value value);
    /// Whether it was saved as an `nn.Parameter`.
    [[nodiscard]] static bool isParameter(Value value);

private:
    struct Call;
    [[nodiscard]] static Call unwrap(Value value);
    [[nodiscard]] static Value localShardOf(const Call& call);

    std::optional<Tensor> read(Value value, Str name);
    std::optional<Tensor> readDense(const Call& call, Str name);
    std::optional<Tensor> readSparse(const Call& call, Str name);
    std::optional<Tensor> readStorage(Value storage);
    std::optional<Tensor> readEmbeddedStorage(Value bytes);
    Quantization readQuantization(Value scheme, Str name);
    TensorId addPart(Value value, Str owner, std::string_view part);
    DType dtypeOfGlobal(Value dtype);

    Storages m_storages;
    ModelBuilder& m_builder;
    const Progress& m_progress;
    std::unordered_map<const void*, TensorId> m_added;
    std::unordered_map<const void*, std::optional<Tensor>> m_embedded;
    StringCopies m_stringCopies;
    bool m_inPart = false; ///< while a part of a tensor is read, which may not have parts of its own
};

} // namespace netlens::pickle
