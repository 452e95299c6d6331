#include "core/base/error.h"
#include "core/base/limits.h"
#include "formats/etdump/dump.h"
#include "formats/pytorch/operators/names.h"

#include <filesystem>
#include <map>

namespace netlens::etdump {
namespace {

/// Stands for an instruction in the events about what the method returns.
constexpr std::int32_t kProgramOutputs = -1;

/// By instruction, what it logged in order; null for an item that is no tensor.
using Logged = std::map<std::int32_t, std::vector<const fb::Tensor*>>;

Logged loggedIn(const fb::Run& run) {
    Logged logged;
    std::optional<std::int32_t> last;
    bool isRepeat = false;
    for (const fb::Event* event : flat::Items(run.events())) {
        const fb::Logging* logging = event->logging();
        if (logging == nullptr || logging->value() == nullptr || isInsideDelegate(*logging)) continue;
        const fb::Value& value = *logging->value();
        const bool isOutput = value.is_program_output() != nullptr && value.is_program_output()->set();
        const std::int32_t instruction = isOutput ? kProgramOutputs : logging->instruction();
        // An output that is no tensor is not marked as an output, and seems to come from instruction 0.
        if (last == kProgramOutputs && value.tensor() == nullptr && value.list() == nullptr) continue;
        // Only an instruction's first turn is kept. A loop, or a further execution, comes back to it.
        if (instruction != last) isRepeat = logged.contains(instruction);
        last = instruction;
        if (isRepeat) continue;
        std::vector<const fb::Tensor*>& items = logged[instruction];
        if (value.list() == nullptr) {
            items.push_back(value.tensor());
        } else {
            for (const fb::Tensor* item : flat::Items(value.list()->tensors())) items.push_back(item);
        }
    }
    return logged;
}

/// The dump does not name its debug buffer. That of NAME.etdp is NAME.bin or, in a folder with one dump, the only .bin
/// file with "debug" in its name.
Bytes openDebugBuffer(LoadContext& context, ModelBuilder& builder) {
    const std::filesystem::path own(context.fileName());
    std::string name = own.stem().string() + ".bin";
    if (name == own || context.openSibling(name).missing()) {
        std::vector<std::string> buffers;
        std::size_t dumps = 0;
        for (const std::string& sibling : context.siblingNames()) {
            if (sibling.ends_with(".bin") && sibling.find("debug") != std::string::npos && sibling != own) {
                buffers.push_back(sibling);
            } else if (std::filesystem::path(sibling).extension() == own.extension()) {
                ++dumps;
            }
        }
        if (buffers.size() != 1 || dumps != 1)
            throw Error(Text::tr("The values are in a debug buffer. Put that beside this file, as {}.", name));
        name = buffers.front();
    }
    builder.setNotice(Text::tr("The values are read from {}.", name));
    return context.requireSibling(name);
}

Tensor tensorIn(const Bytes& buffer, const fb::Tensor& logged) {
    const auto listOf = [](const flatbuffers::Vector<std::int64_t>* stored) {
        std::vector<std::int64_t> numbers;
        flat::Buffer::require(flat::Items(stored).size() <= limits::kRank);
        for (const std::int64_t number : flat::Items(stored)) numbers.push_back(number);
        return numbers;
    };
    Tensor tensor{.dtype = torch::dtypeNumbered(logged.scalar_type()),
                  .shape = listOf(logged.sizes()),
                  .strides = listOf(logged.strides())};
    const auto offset = static_cast<std::uint64_t>(tensor.byteCount() > 0 ? logged.offset() : 0);
    if (!buffer.holds(offset, tensor.byteCount()))
        throw Error(Text::tr("The debug buffer is too short: it is cut off, or belongs to another run."));
    tensor.data = buffer.slice(offset, tensor.byteCount());
    return tensor;
}

/// A kernel logs its results. A delegate logs all its arguments, of which the results are the last.
std::vector<ValueId> valuesLoggedBy(std::int32_t instruction, std::size_t count, const Model& model, GraphId method) {
    if (instruction == kProgramOutputs) {
        std::vector<ValueId> outputs = model.graphs[method].outputs;
        std::erase_if(outputs, [&](ValueId value) { return !model.typeOf(value).other.empty(); });
        return outputs;
    }
    const NodeId node = nodeOfInstruction(model, method, instruction);
    if (node == kNone) return {};
    std::vector<ValueId> values = valuesOf(model.nodes[node].outputs);
    if (isDelegateCall(model, node) && count > values.size()) {
        const std::vector<ValueId> inputs = valuesOf(model.nodes[node].inputs);
        values.insert(values.begin(), inputs.begin(), inputs.end());
    }
    return values;
}

bool hasTypeOf(const Tensor& tensor, const Type& type) {
    if (type.dtype.bits != tensor.dtype.bits || !type.shape) return false;
    return std::ranges::equal(*type.shape, tensor.shape,
                              [](const Dim& dim, std::int64_t size) { return !dim.isStatic() || dim.size == size; });
}

Recording placeInMethod(const std::map<std::int32_t, std::vector<TensorId>>& tensors,
                        const std::shared_ptr<const Model>& arrays, const Model& model, GraphId method) {
    Recording recording{arrays, method, std::vector(model.values.size(), kNone)};
    for (const auto& [instruction, items] : tensors) {
        const std::vector<ValueId> values = valuesLoggedBy(instruction, items.size(), model, method);
        for (std::size_t index = 0; index < items.size(); ++index) {
            if (items[index] == kNone) continue;
            const bool fits =
                index < values.size() && hasTypeOf(arrays->tensors[items[index]], model.typeOf(values[index]));
            recording.place(model, fits ? values[index] : kNone, items[index]);
        }
    }
    return recording;
}

} // namespace

Recording readLoggedValues(const Dump& dump, LoadContext& context, const Model& model) {
    Logged logged;
    for (const fb::Run* run : dump.runs()) {
        if (logged.empty()) logged = loggedIn(*run);
    }
    if (logged.empty()) throw Error(Text::tr("This is a profile, which holds no recorded values."));

    ModelBuilder builder;
    const Bytes buffer = openDebugBuffer(context, builder);
    std::map<std::int32_t, std::vector<TensorId>> tensors;
    for (const auto& [instruction, items] : logged) {
        std::vector<TensorId>& ids = tensors[instruction];
        for (const fb::Tensor* item : items) {
            const std::size_t index = ids.size();
            ids.push_back(kNone);
            if (item == nullptr) continue;
            Tensor tensor = tensorIn(buffer, *item);
            tensor.name =
                builder.intern(instruction == kProgramOutputs ? fmt::format("output_{}", index)
                                                              : fmt::format("instruction_{}.{}", instruction, index));
            ids.back() = builder.addTensor(std::move(tensor));
        }
    }
    const std::shared_ptr<const Model> arrays = std::move(builder).finish();
    std::optional<Recording> best;
    for (const GraphId method : runnableGraphs(model)) {
        Recording recording = placeInMethod(tensors, arrays, model, method);
        if (!best || recording.matched > best->matched) best = std::move(recording);
    }
    // Instructions have only numbers, and a few of another program's may fit by chance.
    if (!best || 2 * best->matched < best->names)
        throw Error(Text::tr("The dump was written by another program than this model."));
    return std::move(*best);
}

} // namespace netlens::etdump
