#include "formats/pytorch/torchscript/files/legacy.h"

#include "core/base/words.h"
#include "core/io/json.h"
#include "core/io/optional_part.h"
#include "formats/caffe2/net/net.h"
#include "formats/common/protobuf/parse.h"
#include "formats/pytorch/torchscript/files/pickled.h"
#include "formats/pytorch/torchscript/files/script_archive.h"
#include "torch_legacy.pb.h"

#include <google/protobuf/util/json_util.h>

#include <algorithm>

namespace netlens::torchscript {
namespace {

Str dtypeNameOf(const pb::TensorDef& tensor) {
    switch (tensor.data_type()) {
    case pb::TensorDef::FLOAT: return "float32";
    case pb::TensorDef::DOUBLE: return "float64";
    case pb::TensorDef::FLOAT16: return "float16";
    case pb::TensorDef::BOOL: return "bool";
    case pb::TensorDef::INT8: return tensor.is_quantized() ? Str("qint8") : Str("int8");
    case pb::TensorDef::BYTE:
    case pb::TensorDef::UINT8: return tensor.is_quantized() ? Str("quint8") : Str("uint8");
    case pb::TensorDef::INT16: return "int16";
    case pb::TensorDef::UINT16: return "uint16";
    case pb::TensorDef::INT32: return tensor.is_quantized() ? Str("qint32") : Str("int32");
    case pb::TensorDef::INT64: return "int64";
    default: return {};
    }
}

class LegacyReader {
public:
    LegacyReader(const Archive& archive, Progress& progress, ModelBuilder& builder)
        : m_archive(archive), m_builder(builder), m_program(builder, progress), m_heap(m_program.heap()) {}

    void read(const pb::ModelDef& model) {
        for (const pb::TensorDef& tensor : model.tensors()) m_program.constants().push_back(addTensor(tensor));
        addSources(m_archive, "libs/", m_program.library());
        addSource("__torch__", model.libs().torchscript_arena());
        if (model.libs().has_torchscript_arena()) noteArena("libs", model.libs().torchscript_arena());
        if (const Bytes bytes = m_archive.find("attributes.pkl"); !bytes.missing())
            m_attributes = m_heap.itemsOf(readPickled(bytes, {}, m_program, m_program.constants()));

        Object& root = addModule(model.main_module(), "");
        // A file of Caffe2 nets needs no module tree in their place.
        m_program.addGraphs(root, {.inlined = true, .treeIfNoMethods = m_nets.empty(), .formatVersion = 1});
        for (const auto& [module, net] : m_nets) addNet(*module, *net);

        const std::string producer = model.producer_name() + " " + model.producer_version();
        describeArchive(m_archive,
                        {{Label::of("Name"), m_builder.intern(model.main_module().name())},
                         {Label::of("Producer"), m_builder.intern(producer)},
                         {"protoVersion", model.proto_version()}},
                        m_program.progress(), m_builder);
        m_builder.addSection(Text::tr("Files"), std::move(m_arenas));
        m_program.addCode();
        const auto wasRead = [&](std::string_view name) {
            return name == "model.json" || name == "attributes.pkl" || m_readEntries.contains(name) ||
                   (name.starts_with("libs/") && name.ends_with(".py"));
        };
        addUnreadEntries(m_archive, wasRead, m_builder);
    }

private:
    Term addTensor(const pb::TensorDef& stored) {
        const std::string& key = stored.data().key();
        m_readEntries.insert(key);
        const auto isNegative = [](std::int64_t number) { return number < 0; };
        if (std::ranges::any_of(stored.dims(), isNegative) || std::ranges::any_of(stored.strides(), isNegative) ||
            stored.offset() < 0 || (!stored.strides().empty() && stored.strides_size() != stored.dims_size())) {
            m_builder.warn(Text::tr("The description of tensor {} is damaged, so it is not shown.", key));
            return nullptr;
        }
        Tensor tensor{.dtype = dtypeNamed(dtypeNameOf(stored)),
                      .shape = {stored.dims().begin(), stored.dims().end()},
                      .strides = {stored.strides().begin(), stored.strides().end()},
                      .offset = stored.offset(),
                      .data = m_archive.find(key),
                      .role = Tensor::Role::Buffer};
        if (tensor.data.missing()) m_builder.warn(Text::tr("The data of tensor {} is not in the file.", key));
        if (stored.is_quantized()) tensor.quantization = Quantization{stored.scale(), stored.zero_point()};
        if (stored.has_device() && stored.device() != "cpu")
            tensor.properties.push_back({Label::of("Device"), m_builder.intern(stored.device())});
        return Weight{m_builder.addTensor(std::move(tensor))};
    }

