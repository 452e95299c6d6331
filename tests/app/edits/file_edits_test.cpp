#include "caffe2.pb.h"
#include "core/base/words.h"
#include "et_program_generated.h"
#include "formats/common/flatbuffer/flatbuffer.h"
#include "ge.pb.h"
#include "onnx.pb.h"
#include "tests/support/archives.h"
#include "tests/support/comparing.h"
#include "tests/support/files.h"

#include <flatbuffers/minireflect.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <random>

// Any one edit of a saved model's content must keep it from being called the same. Each test lists the places in a
// file that can be edited, leaves out those that docs/compare.md calls no difference, and tries a seeded sample.
namespace netlens::test {
namespace {

struct Edit {
    std::string place;
    std::function<std::string()> apply; ///< gives the edited file
};

void expectEachNoticed(const std::string& name, const std::string& content, std::vector<Edit> edits) {
    constexpr std::size_t kEditsForEachFile = 40;
    const std::shared_ptr<const Model> model = loadBytes(content);
    ASSERT_TRUE(isCalledSame(model, content)) << name;
    ASSERT_FALSE(edits.empty()) << name;
    std::ranges::shuffle(edits, std::mt19937(1));
    edits.resize(std::min(edits.size(), kEditsForEachFile));
    for (const Edit& edit : edits) EXPECT_FALSE(isCalledSame(model, edit.apply())) << name << ": " << edit.place;
}

Edit bitFlip(const std::string& content, std::size_t offset, std::string place) {
    return {std::move(place), [&content, offset] {
                std::string edited = content;
                edited[offset] ^= 1;
                return edited;
            }};
}

// Protobuf

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using FieldPath = std::vector<std::pair<const FieldDescriptor*, int>>;

void editField(Message& message, const FieldDescriptor* field, int index) {
    using Access = google::protobuf::Reflection;
    const Access& access = *message.GetReflection();
    const auto change = [&](auto get, auto getItem, auto set, auto setItem, auto edited) {
        if (field->is_repeated())
            return (access.*setItem)(&message, field, index, edited((access.*getItem)(message, field, index)));
        (access.*set)(&message, field, edited((access.*get)(message, field)));
    };
    const auto next = [](auto number) { return number + 1; };
    const auto flipped = [](std::string text) {
        return text.empty() ? "x" : text.replace(0, 1, 1, static_cast<char>(text[0] ^ 1));
    };
    void (Access::*const setString)(Message*, const FieldDescriptor*, std::string) const = &Access::SetString;
    switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_INT32:
        return change(&Access::GetInt32, &Access::GetRepeatedInt32, &Access::SetInt32, &Access::SetRepeatedInt32, next);
    case FieldDescriptor::CPPTYPE_INT64:
        return change(&Access::GetInt64, &Access::GetRepeatedInt64, &Access::SetInt64, &Access::SetRepeatedInt64, next);
    case FieldDescriptor::CPPTYPE_FLOAT:
        return change(&Access::GetFloat, &Access::GetRepeatedFloat, &Access::SetFloat, &Access::SetRepeatedFloat,
                      [](float number) { return std::nextafter(number, 0.5F) + (number == 0.5F ? 1.0F : 0.0F); });
    case FieldDescriptor::CPPTYPE_STRING:
        return change(&Access::GetString, &Access::GetRepeatedString, setString, &Access::SetRepeatedString, flipped);
    // For a field of any other type, the edit adds an unknown field to its message.
    default: return access.MutableUnknownFields(&message)->AddVarint(900, 1);
    }
}

/// Lists an edit for each field below `message`, which lies at `path` in `root`. `harmless` has the full names of the
/// fields to leave out, as `matchesAnyWord` takes them.
void listFieldEdits(const Message& root, const Message& message, FieldPath& path, std::string_view harmless,
                    std::vector<Edit>& edits) {
    std::vector<const FieldDescriptor*> fields;
    const google::protobuf::Reflection& access = *message.GetReflection();
    access.ListFields(message, &fields);
    for (const FieldDescriptor* field : fields) {
        if (matchesAnyWord(harmless, field->full_name())) continue;
        for (int index = 0; index < (field->is_repeated() ? std::min(access.FieldSize(message, field), 40) : 1);
             ++index) {
            path.emplace_back(field, index);
            edits.push_back({std::string(field->full_name()), [&root, path] {
                                 const std::unique_ptr<Message> copy(root.New());
                                 copy->CopyFrom(root);
                                 Message* holder = copy.get();
                                 for (const auto& [step, at] : std::span(path).first(path.size() - 1)) {
                                     holder = step->is_repeated()
                                                  ? holder->GetReflection()->MutableRepeatedMessage(holder, step, at)
                                                  : holder->GetReflection()->MutableMessage(holder, step);
                                 }
                                 editField(*holder, path.back().first, path.back().second);
                                 return copy->SerializeAsString();
                             }});
            if (field->message_type() != nullptr)
                listFieldEdits(root,
                               field->is_repeated() ? access.GetRepeatedMessage(message, field, index)
                                                    : access.GetMessage(message, field),
                               path, harmless, edits);
            path.pop_back();
        }
    }
}

template <typename Root>
void expectFieldEditsNoticed(const std::string& name, std::string_view harmless) {
    Root root;
    ASSERT_TRUE(root.ParseFromString(readData(name)));
    std::vector<Edit> edits;
    FieldPath path;
    listFieldEdits(root, root, path, harmless, edits);
    expectEachNoticed(name, root.SerializeAsString(), std::move(edits));
}

TEST(FileEdits, OfOnnxAreNoticed) {
    for (const char* name :
         {"cnn_opset9.onnx", "functions.onnx", "if_in_loop.onnx", "lstm.onnx", "attribute_tensors.onnx"}) {
        expectFieldEditsNoticed<onnx::pb::Model>(std::string("onnx/") + name,
                                                 "*.doc_string *.metadata_props *.ir_version *.producer_name "
                                                 "*.producer_version *Model.domain *.opset_import "
                                                 "*Node.name *Graph.name *Tensor.name *Node.output *.value_info "
                                                 "*ValueInfo.name *.dim_param *Function.attribute");
    }
}

TEST(FileEdits, OfCaffe2AreNoticed) {
    expectFieldEditsNoticed<caffe2::pb::Net>("caffe2/layers.pb",
                                             "*Net.name *Op.name *Op.output *Net.type *.external_input");
}

TEST(FileEdits, OfAscendAreNoticed) {
    expectFieldEditsNoticed<om::pb::Model>("om/attributes.air", "");
}

// torch.export

void listJsonEdits(const nlohmann::json& node, const nlohmann::json::json_pointer& at, std::string_view harmless,
                   std::vector<nlohmann::json::json_pointer>& leaves) {
    if (node.is_primitive()) return leaves.push_back(at);
    for (const auto& item : node.items()) {
        if (!matchesAnyWord(harmless, item.key())) listJsonEdits(item.value(), at / item.key(), harmless, leaves);
    }
}

nlohmann::json editedLeaf(const nlohmann::json& leaf) {
    if (leaf.is_boolean()) return !leaf.get<bool>();
    if (leaf.is_number_integer()) return leaf.get<std::int64_t>() == 3 ? 4 : 3;
    if (leaf.is_number()) return leaf.get<double>() == 3 ? 4.0 : 3.0;
    return leaf.is_string() && leaf.get<std::string>().starts_with("[1,") ? R"([1, {"type": "builtins.set"}])"
                                                                          : "other";
}

TEST(FileEdits, OfExportsAreNoticed) {
    constexpr std::string_view kHarmless =
        "metadata schema_version torch_version verifiers guards_code is_single_tensor_return "
        "is_hop_single_tensor_return "
        "name kind as_none hint requires_grad device strides storage_offset forward_arg_names fqn sym_*";
    for (const char* name : {"cnn_torch2.14.pt2", "control_flow_torch2.14.pt2", "dynamic_torch2.14.pt2",
                             "input_kinds_torch2.14.pt2", "keys_a.pt2"}) {
        const ArchiveFiles files = unpackArchive(readData(std::string("export/") + name));
        std::vector<Edit> edits;
        for (std::size_t index = 0; index < files.size(); ++index) {
            const auto withEntry = [&files, index](std::string content) {
                ArchiveFiles edited = files;
                edited[index].second = std::move(content);
                return makeArchive(edited);
            };
            const auto& [entry, content] = files[index];
            if (entry.starts_with("data/weights/weight_"))
                edits.push_back(
                    {entry, [=, flip = bitFlip(content, content.size() / 2, {})] { return withEntry(flip.apply()); }});
            if (!entry.starts_with("models/")) continue;
            const auto program = std::make_shared<const nlohmann::json>(nlohmann::json::parse(content));
            std::vector<nlohmann::json::json_pointer> leaves;
            listJsonEdits(*program, nlohmann::json::json_pointer(), kHarmless, leaves);
            for (const auto& leaf : leaves) {
                if (program->at(leaf).is_null()) continue;
                edits.push_back({leaf.to_string(), [=] {
                                     nlohmann::json edited = *program;
                                     edited[leaf] = editedLeaf(edited[leaf]);
                                     return withEntry(edited.dump());
                                 }});
            }
        }
        expectEachNoticed(name, makeArchive(files), std::move(edits));
    }
}

// ExecuTorch

/// Lists a flipped bit for each number and string in a table and in the tables below it. A place is named by its path
/// of field ids, such as "/1/2:5/0", where ":5" is the member of a union.
void listTableEdits(const std::string& content, const flatbuffers::Table& table, const flatbuffers::TypeTable& type,
                    const std::string& place, std::string_view harmless, std::vector<Edit>& edits) {
    using flatbuffers::Table;
    const auto flip = [&](const void* at, const std::string& name) {
        edits.push_back(bitFlip(content, static_cast<const char*>(at) - content.data(), name));
    };
    for (std::size_t id = 0; id < type.num_elems; ++id) {
        const auto field = flatbuffers::FieldIndexToOffset(static_cast<flatbuffers::voffset_t>(id));
        const std::string name = fmt::format("{}/{}", place, id);
        if (!table.CheckField(field) || matchesAnyWord(harmless, name)) continue;
        const flatbuffers::TypeCode code = type.type_codes[id];
        const auto* vector = table.GetPointer<const flatbuffers::Vector<flatbuffers::Offset<Table>>*>(field);
        if (code.base_type != flatbuffers::ET_SEQUENCE) {
            if (code.is_repeating == 0 && code.base_type != flatbuffers::ET_STRING) {
                flip(table.GetAddressOf(field), name);
            } else if (vector->size() > 0) {
                // The last item, since the first of some lists is a placeholder.
                const std::size_t width =
                    code.is_repeating == 0
                        ? 1
                        : flatbuffers::InlineSize(static_cast<flatbuffers::ElementaryType>(code.base_type), nullptr);
                flip(vector->Data() + (vector->size() - 1) * width, name);
            }
            continue;
        }
        const flatbuffers::TypeTable& inner = *type.type_refs[code.sequence_ref]();
        if (code.is_repeating != 0) {
            for (const Table* item : *vector) listTableEdits(content, *item, inner, name, harmless, edits);
        } else if (inner.st == flatbuffers::ST_UNION) {
            const auto kind = table.GetField<std::uint8_t>(field - 2, 0);
            listTableEdits(content, *table.GetPointer<const Table*>(field),
                           *inner.type_refs[inner.type_codes[kind].sequence_ref](), fmt::format("{}:{}", name, kind),
                           harmless, edits);
        } else {
            listTableEdits(content, *table.GetPointer<const Table*>(field), inner, name, harmless, edits);
        }
    }
}

TEST(FileEdits, OfExecuTorchAreNoticed) {
    // By field ids: the method's name, the sizes of segments, whether a constant needs gradients, the inputs and
    // outputs of chains, which the runtime ignores, indices that may well come to point at an equal number, and the
    // kinds of values, some of which nothing uses.
    constexpr std::string_view kHarmless = "/1/0 /4/1 /1/2/1:5/4 /1/5/0 /1/5/1 /1/2/1:7/0 /5/1 /1/2/0";
    for (const char* name : {"et021_cnn_inline_constants.pte", "et141_cond.pte", "et110_opaque_demo_delegate.pte",
                             "et141_xnnpack_int8.pte"}) {
        const std::string content = readData(std::string("executorch/") + name);
        std::vector<Edit> edits;
        listTableEdits(content, *flatbuffers::GetRoot<flatbuffers::Table>(content.data()),
                       *executorch::pte::Program::MiniReflectTypeTable(), {}, kHarmless, edits);
        expectEachNoticed(name, content, std::move(edits));
    }
}

TEST(FileEdits, OfStoredWeightsAreNoticed) {
    for (const char* name : {"safetensors/dtypes.safetensors", "executorch/et141_external_weights.ptd",
                             "executorch/et141_xnnpack_int8.pte", "om/table_64.om"}) {
        const std::string content = readData(name);
        const std::shared_ptr<const Model> model = loadBytes(content);
        std::vector<Edit> edits;
        for (const Tensor& tensor : model->tensors) {
            if (tensor.byteCount() == 0 || tensor.role == Tensor::Role::Part) continue;
            const std::uint64_t lastElement = tensor.byteCount() - std::max(tensor.dtype.bits / 8, 1);
            edits.push_back(bitFlip(content, tensor.data.offsetInStore() + lastElement, std::string(tensor.name)));
        }
        expectEachNoticed(name, content, std::move(edits));
    }
}

} // namespace
} // namespace netlens::test
