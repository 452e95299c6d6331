#include "formats/pytorch/export/weights.h"

#include "core/base/limits.h"
#include "core/io/json_stream.h"
#include "core/io/optional_part.h"
#include "core/model/describe.h"
#include "formats/pytorch/export/schema.h"
#include "formats/pytorch/pickle/describer.h"

#include <algorithm>

namespace netlens::pytorch {
namespace {

/// A zip of `torch.save`, or a plain pickle, inside the archive.
class NestedPickle {
public:
    NestedPickle(const Bytes& bytes, const Progress& progress, ModelBuilder& builder)
        : m_archive(Archive::open(bytes)), m_pickle(m_archive ? m_archive->require("data.pkl") : bytes, progress),
          m_tensors(m_archive ? pickle::storagesIn(*m_archive, "data/") : pickle::Storages(), builder, progress) {}

    [[nodiscard]] pickle::Value root() const { return m_pickle.root(); }
    [[nodiscard]] Datum describe(pickle::Value value, std::string_view name) {
        // Tied weights may be one object under two names, and each name gets a tensor.
        const TensorId tensor = m_describer.addWeight(value, name, Tensor::Role::Buffer);
        return tensor != kNone ? TensorRef{tensor} : m_describer.describe(value, name);
    }
    /// Lets a comparison see what `describe` left out. Call it last, and not for example inputs, which are not
    /// compared.
    void addUnparsed() { m_describer.addUnparsed(root()); }

private:
    std::optional<Archive> m_archive;
    pickle::Pickle m_pickle;
    pickle::TensorReader m_tensors;
    pickle::Describer m_describer{m_tensors};
};

/// Runs `read` on an entry if it is there and not empty.
void readEntry(const Archive& archive, const std::string& name, ModelBuilder& builder,
               const std::function<void(const Bytes&)>& read) {
    readOptionalPart(name, builder, [&] {
        if (const Bytes bytes = archive.find(name); bytes.size() > 0) read(bytes);
    });
}

std::int64_t concreteSize(Json size) {
    const auto [kind, content] = unionMemberOf(size);
    return (kind == "as_int" ? content : unionMemberOf(content["hint"]).value).integer().value_or(-1);
}

std::vector<std::int64_t> concreteSizes(Json sizes) {
    std::vector<std::int64_t> numbers;
    numbers.reserve(sizes.size());
    for (const Json size : sizes.items()) numbers.push_back(concreteSize(size));
    return numbers;
}

} // namespace

void ProgramWeights::read(const Archive& archive, std::string_view name) {
    const auto dictionary = [this](const Bytes& saved) { readDictionary(saved); };
    for (const std::string_view kind : {"weights", "constants"}) {
        const std::string folder = fmt::format("data/{}/", kind);
        readEntry(archive, fmt::format("{}{}_{}_config.json", folder, name, kind), m_builder,
                  [&](const Bytes& config) { readConfig(archive, folder, config); });
        readEntry(archive, fmt::format("{}{}.pt", folder, name), m_builder, dictionary);
    }
    const auto examples = [this](const Bytes& saved) { readExampleInputs(saved); };
    readEntry(archive, fmt::format("data/sample_inputs/{}.pt", name), m_builder, examples);
    if (archive.under("models/").size() > 1) return; // the older layout has one program
    for (const char* entry : {"serialized_state_dict.pt", "serialized_state_dict.json", "serialized_constants.pt",
                              "serialized_constants.json"}) {
        readEntry(archive, entry, m_builder, dictionary);
    }
    readEntry(archive, "serialized_example_inputs.pt", m_builder, examples);
}

void ProgramWeights::readConfig(const Archive& archive, const std::string& folder, const Bytes& config) {
    const bool bigEndian = pickle::isBigEndian(archive);
    std::unordered_set<std::string> unpickled; // PyTorch gives each its own entry
    const auto readPayloads = [&](Json payloads) {
        for (const JsonMember payload : payloads.members()) {
            const Str name = m_builder.intern(payload.key);
            const std::string entry = folder + std::string(payload.value["path_name"].string());
            if (payload.value["use_pickle"].boolean() != true) {
                readRaw(name, payload.value["tensor_meta"], archive.find(entry), bigEndian);
                continue;
            }
            if (!unpickled.insert(entry).second) continue;
            readEntry(archive, entry, m_builder, [&](const Bytes& saved) {
                NestedPickle nested(saved, m_progress, m_builder);
                m_stored[name] = nested.describe(nested.root(), name);
                nested.addUnparsed();
            });
        }
    };
    Progress quiet; // the program's JSON has already taken the progress to its end
    JsonStream stream(config, quiet);
    stream.members([&](std::string_view key) {
        if (key != "config") return static_cast<void>(stream.value());
        stream.batches([&](Json payloads) {
            m_progress.checkCancelled();
            readPayloads(payloads);
        });
    });
}

void ProgramWeights::readRaw(Str name, Json meta, Bytes bytes, bool bigEndian) {
    Tensor tensor{.name = name,
                  .dtype = exportedDType(meta["dtype"]),
                  .shape = concreteSizes(meta["sizes"]),
                  .strides = concreteSizes(meta["strides"]),
                  .offset = concreteSize(meta["storage_offset"]),
                  .data = std::move(bytes),
                  .bigEndian = bigEndian,
                  .role = Tensor::Role::Buffer};
    const auto isNegative = [](std::int64_t number) { return number < 0; };
    if (tensor.shape.size() > limits::kRank) return m_builder.warn(tooManyDimensions(name));
    const bool isSound = tensor.shape.size() == tensor.strides.size() && tensor.offset >= 0 &&
                         std::ranges::none_of(tensor.shape, isNegative) &&
                         std::ranges::none_of(tensor.strides, isNegative);
    // A fake or meta tensor has an empty entry.
    if (isSound && (tensor.data.size() > 0 || tensor.elementCount() == 0)) {
        m_stored[name] = TensorRef{m_builder.addTensor(std::move(tensor))};
    }
}

void ProgramWeights::readDictionary(const Bytes& saved) {
    NestedPickle nested(saved, m_progress, m_builder);
    for (const auto& [key, value] : nested.root().entries()) {
        const Str name = m_builder.intern(key.text());
        m_stored[name] = nested.describe(value, name);
    }
    nested.addUnparsed();
}

void ProgramWeights::readExampleInputs(const Bytes& saved) {
    const std::size_t first = m_builder.model().tensors.size();
    NestedPickle nested(saved, m_progress, m_builder);
    m_exampleInputs = nested.describe(nested.root(), "example_inputs");
    for (std::size_t id = first; id < m_builder.model().tensors.size(); ++id) {
        Tensor& tensor = m_builder.tensor(id);
        if (tensor.role == Tensor::Role::Part) continue;
        tensor.role = Tensor::Role::Example;
        tensor.name = m_builder.intern(fmt::format("example_inputs.{}", id - first));
    }
}

TensorId ProgramWeights::addMissing(const SignatureEntry& entry) {
    const Type& type = m_builder.model().typeOf(entry.value);
    Tensor tensor{.name = entry.target, .dtype = type.dtype, .role = Tensor::Role::Buffer};
    if (type.shape) {
        for (const Dim& dim : std::span(*type.shape).first(std::min(type.shape->size(), limits::kRank))) {
            tensor.shape.push_back(std::max<std::int64_t>(dim.size, 0));
        }
    }
    return m_builder.addTensor(std::move(tensor));
}

void ProgramWeights::attach(GraphId graph) {
    std::size_t missing = 0;
    for (const SignatureEntry& entry : m_builder.graph(graph).signature.inputs) {
        if (entry.value == kNone) continue;
        const auto found = m_stored.find(entry.target);
        if (entry.kind == "custom_obj" && found != m_stored.end()) {
            m_builder.value(entry.value).setFacts({.object = found->second});
            m_stored.erase(found);
        } else if (entry.kind == "parameter" || entry.kind == "buffer" || entry.kind == "tensor_constant") {
            const TensorRef* stored = found != m_stored.end() ? found->second.as<TensorRef>() : nullptr;
            const TensorId tensor = stored != nullptr ? stored->id : addMissing(entry);
            if (stored == nullptr) ++missing;
            if (entry.kind == "parameter") m_builder.tensor(tensor).role = Tensor::Role::Parameter;
            m_builder.value(entry.value).tensor = tensor;
            const Type& stated = m_builder.model().typeOf(entry.value);
            if (stated != Type{m_builder.tensor(tensor).dtype, shapeOf(m_builder.tensor(tensor).shape)})
                m_builder.addUnparsed(Text::tr("types that are stated twice"), m_builder.intern(describeType(stated)));
        }
    }
    if (missing > 0) m_builder.warn(Text::tr("Weights whose data is not in the file: {}", missing));
}

} // namespace netlens::pytorch
