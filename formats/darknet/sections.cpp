#include "formats/darknet/sections.h"

#include "core/base/byte_order_mark.h"
#include "core/base/words.h"
#include "formats/common/layers/text.h"

#include <algorithm>
#include <array>
#include <utility>

namespace netlens::darknet {
namespace {

/// The next line, without its comment and, as Darknet reads it, without any spaces.
std::string takeLine(std::string_view& text) {
    std::string line(takeUntil(text, '\n'));
    std::erase_if(line, [](char letter) { return letter == ' ' || letter == '\t' || letter == '\r'; });
    line.resize(std::min(line.find('#'), line.size()));
    return line.starts_with(';') ? "" : line;
}

std::string_view typeOf(std::string_view heading) {
    static constexpr auto kShortForms =
        std::to_array<std::pair<std::string_view, std::string_view>>({{"conv", "convolutional"},
                                                                      {"conn", "connected"},
                                                                      {"max", "maxpool"},
                                                                      {"avg", "avgpool"},
                                                                      {"soft", "softmax"},
                                                                      {"local_avg", "local_avgpool"},
                                                                      {"network", "net"}});
    const std::string_view name = heading.substr(1, heading.find(']') - 1);
    const auto* found = std::ranges::find_if(kShortForms, [&](const auto& form) { return form.first == name; });
    return found != kShortForms.end() ? found->second : name;
}

} // namespace

bool isConfiguration(std::string_view head) {
    if (head.find("[net") == std::string_view::npos) return false;
    bool isFirst = true;
    // Other programs have a section for the network too, but no layers.
    for (head = withoutByteOrderMark(head); !head.empty();) {
        const std::string line = takeLine(head);
        if (line.empty()) continue;
        const std::string_view type = line.starts_with('[') ? typeOf(line) : "";
        if (isFirst && type != "net") return false;
        isFirst = false;
        if (matchesAnyWord("convolutional connected *pool crop rnn gru lstm crnn local route shortcut softmax upsample "
                           "reorg* region yolo activation batchnorm",
                           type))
            return true;
    }
    return false;
}

std::vector<Section> readSections(std::string_view text, ModelBuilder& builder) {
    std::vector<Section> sections;
    std::unordered_set<std::string_view> keys;
    text = withoutByteOrderMark(text);
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string line = takeLine(text);
        if (line.empty()) continue;
        if (line.starts_with('[')) {
            if (line.find(']') == std::string::npos) layers::throwDamagedAt(number, line);
            sections.push_back({builder.intern(typeOf(line)), {}, number});
            keys = {};
        } else if (line.find('=') == std::string::npos || sections.empty()) {
            builder.warn(Text::tr("Line {} is neither a section nor an option, and is left out.", number));
        } else {
            std::string_view value = line;
            const Str key = builder.intern(takeUntil(value, '='));
            // Of a repeated key, the first counts.
            const bool isNew = keys.insert(key).second;
            if (isNew)
                sections.back().options.emplace_back(key,
                                                     layers::wholeIfExact(layers::settingOf(value, builder, true)));
        }
    }
    return sections;
}

} // namespace netlens::darknet