    /// Null if the module has no source.
    const Class* addSource(std::string_view qualifier, const pb::Record& arena) {
        if (!arena.has_key()) return nullptr;
        const Bytes text = m_archive.find(arena.key());
        if (text.missing()) {
            m_builder.warn(Text::tr("The archive is incomplete: it has no entry {}.", arena.key()));
            return nullptr;
        }
        m_readEntries.insert(arena.key());
        m_program.library().addSource(qualifier, arena.key(), text);
        return &m_program.library().findFile(qualifier)->topLevel;
    }

    /// Adds a module and those inside it. Protobuf's parser bounds the depth of the recursion.
    Object& addModule(const pb::ModuleDef& module, const std::string& path) {
        Object& object = m_heap.addObject({}, addSource(module.torchscript_arena().key(), module.torchscript_arena()));
        object.isModule = true;
        const auto addField = [&](const std::string& name, Term term) {
            m_heap.setField(object, m_builder.intern(name), std::move(term));
        };
        for (const pb::ParameterDef& parameter : module.parameters()) {
            const Term tensor = itemAt(m_program.constants(), parameter.tensor_id());
            if (tensor.is<Weight>() && !parameter.is_buffer())
                m_builder.tensor(tensor.as<Weight>()->id).role = Tensor::Role::Parameter;
            addField(parameter.name(), tensor);
        }
        for (const pb::AttributeDef& attribute : module.attributes())
            addField(attribute.name(), itemAt(m_attributes, attribute.id()));
        for (const pb::ModuleDef& inner : module.submodules())
            addField(inner.name(), &addModule(inner, path + inner.name() + "."));
        if (module.has_get_state_attribute_id())
            m_program.restore(object, itemAt(m_attributes, module.get_state_attribute_id()));

        if (module.has_pickle_arena()) noteArena(path + "pickleArena", module.pickle_arena());
        if (module.has_cpp_arena()) noteArena(path + "cppArena", module.cpp_arena());
        if (module.has_torchscript_debug_arena())
            noteArena(path + "torchscriptDebugArena", module.torchscript_debug_arena());
        for (const auto& net : module.caffe2_nets()) m_nets.emplace_back(&object, &net);
        return object;
    }

    static Term itemAt(const Terms& items, std::int64_t index) {
        return index >= 0 && index < std::ssize(items) ? items[index] : Term();
    }

    void noteArena(const std::string& name, const pb::Record& arena) {
        const std::string text = fmt::format("{} ({})", arena.key(), formatBytes(m_archive.find(arena.key()).size()));
        m_arenas.push_back({m_builder.intern(name), m_builder.intern(text)});
    }

    /// A blob that is named like a tensor of the module, or of one below it, is that tensor.
    void addNet(Object& module, const google::protobuf::Struct& net) {
        const auto resolve = [&](std::string_view blob) {
            Term found = m_heap.getField(module, blob);
            if (found.is<Unset>()) found = &module;
            while (found.object() != nullptr && !blob.empty())
                found = m_heap.getField(*found.object(), takeUntil(blob, '.'));
            const auto* weight = found.as<Weight>();
            return weight != nullptr ? m_builder.addWeight(m_builder.tensor(weight->id).name, weight->id) : kNone;
        };
        std::string json;
        if (!google::protobuf::util::MessageToJsonString(net, &json).ok()) json.clear();
        readOptionalPart("caffe2Nets", m_builder, [&] {
            const GraphId id = caffe2::readJsonNet(json, resolve, m_builder, m_program.progress());
            Str& name = m_builder.graph(id).name;
            if (!module.path.empty())
                name = m_builder.intern(fmt::format("{}.{}", module.path, std::string_view(name)));
        });
    }

    const Archive& m_archive;
    ModelBuilder& m_builder;
    Program m_program;
    Heap& m_heap;
    Terms m_attributes;
    Attributes m_arenas;
    std::set<std::string_view> m_readEntries;
    std::vector<std::pair<Object*, const google::protobuf::Struct*>> m_nets;
};

} // namespace

void readLegacyArchive(const Archive& archive, Progress& progress, ModelBuilder& builder) {
    builder.setFormat("torchscript-legacy", Text::tr("TorchScript module of PyTorch 1.0 to 1.2"));
    const std::string text = archive.require("model.json").readAll();
    const protobuf::Parsed<pb::ModelDef> model;
    protobuf::parseJson(skipJsonLead(text), *model);
    if (!model->has_main_module()) throwNoModule();
    LegacyReader(archive, progress, builder).read(*model);
}

} // namespace netlens::torchscript
