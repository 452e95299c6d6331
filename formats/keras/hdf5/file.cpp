#include "formats/keras/hdf5/file.h"

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/base/load_budget.h"
#include "core/base/saturate.h"
#include "core/system/helper_program.h"
#include "formats/keras/hdf5/packet.h"

#include <algorithm>

namespace netlens::keras {
namespace {

constexpr std::chrono::milliseconds kCancelCheck{20};
/// Deflate shrinks a thousandfold at best.
constexpr std::uint64_t kMostBytesForEachStored = 1024;

[[noreturn]] void throwDamaged() {
    throw Error(Text::tr("The file is truncated or damaged: its HDF5 structure cannot be read."));
}

std::unique_ptr<ChildProcess> startHdf5Program() {
    const std::filesystem::path program = helperProgram("netlens-hdf5");
    try {
        return std::make_unique<ChildProcess>(program);
    } catch (const std::system_error& error) {
        throw Error(Text::tr("The HDF5 program {0} cannot be started: {1}.", program.string(), error.code().message()));
    }
}

/// Runs netlens-hdf5 on the file, answers its `Read` packets, and passes all others to `handle`. `dataset` is empty to
/// list the objects, or has the path of the one dataset to read.
void askHdf5Program(const Bytes& file, std::vector<std::string> dataset, const Progress& progress,
                    const std::function<void(Packet&)>& handle) {
    const std::unique_ptr<ChildProcess> process = startHdf5Program();
    const Channel channel = process->channel();
    PacketStream stream(channel);
    stream.put({Packet::Kind::Start, {file.size()}, std::move(dataset)});
    for (;;) {
        stream.flush();
        do {
            progress.checkCancelled();
        } while (!stream.hasMore() && awaitInput({&channel, 1}, kCancelCheck).empty());
        std::optional<Packet> packet = stream.take();
        if (!packet) throwDamaged();
        if (packet->kind == Packet::Kind::Done) return;
        if (packet->kind == Packet::Kind::Read) {
            LoadBudget::spendWork(packet->numbers.at(1));
            stream.put(
                {Packet::Kind::Content, {}, {file.slice(packet->numbers.at(0), packet->numbers.at(1)).readAll()}});
        } else {
            handle(*packet);
        }
    }
}

Bytes scatteredElements(const Bytes& file, const std::string& path, std::uint64_t size) {
    return Bytes::deferred(size, [file, path] {
        std::string elements;
        askHdf5Program(file, {path}, Progress(), [&](Packet& content) { elements = std::move(content.texts.at(0)); });
        return elements;
    });
}

Tensor tensorOf(const Packet& dataset, const Bytes& file, ModelBuilder& builder) {
    const std::string& path = dataset.texts.at(0);
    const std::uint64_t storage = dataset.numbers.at(0);
    const std::uint64_t offset = dataset.numbers.at(1);
    Tensor tensor{.dtype = dtypeNamed(builder.intern(dataset.texts.at(1))), .bigEndian = dataset.numbers.at(2) != 0};
    tensor.shape.assign(dataset.numbers.begin() + 3, dataset.numbers.end());
    if (std::ranges::any_of(tensor.shape, [](std::int64_t size) { return size < 0; })) throwDamaged();
    if (tensor.dtype.bits == 0) return tensor;
    const std::uint64_t size = tensor.byteCount();
    const std::uint64_t most =
        std::min(limits::kStructureBytes - 1, saturatingMultiply(file.size(), kMostBytesForEachStored));
    if (storage == Packet::Contiguous && file.holds(offset, size)) {
        tensor.data = file.slice(offset, size);
    } else if (storage == Packet::Scattered && size <= most) {
        tensor.data = size == 0 ? file.slice(0, 0) : scatteredElements(file, path, size);
    } else if (storage == Packet::Filtered) {
        builder.warn(Text::tr("Tensor {} needs an HDF5 filter plugin, which netlens does not load.", path));
    } else {
        builder.warn(Text::tr("The data of tensor {} is not in the file.", path));
    }
    return tensor;
}

} // namespace

std::string_view Hdf5Object::text(std::string_view name) const {
    const auto found = attributes.find(name);
    return found != attributes.end() && !found->second.empty() ? std::string_view(found->second[0])
                                                               : std::string_view();
}

Hdf5Objects readHdf5(const Bytes& file, Progress& progress, ModelBuilder& builder) {
    Hdf5Objects objects;
    Hdf5Object* last = &objects[""];
    askHdf5Program(file, {}, progress, [&](Packet& packet) {
        for (const std::string& text : packet.texts) LoadBudget::spendMemory(sizeof(std::string) + text.size());
        std::string name = packet.texts.at(0);
        if (packet.kind == Packet::Kind::Link) {
            builder.warn(Text::tr("The link {} is not followed.", name));
        } else if (packet.kind == Packet::Kind::Attribute) {
            last->attributes[name].assign(std::make_move_iterator(packet.texts.begin() + 1),
                                          std::make_move_iterator(packet.texts.end()));
            // HDF5 has no bfloat16 or float8, so Keras names them here.
            const DType named = dtypeNamed(builder.intern(name == "dtype" ? last->text(name) : ""));
            if (last->tensor && named.bits > 0 && named.bits == last->tensor->dtype.bits) last->tensor->dtype = named;
        } else {
            std::ranges::replace(name, '\\', '/');
            last = &objects[name];
            if (packet.kind == Packet::Kind::Dataset) last->tensor = tensorOf(packet, file, builder);
        }
    });
    return objects;
}

std::vector<Hdf5Objects::value_type*> objectsUnder(Hdf5Objects& objects, std::string_view prefix) {
    std::vector<Hdf5Objects::value_type*> found;
    for (auto each = objects.lower_bound(prefix); each != objects.end() && each->first.starts_with(prefix); ++each)
        found.push_back(&*each);
    LoadBudget::spendOnObjects(found.size() * sizeof(Hdf5Object));
    return found;
}

} // namespace netlens::keras
