#include "core/base/byte_order_mark.h"
#include "core/base/words.h"
#include "core/io/registry.h"
#include "formats/common/layers/text.h"
#include "formats/openvino/elements.h"
#include "formats/openvino/graphs.h"

#include <algorithm>

namespace netlens::openvino {
namespace {

/// Whether the first element is `net`, and `layers` follows.
bool startsWithNet(std::string_view head) {
    for (head = layers::trimmed(withoutByteOrderMark(head)); head.starts_with("<?") || head.starts_with("<!");) {
        const std::string_view end = head.starts_with("<!--") ? "-->" : ">";
        if (head.find(end) == std::string_view::npos) return false;
        head = layers::trimmed(head.substr(head.find(end) + end.size()));
    }
    return matchesAnyWord("<net <Net", head.substr(0, head.find_first_of(" \t\r\n>"))) &&
           head.find("<layers") != std::string_view::npos;
}

void parseXml(const std::string& text, pugi::xml_document& document) {
    const pugi::xml_parse_result result = document.load_buffer(text.data(), text.size());
    if (result) return;
    const auto end = text.begin() + std::clamp<std::ptrdiff_t>(result.offset, 0, std::ssize(text));
    layers::throwDamagedAt(std::count(text.begin(), end, '\n') + 1, result.description());
}

class OpenVinoFormat : public Format {
public:
    [[nodiscard]] Match match(const Source& source) const override {
        return startsWithNet(source.head()) ? Match::Certain : Match::No;
    }

    void read(const Source& source, LoadContext& context, ModelBuilder& builder) const override {
        builder.setFormat("openvino", "OpenVINO IR");
        pugi::xml_document document;
        parseXml(source.bytes().readAll(), document);
        const pugi::xml_node net = document.document_element();
        builder.addSection(Text::tr("Model"), {{Label::of("Name"), builder.intern(net.attribute("name").value())},
                                               {Label::of("IR version"), numberOf(net, "version")}});
        WeightReader weights(context, builder);
        readNet(net, weights, context.progress(), builder);
        for (const pugi::xml_node part : net.children()) {
            if (matchesAnyWord("layers edges", part.name())) continue;
            const bool isNote = matchesAnyWord("rt_info meta_data", part.name());
            Attributes content = isNote ? recordOf(part, builder) : weights.recordWithMeans(part);
            // Any other part may change the results, as the means do that IR before version 10 subtracts from an image.
            if (!isNote) builder.addUnparsed(part.name(), content);
            builder.addSection(part.name(), std::move(content), true);
        }
    }
};

} // namespace

void addFormats(FormatRegistry& registry) {
    registry.add(std::make_unique<OpenVinoFormat>());
}

} // namespace netlens::openvino
