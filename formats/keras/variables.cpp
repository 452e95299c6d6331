#include "formats/keras/variables.h"

#include "core/base/words.h"

#include <array>
#include <cctype>

namespace netlens::keras {

std::vector<std::string_view> variableNames(std::string_view className, Json config) {
    // After a colon comes the setting that can turn a variable off.
    static constexpr auto kVariables = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"SeparableConv*", "depthwise_kernel pointwise_kernel bias:use_bias"},
        {"Dense EinsumDense querydense keydense valuedense outputdense Conv1D* Conv2D* Conv3D* DepthwiseConv*",
         "kernel bias:use_bias"},
        {"BatchNormalization SyncBatchNormalization", "gamma:scale beta:center moving_mean moving_variance"},
        {"LayerNormalization GroupNormalization", "gamma:scale beta:center"},
        {"RMSNormalization", "scale"},
        {"Normalization", "mean variance count"},
        {"Embedding", "embeddings"},
        {"PReLU", "alpha"},
        {"LSTM GRU SimpleRNN ConvLSTM* cell", "kernel recurrent_kernel bias:use_bias"},
    });
    std::vector<std::string_view> names;
    for (auto [classes, words] : kVariables) {
        if (!matchesAnyWord(classes, className, Spelling::Loose)) continue;
        while (!words.empty()) {
            std::string_view setting = takeUntil(words, ' ');
            const std::string_view name = takeUntil(setting, ':');
            if (config[setting].boolean().value_or(true)) names.push_back(name);
        }
        break;
    }
    return names;
}

std::string snakeCase(std::string_view className) {
    const auto isLower = [&](std::size_t at) {
        return at < className.size() && className[at] >= 'a' && className[at] <= 'z';
    };
    std::string name;
    for (std::size_t at = 0; at < className.size(); ++at) {
        const auto letter = static_cast<unsigned char>(className[at]);
        if (at > 0 && std::isupper(letter) != 0 && (isLower(at - 1) || isLower(at + 1))) name += '_';
        name += static_cast<char>(std::tolower(letter));
    }
    return name;
}

std::string_view withoutCounter(std::string_view name) {
    const std::size_t last = name.find_last_not_of("0123456789");
    return last != std::string_view::npos && last + 1 < name.size() && name[last] == '_' ? name.substr(0, last) : name;
}

} // namespace netlens::keras
