#include "formats/pytorch/pickle/tensors.h"

#include "formats/pytorch/pickle/signs.h"

#include <algorithm>
#include <array>
#include <bit>

namespace netlens::pickle {

/// Which of the functions `torch._utils._rebuild_*` makes a tensor. `Typed` is a dense one with a dtype argument.
enum class Rebuild : std::uint8_t { Unknown, Dense, Typed, Quantized, Sparse, Meta, Subclass };

namespace {

Rebuild rebuildOf(std::string_view function) {
    constexpr std::string_view kPrefix = "torch._utils._rebuild_";
    if (!function.starts_with(kPrefix)) return Rebuild::Unknown;
    function.remove_prefix(kPrefix.size());
    if (function == "tensor_v2" || function == "tensor") return Rebuild::Dense;
    if (function == "tensor_v3") return Rebuild::Typed;
    if (function == "qtensor") return Rebuild::Quantized;
    if (function == "sparse_tensor" || function == "sparse_csr_tensor") return Rebuild::Sparse;
    if (function == "meta_tensor_no_storage") return Rebuild::Meta;
    return function == "wrapper_subclass" ? Rebuild::Subclass : Rebuild::Unknown;
}

bool wrapsFirstArgument(std::string_view function) {
    return function.starts_with("torch._utils._rebuild_parameter") ||
           function.starts_with("torch._utils._rebuild_device_tensor_from_") ||
           function == "torch._utils._rebuild_xla_tensor" || function == "torch.nn.parameter.Parameter" ||
           function == "torch.autograd.variable.Variable";
}

bool isStorage(Value value) {
    return value.className() == "torch.storage._load_from_bytes" ||
           (value.kind() == Kind::Persistent && value.arguments()[0].text() == "storage");
}

std::optional<SparseParts::Layout> sparseLayoutOf(Value layout) {
    using enum SparseParts::Layout;
    const std::string_view name = layout.kind() == Kind::Global ? layout.text() : layout.arguments()[0].text();
    if (name == "torch.sparse_coo") return Coo;
    if (name == "torch.sparse_csr") return Csr;
    if (name == "torch.sparse_csc") return Csc;
    if (name == "torch.sparse_bsr") return Bsr;
    if (name == "torch.sparse_bsc") return Bsc;
    return std::nullopt;
}

/// A whole storage as a vector. `id` is ("storage", class, key, device, element count), and in old files also has a
/// view: None or (key, offset, element count).
Tensor storageTensor(Value id, Bytes bytes) {
    const DType dtype = dtypeOfClass(id[1].text());
    std::int64_t count = id[4].integer().value_or(0);
    if (const Value view = id[5]; !view.isNone()) {
        count = view[2].integer().value_or(0);
        bytes = elementRange(bytes, dtype, view[1].integer().value_or(0), count);
    }
    return {.dtype = dtype, .shape = {std::max<std::int64_t>(count, 0)}, .data = std::move(bytes)};
}

/// The dictionary of an object's attributes. A class with `__slots__` saves it as (None, dictionary).
Value entriesOfState(Value state) {
    return state.kind() == Kind::Tuple && state[0].isNone() ? state[1] : state;
}

} // namespace

/// The call that rebuilds a tensor, once the `nn.Parameter` and subclass around it are taken off.
struct TensorReader::Call {
    Value value;
    Rebuild rebuild = Rebuild::Unknown;
    Value arguments;
    Value subclass;
    Value attributes;
};

TensorReader::Call TensorReader::unwrap(Value value) {
    constexpr int kMostWrappers = 8;
    for (int depth = 0; depth < kMostWrappers && wrapsFirstArgument(value.className()); ++depth) {
        // Before version 0.4 the content came as the state.
        value = value.arguments()[0].isNone() ? value.state()[0] : value.arguments()[0];
    }
    const std::string_view function = value.className();
    const Value arguments = value.arguments();
    if (function.starts_with("torch._tensor._rebuild_from_type") || function == "torch.tensor._rebuild_from_type") {
        return {value, rebuildOf(arguments[0].text()), arguments[2], arguments[1], arguments[3]};
    }
    if (function.ends_with("Tensor") && dtypeOfClass(function).bits > 0) return {value, Rebuild::Dense, value.state()};
    return {value, rebuildOf(function), arguments};
}

/// A DTensor is the part of a tensor that one process holds, with a description of the whole.
Value TensorReader::localShardOf(const Call& call) {
    return call.subclass.text().ends_with(".DTensor") ? entriesOfState(call.attributes).find("_local_tensor") : Value();
}

bool TensorReader::isTensor(Value value) const {
    if (value.kind() != Kind::Object && value.kind() != Kind::Persistent) return false;
    const Call call = unwrap(value);
    return call.rebuild != Rebuild::Unknown || isStorage(call.value) || isNumericArray(call.value) ||
           (call.value.kind() == Kind::Persistent && m_storages.described.contains(storageKey(call.arguments)));
}

Value TensorReader::wrappedState(Value value) {
    const Call call = unwrap(value);
    return call.rebuild == Rebuild::Subclass && localShardOf(call).isNone() ? entriesOfState(call.attributes) : Value();
}

std::array<Value, 3> TensorReader::extrasOf(Value value) {
    const Call call = unwrap(value);
    const Value own =
        value.className() == "torch._utils._rebuild_parameter_with_state" ? value.arguments()[3] : Value();
    return {call.subclass.text() == "torch.Tensor" ? Value() : call.subclass, call.attributes, own};
}

bool TensorReader::isParameter(Value value) {
    return value.className().starts_with("torch._utils._rebuild_parameter") ||
           value.className() == "torch.nn.parameter.Parameter";
}

TensorId TensorReader::find(Value value) const {
    const auto found = m_added.find(value.identity());
    return found != m_added.end() ? found->second : kNone;
}

TensorId TensorReader::add(Value value, std::string_view name, Tensor::Role role) {
    if (!isTensor(value)) return kNone;
    const Str stable = m_builder.intern(name);
    std::optional<Tensor> tensor;
    try {
        tensor = read(value, stable);
    } catch (const TooManyDimensions&) {
        m_builder.warn(tooManyDimensions(name));
        return kNone;
    }
    if (!tensor) {
        m_builder.warn(Text::tr("The description of tensor {} is damaged, so it is not shown.", name));
        return kNone;
    }
    tensor->name = stable;
    tensor->role = role;
    const TensorId id = m_builder.addTensor(std::move(*tensor));
    m_added.try_emplace(value.identity(), id);
    return id;
}

std::optional<Tensor> TensorReader::read(Value value, Str name) {
    const Call call = unwrap(value);
    const Value local = localShardOf(call);
    const Call localCall = unwrap(local);
    std::optional<Tensor> tensor;
    if (localCall.rebuild != Rebuild::Unknown && localShardOf(localCall).isNone()) {
        tensor = read(local, name);
        if (const auto whole = extentsOf(call.arguments[2]); tensor && whole && *whole != tensor->shape)
            tensor->attributes.push_back({Label::of("Part of"), integerList(*whole)});
        if (tensor) m_added.try_emplace(local.identity(), static_cast<TensorId>(m_builder.model().tensors.size()));
    } else if (call.rebuild == Rebuild::Meta || call.rebuild == Rebuild::Subclass) {
        // The arguments are (dtype, shape, ...), and for a subclass its class comes before them.
        const std::size_t first = call.rebuild == Rebuild::Meta ? 0 : 1;
        auto shape = extentsOf(call.arguments[first + 1]);
        if (!shape) return std::nullopt;
        tensor = Tensor{.dtype = dtypeOfGlobal(call.arguments[first]), .shape = std::move(*shape)};
        if (call.rebuild == Rebuild::Meta) tensor->properties.push_back({Label::of("Device"), Str("meta")});
    } else if (call.rebuild == Rebuild::Sparse) {
        tensor = readSparse(call, name);
    } else {
        tensor = call.rebuild != Rebuild::Unknown ? readDense(call, name)
                 : isNumericArray(call.value)     ? tensorOfArray(call.value, m_stringCopies)
                                                  : readStorage(call.value);
        if (tensor && tensor->data.missing() && tensor->elementCount() > 0) {
            m_builder.warn(Text::tr("The data of tensor {} is not in the file.", std::string_view(name)));
        }
    }
    if (tensor && call.subclass.kind() == Kind::Global && call.subclass.text() != "torch.Tensor") {
        tensor->properties.push_back({Label::of("Class"), m_builder.intern(call.subclass.text())});
    }
    return tensor;
}

std::optional<Tensor> TensorReader::readDense(const Call& call, Str name) {
    // The arguments are (storage, offset, shape, strides, requires_grad, hooks, metadata). A typed tensor has its dtype
    // before the metadata, and a quantized one its scheme after the strides.
    std::optional<Tensor> tensor = readStorage(call.arguments[0]);
    const std::int64_t offset = call.arguments[1].integer().value_or(-1);
    auto shape = extentsOf(call.arguments[2]);
    auto strides = extentsOf(call.arguments[3]);
    if (!tensor || offset < 0 || !shape || !strides || shape->size() != strides->size()) return std::nullopt;
    tensor->offset = offset;
    tensor->shape = std::move(*shape);
    tensor->strides = std::move(*strides);
    if (call.rebuild == Rebuild::Typed) tensor->dtype = dtypeOfGlobal(call.arguments[6]);
    if (call.rebuild == Rebuild::Quantized) tensor->quantization = readQuantization(call.arguments[4], name);
    applyLazySigns(call.arguments[call.rebuild == Rebuild::Typed ? 7 : 6], *tensor);
    return tensor;
}

std::optional<Tensor> TensorReader::readSparse(const Call& call, Str name) {
    const auto layout = sparseLayoutOf(call.arguments[0]);
    // The parts are (indices, values, shape). Every layout but COO has its compressed indices before them.
    const Value parts = call.arguments[1];
    const std::size_t indices = layout == SparseParts::Layout::Coo ? 0 : 1;
    auto shape = extentsOf(parts[indices + 2]);
    if (!layout || !shape) return std::nullopt;
    const SparseParts sparse{*layout, addPart(parts[indices + 1], name, "values"),
                             addPart(parts[indices], name, "indices"),
                             indices == 0 ? kNone : addPart(parts[0], name, "compressed_indices")};
    if (sparse.values == kNone || sparse.indices == kNone || (indices > 0 && sparse.compressed == kNone)) return {};
    return Tensor{.dtype = m_builder.tensor(sparse.values).dtype, .shape = std::move(*shape), .sparse = sparse};
}

std::optional<Tensor> TensorReader::readStorage(Value storage) {
    const Value id = storage.arguments();
    if (!isStorage(storage)) {
        const auto found = m_storages.described.find(storageKey(id));
        return found != m_storages.described.end() ? std::optional(found->second) : std::nullopt;
    }
    if (storage.kind() == Kind::Object) {
        const auto [entry, added] = m_embedded.try_emplace(storage.identity());
        if (added) entry->second = readEmbeddedStorage(id[0]);
        return entry->second;
    }
    Tensor tensor = storageTensor(id, m_storages.find ? m_storages.find(storageKey(id[2])) : Bytes());
    tensor.bigEndian = m_storages.bigEndian;
    if (const std::string_view device = id[3].text(); !device.empty() && device != "cpu") {
        tensor.properties.push_back({Label::of("Device"), m_builder.intern(device.substr(0, 64))});
    }
    return tensor;
}

/// Python's own pickle module, used without `torch.save`, writes each storage as a whole file of the old form.
std::optional<Tensor> TensorReader::readEmbeddedStorage(Value bytes) {
    if (bytes.bytes().missing()) return Tensor();
    try {
        const Stream stream = readStream(bytes.bytes(), m_progress);
        const Value id = stream.content.root().arguments();
        return storageTensor(id, stream.storages.find(storageKey(id[2])));
    } catch (const Error&) {
        return std::nullopt;
    }
}

Quantization TensorReader::readQuantization(Value scheme, Str name) {
    // It is (scheme, scale, zero point) for the whole tensor, or (scheme, scales, zero points, axis) for each channel.
    if (scheme.items().size() < 4) return {scheme[1].real().value_or(1), scheme[2].integer().value_or(0)};
    return {.scales = addPart(scheme[1], name, "scales"),
            .zeroPoints = addPart(scheme[2], name, "zero_points"),
            .axis = static_cast<std::int32_t>(scheme[3].integer().value_or(0))};
}

TensorId TensorReader::addPart(Value value, Str owner, std::string_view part) {
    if (m_inPart) return kNone;
    const std::string name = fmt::format("{}.{}", std::string_view(owner), part);
    if (value.kind() == Kind::List) {
        // Version 1.3 wrote scales and zero points as lists of numbers.
        if (const TensorId known = find(value); known != kNone) return known;
        std::string bytes;
        for (const Value item : value.items()) {
            const auto number = std::bit_cast<std::array<char, sizeof(double)>>(item.real().value_or(0));
            bytes.append(number.data(), number.size());
        }
        const TensorId id = m_builder.addTensor({.name = m_builder.intern(name),
                                                 .dtype = dtypeNamed("float64"),
                                                 .shape = {std::ssize(value.items())},
                                                 .data = Bytes::owning(std::move(bytes)),
                                                 .role = Tensor::Role::Part});
        m_added[value.identity()] = id;
        return id;
    }
    m_inPart = true;
    const TensorId id = add(value, name, Tensor::Role::Part);
    m_inPart = false;
    return id;
}

DType TensorReader::dtypeOfGlobal(Value dtype) {
    const std::string_view name = dtype.text().substr(0, 64);
    return dtypeNamed(m_builder.intern(name.substr(name.rfind('.') + 1)));
}

} // namespace netlens::pickle
