#include "formats/executorch/method/stored_tensors.h"

#include "formats/executorch/tensors.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace netlens::executorch {
namespace {

/// `order` is not row-major.
Str nameOfOrder(const flatbuffers::Vector<std::uint8_t>& order, ModelBuilder& builder) {
    const std::string text = fmt::format("dim_order({})", fmt::join(order.data(), order.data() + order.size(), ","));
    if (text == "dim_order(0,2,3,1)") return "channels_last";
    if (text == "dim_order(0,2,3,4,1)") return "channels_last_3d";
    return builder.intern(text);
}

} // namespace

TensorId StoredTensors::find(const pte::Tensor& table) {
    Tensor tensor = describeTensor(table);
    const bool isMutable = table.allocation() != nullptr;
    std::string name(charged(storedName(table)));
    const bool named = !name.empty();
    if (!named) name = fmt::format("{}_{}", isMutable ? "buffer" : "constant", table.data_index());

    const auto [entry, added] =
        m_byDescription.try_emplace(fmt::format("{}:{}:{}:{}:{}", table.data_index(), table.scalar_type(),
                                                fmt::join(tensor.shape, ","), fmt::join(tensor.strides, ","), name));
    if (!added) return entry->second;

    // Equal bytes are stored once, even for tensors of different shapes.
    if (!named) {
        const int earlier = m_usesOfName[name]++;
        if (earlier > 0) name += fmt::format("_{}", earlier);
    }
    tensor.name = m_reading.builder.intern(name);
    tensor.data = m_reading.file.dataOf(table, tensor.byteCount());
    if (isMutable && !table.requires_grad()) tensor.role = Tensor::Role::Buffer;
    return entry->second = m_reading.builder.addTensor(std::move(tensor));
}

Type typeOfTensor(const pte::Tensor& table, Reading& reading) {
    ModelBuilder& builder = reading.builder;
    const Tensor tensor = describeTensor(table);
    Shape shape = shapeOf(tensor.shape);
    if (table.dynamism() == pte::Dynamism::Unbounded) shape = Shape(shape.size());
    if (table.dynamism() == pte::Dynamism::Bounded) shape = reading.boundedShape(std::move(shape));
    return {.dtype = tensor.dtype,
            .shape = std::move(shape),
            .layout = tensor.strides.empty() ? Str() : nameOfOrder(*table.dim_order(), builder)};
}

} // namespace netlens::executorch
