#include "formats/common/modules/hub.h"

#include "core/base/words.h"
#include "core/io/json_datum.h"

#include <algorithm>

namespace netlens::modules {

std::optional<std::string> usualWeightsFile(const std::vector<std::string>& names, std::string_view stems,
                                            std::string_view extension) {
    const std::string ending = fmt::format(".{}", extension);
    while (!stems.empty()) {
        const std::string start = fmt::format("{}.", takeUntil(stems, ' '));
        for (const std::string& plain :
             {start + std::string(extension), fmt::format("{}{}.index.json", start, extension)}) {
            if (std::ranges::count(names, plain) != 0) return plain;
        }
        std::optional<std::string> shortest;
        for (const std::string& name : names) {
            const bool isWhole = name.ends_with(ending) && name.find("-of-") == std::string::npos;
            const bool isIndex = name.ends_with(".json") && name.find(ending + '.') != std::string::npos;
            if (name.starts_with(start) && (isWhole || isIndex) && (!shortest || name.size() < shortest->size()))
                shortest = name;
        }
        if (shortest) return shortest;
    }
    return std::nullopt;
}

std::optional<std::string> usualSafetensorsFile(const std::vector<std::string>& names) {
    return usualWeightsFile(names, "model diffusion_pytorch_model adapter_model", "safetensors");
}

void addSettings(const std::string& path, Json config, ModelBuilder& builder, bool closed) {
    // These keys only record how the files were saved. PEFT writes `target_modules` in any order, and the tensors'
    // names tell the targets anyway.
    constexpr std::string_view kNotCompared =
        "_name_or_path _commit_hash *_version base_model_name_or_path revision inference_mode target_modules";
    Attributes settings;
    Attributes others;
    for (Attribute& key : attributesOf(config, builder))
        (matchesAnyWord(kNotCompared, key.name) ? others : settings).push_back(std::move(key));
    builder.addSection(path, std::move(settings), closed);
    builder.addSection(Text::tr("{}, not compared", path), std::move(others), closed);
}

JsonDocument readConfig(const std::string& path, LoadContext& context, ModelBuilder& builder, bool closed) {
    const Bytes file = context.openSibling(path);
    if (file.missing()) return {};
    try {
        JsonDocument config(file);
        addSettings(path, config.root(), builder, closed);
        return config;
    } catch (const Error& error) {
        builder.remark(Text::tr("{0} is not shown. {1}", path, error.what()));
        return {};
    }
}

} // namespace netlens::modules
