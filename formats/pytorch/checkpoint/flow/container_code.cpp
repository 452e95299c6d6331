#include "formats/pytorch/checkpoint/flow/container_code.h"

#include "core/base/words.h"
#include "formats/pytorch/checkpoint/flow/settings.h"

#include <algorithm>

namespace netlens::pytorch {
namespace {

using modules::Module;

const Module* submoduleNamed(const Module& module, std::string_view name) {
    const auto found = std::ranges::find(module.submodules, name, [](const auto& entry) { return entry.first; });
    return found != module.submodules.end() ? found->second : nullptr;
}

/// Attends from `y` to `source`.
std::string attentionCall(std::string_view module, std::string_view source, std::string_view masks) {
    return fmt::format("self.{0}(y, {1}, {1}, attn_mask = {2}_mask, key_padding_mask = {2}_key_padding_mask, "
                       "need_weights = False)[0]",
                       module, source, masks);
}

/// Residual steps, each with a normalization before or after it. The last is the feed-forward network.
std::string transformerLayerBody(const Module& module, std::string_view input, std::vector<std::string> steps) {
    const bool normFirst = boolSetting(module.attributes, "norm_first") == true;
    const bool hasActivation =
        findAttribute(module.attributes, "activation") != nullptr || submoduleNamed(module, "activation") != nullptr;
    steps.emplace_back("self.linear2(self.dropout(activation))");
    std::string code = fmt::format(" x = {}\n", input);
    for (std::size_t number = 1; number <= steps.size(); ++number) {
        code += normFirst ? fmt::format(" y = self.norm{}(x)\n", number) : " y = x\n";
        if (number == steps.size())
            code +=
                fmt::format(" activation = {}(self.linear1(y))\n", hasActivation ? "self.activation" : "torch.relu");
        code += fmt::format(" add_{0} = x + self.dropout{0}({1})\n", number, steps[number - 1]);
        code += normFirst ? fmt::format(" x = add_{}\n", number) : fmt::format(" x = self.norm{0}(add_{0})\n", number);
    }
    return code + " return x";
}

std::string transformerStackBody(const Module& module, std::string_view input, std::string_view moreArguments) {
    std::string code = fmt::format(" x = {}\n", input);
    const Module* layers = submoduleNamed(module, "layers");
    for (std::size_t index = 0; layers != nullptr && index < layers->submodules.size(); ++index)
        code += fmt::format(" x = getattr(self.layers, '{}')(x, {})\n", index, moreArguments);
    return code + (submoduleNamed(module, "norm") != nullptr ? " return self.norm(x)" : " return x");
}

std::string definition(std::string_view required, std::string_view optional, std::string_view body) {
    std::string code = fmt::format("def forward(self, {}", required);
    while (!optional.empty()) code += fmt::format(", {} = None", takeUntil(optional, ' '));
    return fmt::format("{}):\n{}", code, body);
}

std::string transformerCode(const Module& module, std::string_view name) {
    constexpr std::string_view kDecoderMasks =
        "tgt_mask memory_mask tgt_key_padding_mask memory_key_padding_mask tgt_is_causal memory_is_causal";
    const std::string decoderArguments = "memory, tgt_mask, memory_mask, tgt_key_padding_mask, memory_key_padding_mask";
    if (name == "TransformerEncoderLayer") {
        return definition("src", "src_mask src_key_padding_mask is_causal",
                          transformerLayerBody(module, "src", {attentionCall("self_attn", "y", "src")}));
    }
    if (name == "TransformerDecoderLayer") {
        return definition("tgt, memory", kDecoderMasks,
                          transformerLayerBody(module, "tgt",
                                               {attentionCall("self_attn", "y", "tgt"),
                                                attentionCall("multihead_attn", "memory", "memory")}));
    }
    if (name == "TransformerEncoder") {
        return definition("src", "mask src_key_padding_mask is_causal",
                          transformerStackBody(module, "src", "mask, src_key_padding_mask"));
    }
    if (name == "TransformerDecoder")
        return definition("tgt, memory", kDecoderMasks, transformerStackBody(module, "tgt", decoderArguments));
    if (name != "Transformer") return {};
    return definition("src, tgt",
                      "src_mask tgt_mask memory_mask src_key_padding_mask tgt_key_padding_mask memory_key_padding_mask "
                      "src_is_causal tgt_is_causal memory_is_causal",
                      " memory = self.encoder(src, src_mask, src_key_padding_mask)\n return self.decoder(tgt, " +
                          decoderArguments + ")");
}

} // namespace

std::string containerCode(const Module& module) {
    const auto [package, name] = modules::splitPath(module.className);
    if (package == "torch.nn.modules.transformer") return transformerCode(module, name);
    if (matchesAnyWord("torch.nn.parallel.*", package) && name.ends_with("DataParallel"))
        return definition("input", {}, " return self.module(input)");
    if (module.className == "torch._dynamo.eval_frame.OptimizedModule")
        return definition("input", {}, " return self._orig_mod(input)");
    if (matchesAnyWord("torch.ao.quantization.stubs torch.quantization.stubs", package) && name == "QuantWrapper")
        return definition("input", {}, " return self.dequant(self.module(self.quant(input)))");
    return {};
}

} // namespace netlens::pytorch
