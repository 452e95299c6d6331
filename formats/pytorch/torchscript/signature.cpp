#include "formats/pytorch/torchscript/signature.h"

#include "core/base/hash.h"
#include "core/model/describe.h"
#include "core/model/notes.h"
#include "formats/pytorch/torchscript/datum.h"
#include "formats/pytorch/torchscript/syntax/types.h"
#include "formats/pytorch/torchscript/unshown.h"

#include <algorithm>

namespace netlens::torchscript {
namespace {

/// The brackets and keys around a result's outputs, each of which is a `*`: `{"boxes": [*, *], "mask": None}`.
void appendNesting(const Term& result, ModelBuilder& builder, std::string& text) {
    const Sequence* sequence = result.sequence();
    if (sequence == nullptr) {
        text += result.isNone() ? "None" : "*";
        return;
    }
    const bool isDict = sequence->kind == Sequence::Kind::Dict;
    const std::string_view brackets = isDict ? "{}" : sequence->kind == Sequence::Kind::List ? "[]" : "()";
    text += brackets[0];
    for (std::size_t index = 0; index < sequence->items.size(); ++index) {
        const Term& item = sequence->items[index];
        const bool isKey = isDict && index % 2 == 0;
        if (index > 0) text += isDict && !isKey ? ": " : ", ";
        if (isKey && item.is<TextConstant>()) {
            text += fmt::format("\"{}\"", item.text());
        } else if (isKey && isLiteral(item)) {
            text += describeDatum(builder.model(), datumOf(item, builder));
        } else {
            appendNesting(item, builder, text);
        }
    }
    if (brackets == "()" && sequence->items.size() == 1) text += ',';
    text += brackets[1];
}

/// Goes through a result as `collectOutputs` does. `type` is what the method declares for it.
void collectPaths(const Term& result, std::string_view type, const std::string& path, Library& library,
                  std::vector<std::string>& paths) {
    const Sequence* sequence = result.sequence();
    if (sequence == nullptr || isLiteral(result)) {
        if (!result.isNone()) paths.push_back(path);
        return;
    }
    const Class* named = library.findClass(type.empty() ? sequence->type : type);
    const bool isDict = sequence->kind == Sequence::Kind::Dict;
    for (std::size_t index = 0; index < sequence->items.size(); ++index) {
        const Term& item = sequence->items[index];
        if (isDict && index % 2 == 0 && isLiteral(item)) continue;
        std::string_view key = named != nullptr && index < named->itemNames.size() ? named->itemNames[index] : "";
        if (isDict && index % 2 == 1 && sequence->items[index - 1].is<TextConstant>())
            key = sequence->items[index - 1].text();
        collectPaths(item, itemType(type, static_cast<std::int64_t>(index)),
                     key.empty() ? pathToItem(path, isDict ? index / 2 : index) : pathToKey(path, key), library, paths);
    }
}

/// The item names of each named tuple in `type`.
DatumList namedTuplesIn(std::string_view type, Library& library, ModelBuilder& builder) {
    DatumList tuples;
    constexpr std::string_view kClassPrefix = "__torch__.";
    for (std::size_t at = type.find(kClassPrefix); at != std::string_view::npos; at = type.find(kClassPrefix)) {
        const std::string_view name = type.substr(at, type.find_first_of(",)[?", at) - at);
        type.remove_prefix(at + name.size());
        const Class* found = library.findClass(name);
        if (found == nullptr || found->itemNames.empty()) continue;
        DatumList names;
        for (const std::string_view item : found->itemNames) names.emplace_back(builder.intern(item));
        tuples.emplace_back(std::move(names));
    }
    return tuples;
}

/// An input that is a tensor has no type in the model, so a comparison would not tell it from one that is a number.
/// This adds a hash of the declared types.
void hashArgumentTypes(const Function& method, ModelBuilder& builder) {
    std::uint64_t hash = 0;
    for (std::size_t index = 1; index < method.parameters.size(); ++index) {
        const std::string_view type = method.parameters[index].type;
        if (!type.empty() && type != "Tensor") hash += hashCombine(index, hashBytes(withoutMangling(type)));
    }
    if (hash != 0) builder.addUnparsed(Text::tr("Argument types of {}", method.name), Omitted{hash});
}

} // namespace

void describeSignature(const Function& method, const MethodDraft& draft, GraphId id, Library& library,
                       ModelBuilder& builder) {
    Graph& graph = builder.graph(id);
    const auto showTensor = [](const Term& leaf) {
        return leaf.is<Weight>() ? Datum(TensorRef{leaf.as<Weight>()->id}) : Omitted();
    };
    for (std::size_t index = 0; index < graph.inputs.size(); ++index) {
        const ValueId input = graph.inputs[index];
        SignatureEntry entry{.kind = "user_input", .name = builder.value(input).name, .value = input};
        if (const Term& given = draft.defaults[index]; !given.is<Unset>())
            entry.defaultValue = datumOf(given, builder, showTensor);
        graph.signature.inputs.push_back(std::move(entry));
    }
    for (const ValueId output : graph.outputs)
        graph.signature.outputs.push_back({.kind = "user_output", .name = builder.value(output).name, .value = output});

    if (draft.result.sequence() != nullptr) {
        std::string nesting;
        appendNesting(draft.result, builder, nesting);
        graph.attributes.push_back({"output_structure", builder.intern(nesting)});
        std::vector<std::string> paths;
        collectPaths(draft.result, method.resultType, {}, library, paths);
        if (paths.size() == graph.outputs.size()) {
            for (std::size_t index = 0; index < paths.size(); ++index)
                nameOutput(graph.outputs[index], paths[index], builder);
        }
    }
    if (DatumList tuples = namedTuplesIn(method.resultType, library, builder); !tuples.empty())
        graph.attributes.push_back({"output_names", std::move(tuples)});
    hashArgumentTypes(method, builder);
}

} // namespace netlens::torchscript
