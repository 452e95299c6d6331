#include "et_vulkan_generated.h"
#include "formats/executorch/call.h"
#include "formats/executorch/delegates/inner_graph.h"
#include "formats/executorch/tensors.h"
#include "formats/pytorch/operators/names.h"

namespace netlens::executorch {
namespace {

constexpr int kFieldsOfOldCall = 2;

constexpr auto kVulkanDtypes =
    std::to_array<Str>({"bool", "uint8", "int8", "int32", "float16", "float32", "float64", "int64"});
constexpr auto kVulkanStorages = std::to_array<Str>({"buffer", "texture_3d", "texture_2d"});
constexpr auto kVulkanPackings =
    std::to_array<Str>({"width_packed", "height_packed", "channels_packed", "int8_4w4c", "int8_4h4w", "int8_4w",
                        "int8_4c", "", "int8_4c1w", "int8_conv2d"});

/// Empty for "the runtime's choice", and for what is unknown.
Str vulkanWord(std::span<const Str> words, std::size_t number) {
    return number < words.size() ? words[number] : Str();
}

class VulkanReader {
public:
    VulkanReader(const Bytes& bytes, std::string_view prefix, Reading& reading)
        : m_reading(reading), m_builder(reading.builder), m_prefix(prefix), m_blob(bytes, "VH00", {}, reading),
          m_root(m_blob.buffer().root<vk::Graph>()), m_values(m_root.values()) {}

    InnerGraph read() && {
        InnerGraph graph;
        for (const vk::Value* value : m_values) graph.values.push_back(readValue(*value, graph.values.size()));
        for (const vk::AnyCall* call : flat::Items(m_root.calls())) {
            if (flat::fieldCount(call) <= kFieldsOfOldCall) {
                graph.nodes.push_back(readCall(m_blob.buffer().tableAs<vk::OldCall>(call)));
            } else {
                const auto& table = m_blob.buffer().tableAs<vk::Call>(call);
                graph.nodes.emplace_back(readCall(table)).internals = {
                    {"debug_handle", std::int64_t{table.debug_handle()}}};
            }
        }
        for (const std::uint32_t id : flat::Items(m_root.input_ids())) {
            graph.inputs.push_back({checked(id), static_cast<std::uint32_t>(graph.inputs.size())});
        }
        for (const std::uint32_t id : flat::Items(m_root.output_ids())) graph.outputs.push_back(checked(id));
        return graph;
    }

private:
    std::uint32_t checked(std::int64_t index) {
        chargeItems(kObjectItems);
        return static_cast<std::uint32_t>(flat::checkedIndex(index, m_values.size()));
    }

    Value readValue(const vk::Value& stored, std::size_t index) {
        chargeItems(kObjectItems);
        const vk::Tensor* table = stored.content_as_Tensor();
        if (table == nullptr) {
            return {.type =
                        stored.content_type() == vk::Content::SymInt ? m_builder.addType({.other = "SymInt"}) : kNone};
        }
        Tensor tensor{.dtype = dtypeNamed(vulkanWord(kVulkanDtypes, static_cast<std::uint8_t>(table->datatype()))),
                      .shape = sizesOf(table->dims())};
        if (table->constant() >= 0) {
            tensor.name = m_builder.intern(fmt::format("{}constant_{}", m_prefix, index));
            m_blob.locate(tensor, *flat::Items(m_root.constants()).at(table->constant()));
            return weightValue(std::move(tensor), m_builder);
        }
        Value value{.type = m_builder.addType({tensor.dtype, shapeOf(tensor.shape)})};
        if (const Str storage = vulkanWord(kVulkanStorages, table->storage()); !storage.empty()) {
            value.properties.push_back({Label::of("Storage"), storage});
        }
        if (const Str packing = vulkanWord(kVulkanPackings, table->packing()); !packing.empty()) {
            value.properties.push_back({Label::of("Packing"), packing});
        }
        return value;
    }

    /// The arguments are those of the functional operator, and then the result.
    template <typename Table>
    Node readCall(const Table& call) {
        chargeItems(kObjectItems);
        const torch::OperatorName name = torch::splitDottedName(charged(flat::text(call.name())));
        const Callee callee = findCallee(name.name, name.overload, m_builder);
        Node node{.op = callee.op};
        const flat::Items arguments(call.arguments());
        for (std::size_t position = 0; position < arguments.size(); ++position) {
            CallArgument argument = readArgument(checked(arguments[position]));
            if (position + 1 < arguments.size()) {
                addArgument(node, callee, position, std::move(argument), m_builder);
            } else if (!argument.values.empty()) {
                node.outputs.push_back({"output", std::move(argument.values)});
            }
        }
        return node;
    }

    [[nodiscard]] bool isEdge(std::uint32_t index) const {
        const vk::Content kind = m_values[index]->content_type();
        return kind == vk::Content::Tensor || kind == vk::Content::SymInt;
    }

    CallArgument readArgument(std::uint32_t index) {
        if (isEdge(index)) return {.values = {index}};
        const vk::ValueList* list = m_values[index]->content_as_ValueList();
        if (list == nullptr) return {.literal = literal(index)};

        CallArgument argument;
        DatumList items;
        for (const std::int32_t item : flat::Items(list->items())) {
            const std::uint32_t member = checked(item);
            if (isEdge(member)) argument.values.push_back(member);
            items.push_back(isEdge(member) ? Datum(m_builder.intern(fmt::format("%{}", member))) : literal(member));
        }
        if (items.empty() || items.size() > argument.values.size()) argument.literal = std::move(items);
        return argument;
    }

    Datum literal(std::uint32_t index) {
        const vk::Value& value = *m_values[index];
        if (const auto* numbers = value.content_as_IntList()) return m_reading.listOf<std::int64_t>(numbers->items());
        return m_reading.literalOf(value);
    }

    Reading& m_reading;
    ModelBuilder& m_builder;
    std::string_view m_prefix;
    GraphBlob m_blob;
    const vk::Graph& m_root;
    flat::Items<flatbuffers::Offset<vk::Value>> m_values;
};

} // namespace

InnerGraph readVulkanGraph(const Bytes& blob, std::string_view prefix, Reading& reading) {
    return VulkanReader(blob, prefix, reading).read();
}

} // namespace netlens::executorch
