#include "formats/pytorch/checkpoint/distributed.h"

#include "core/base/load_budget.h"
#include "core/base/saturate.h"
#include "core/io/optional_part.h"
#include "formats/pytorch/checkpoint/distributed_folder.h"
#include "formats/pytorch/pickle/pickle.h"

namespace netlens::pytorch {
namespace {

/// Where a chunk lies in its tensor: "[16:32,0:8]". Empty for a tensor in one piece, and for an item that is no tensor.
std::string placeOfChunk(pickle::Value description, pickle::Value index) {
    const auto offsets = index.find("offset").integers();
    const std::span<const pickle::Value> chunks = description.find("chunks").items();
    if (!offsets || chunks.size() < 2) return {};
    // The index is only a hint, but it saves a search through the chunks of all ranks.
    const auto hint = static_cast<std::uint64_t>(index.find("index").integer().value_or(0));
    for (std::size_t tried = 0; tried < chunks.size(); ++tried) {
        const pickle::Value chunk = chunks[(hint + tried) % chunks.size()].state();
        LoadBudget::spendWork(sizeof chunk * (1 + offsets->size()));
        if (chunk.find("offsets").integers() != offsets) continue;
        std::string text;
        for (std::size_t axis = 0; axis < offsets->size(); ++axis) {
            const std::uint64_t end = saturatingAdd((*offsets)[axis], chunk.find("sizes")[axis].integer().value_or(0));
            text += fmt::format("{}{}:{}", axis == 0 ? "" : ",", (*offsets)[axis], end);
        }
        return "[" + text + "]";
    }
    return {};
}

} // namespace

std::map<std::uint64_t, std::string> distributedItemNames(LoadContext& context, ModelBuilder& builder) {
    std::map<std::uint64_t, std::string> names;
    const Bytes file = context.openSibling(kDistributedMetadata);
    if (file.missing() || !file.head(1).starts_with('\x80')) return names;
    readOptionalPart(kDistributedMetadata, builder, [&] {
        const pickle::Pickle metadata(file, context.progress());
        const pickle::Value state = metadata.root().state();
        std::unordered_map<std::string_view, pickle::Value> descriptions;
        for (const auto& [name, description] : state.find("state_dict_metadata").entries())
            descriptions.emplace(name.text(), description.state());
        const std::string fileName = context.fileName();
        for (const auto& [index, place] : state.find("storage_data").entries()) {
            if (place.state().find("relative_path").text() != fileName) continue;
            const std::string_view name = index.state().find("fqn").text();
            LoadBudget::spendMemory(name.size());
            names[place.state().find("offset").integer().value_or(-1)] =
                std::string(name) + placeOfChunk(descriptions[name], index.state());
        }
    });
    return names;
}

} // namespace netlens::pytorch
