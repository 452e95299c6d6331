#include "formats/pytorch/checkpoint/flow/forward.h"

#include "core/base/load_budget.h"
#include "core/base/words.h"
#include "formats/pytorch/checkpoint/flow/container_code.h"
#include "formats/pytorch/checkpoint/flow/settings.h"

#include <algorithm>

namespace netlens::pytorch {
namespace {

using modules::Module;

/// `f` is a layer's number or a list of them. A negative one counts back from the layer itself.
std::optional<Forward::Step> recordedStep(const Module& layer, std::int64_t position) {
    if (!recordsItsSources(layer)) return std::nullopt;
    const Datum& from = *findAttribute(layer.attributes, "f");
    const bool isAtOwnNumber = *attributeAs<std::int64_t>(layer.attributes, "i") == position;
    Forward::Step step{.takesList = from.as<DatumList>() != nullptr};
    for (const Datum& item : step.takesList ? *from.as<DatumList>() : DatumList{from}) {
        const auto* number = item.as<std::int64_t>();
        if (number == nullptr || *number >= position) return std::nullopt;
        // A layer that was moved can still read the one before it, but its other numbers no longer hold.
        if (*number != -1 && (!isAtOwnNumber || *number < -position)) return std::nullopt;
        step.sources.push_back((*number < 0 ? position + *number : *number) + 1);
    }
    return step;
}

bool holdsRoutedLayers(const Module& module) {
    const auto isRouted = [](const auto& entry) { return entry.second != nullptr && recordsItsSources(*entry.second); };
    return matchesAnyWord("torch.nn.modules.container.Sequential torch.nn.modules.container.ModuleList",
                          module.className) &&
           std::ranges::any_of(module.submodules, isRouted);
}

std::optional<Forward> stepsOf(const Module& module, bool isRouted) {
    Forward forward{.isRouted = isRouted};
    for (const auto& [name, layer] : module.submodules) {
        if (layer == nullptr) return std::nullopt;
        const std::size_t position = forward.steps.size();
        const std::optional<Forward::Step> step =
            isRouted ? recordedStep(*layer, static_cast<std::int64_t>(position)) : Forward::Step{{position}};
        if (!step) return std::nullopt;
        forward.steps.push_back(*step);
    }
    return forward;
}

std::optional<Forward> storedForward(const Module& module, ModelBuilder& builder) {
    const Str* text = attributeAs<Str>(module.internals, "_code");
    if (text == nullptr) text = attributeAs<Str>(module.attributes, "code");
    // Any number of modules may share one text, and each gets a syntax tree of its own.
    constexpr std::uint64_t kTreeBytesPerCharacter = 16;
    if (text != nullptr) LoadBudget::spendMemory(text->size() * kTreeBytesPerCharacter);
    std::optional<Code> code = text != nullptr ? parseForward(*text, builder) : std::nullopt;
    if (code) return Forward{.code = std::move(code), .storedCode = *text};
    builder.remark(Text::tr("The code of the module “{}” cannot be followed, so it has no edges inside.",
                            module.path.empty() ? "." : std::string_view(module.path)));
    return std::nullopt;
}

} // namespace

bool isChain(const Module& module) {
    constexpr std::string_view kChains = "torch.nn.modules.container.Sequential torch.nn.intrinsic.modules.fused.* "
                                         "torch.ao.nn.intrinsic.modules.fused.*";
    return matchesAnyWord(kChains, module.className) && !matchesAnyWord("*ConvAdd*", module.className);
}

bool recordsItsSources(const Module& layer) {
    return attributeAs<std::int64_t>(layer.attributes, "i") != nullptr &&
           (attributeAs<std::int64_t>(layer.attributes, "f") != nullptr ||
            attributeAs<DatumList>(layer.attributes, "f") != nullptr);
}

std::optional<Forward> forwardOf(const Module& module, ModelBuilder& builder) {
    if (module.className == kGraphModuleClass) return storedForward(module, builder);
    // One object may be given another forward than its class's.
    if (module.submodules.empty() || findAttribute(module.attributes, "forward") != nullptr) return std::nullopt;
    if (holdsRoutedLayers(module)) return stepsOf(module, true);
    const Module* first = module.submodules.front().second;
    const bool runsRoutedLayers = module.submodules.size() == 1 && first != nullptr && holdsRoutedLayers(*first) &&
                                  !module.className.starts_with("torch.");
    if (isChain(module) || runsRoutedLayers) return stepsOf(module, false);
    const std::string code = containerCode(module);
    if (code.empty()) return std::nullopt;
    return Forward{.code = parseForward(builder.intern(code), builder)};
}

} // namespace netlens::pytorch
