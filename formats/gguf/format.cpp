#include "core/base/words.h"
#include "core/io/optional_part.h"
#include "core/io/registry.h"
#include "formats/common/modules/module_tree.h"
#include "formats/gguf/header.h"
#include "formats/gguf/names.h"

#include <algorithm>

namespace netlens::gguf {
namespace {

/// One file of a split model is "STEM-00002-of-00003.gguf". Gives the name of another, counted from 0, or nothing if
/// this one has been renamed.
std::optional<std::string> nameOfSplit(std::string name, std::int64_t own, std::int64_t other, std::int64_t count) {
    const auto numbering = [&](std::int64_t index) { return fmt::format("-{:05}-of-{:05}", index + 1, count); };
    const std::size_t at = name.rfind(numbering(own));
    if (at == std::string::npos) return std::nullopt;
    return name.replace(at, numbering(own).size(), numbering(other));
}

/// Any file of a split model stands for all of them. Only the first has the model's keys.
Header withOtherSplits(const Bytes& file, Header own, LoadContext& context, ModelBuilder& builder) {
    const std::int64_t count = valueOfKey<std::int64_t>(own.metadata, "split.count").value_or(0);
    const std::int64_t index = valueOfKey<std::int64_t>(own.metadata, "split.no").value_or(-1);
    if (count < 2 || count > UINT16_MAX || index < 0 || index >= count) return own;

    Header whole{own.version, own.bigEndian, own.metadata};
    Attributes files;
    for (std::int64_t split = 0; split < count; ++split) {
        const std::optional<std::string> name = nameOfSplit(context.fileName(), index, split, count);
        if (!name) {
            builder.warn(Text::tr("This is file {0} of {1} of a split model. The others are not shown, since its name "
                                  "does not lead to them.",
                                  index + 1, count));
            return own;
        }
        readOptionalPart(*name, builder, [&] {
            const Bytes bytes = split == index ? file : context.requireSibling(*name);
            Header part = split == index ? own : readHeader(bytes, context.progress(), builder);
            if (valueOfKey<std::int64_t>(part.metadata, "split.no") != split ||
                valueOfKey<std::int64_t>(part.metadata, "split.count") != count)
                throw Error(Text::tr("It is not file {0} of {1} of a split model.", split + 1, count));
            files.push_back({builder.intern(*name), ByteCount{bytes.size()}});
            if (split == 0) whole.metadata = std::move(part.metadata);
            std::ranges::move(part.tensors, std::back_inserter(whole.tensors));
        });
    }
    builder.addSection(Text::tr("Shards"), std::move(files));
    return whole;
}

void addModules(std::vector<Tensor> tensors, ModelBuilder& builder) {
    std::multimap<TensorSortKey, TensorId> sorted;
    for (Tensor& tensor : tensors) {
        TensorSortKey key = sortKeyOfTensor(tensor.name);
        sorted.emplace(std::move(key), builder.addTensor(std::move(tensor)));
    }
    modules::ModuleTree tree(builder);
    for (const auto& [key, tensor] : sorted) tree.addTensor(tensor);
    std::move(tree).finish();
}

/// The keys that say where a model is from are facts about it. The rest, its sizes and its tokenizer, decide what it
/// computes, and are the graph's attributes.
void addMetadata(Attributes metadata, ModelBuilder& builder) {
    Attributes facts;
    for (Attribute& key : metadata) {
        const bool isFact =
            matchesAnyWord("general.* split.* quantize.*", key.name) && key.name != "general.architecture";
        (isFact ? facts : builder.graph(0).attributes).push_back(std::move(key));
    }
    builder.addSection(Text::tr("Metadata"), std::move(facts));
}

class GgufFormat : public Format {
public:
    [[nodiscard]] Match match(const Source& source) const override {
        // The version's middle bytes are zero in either byte order, which no text's are.
        const bool isCut = source.head().size() < 8;
        return source.hasAt(0, "GGUF") && (isCut || source.hasAt(5, {"\0\0", 2})) ? Match::Certain : Match::No;
    }

    /// A projector, an adapter or an importance matrix only goes with a model.
    [[nodiscard]] FileRole roleOf(const Source& source) const override {
        const auto hasKey = [&](std::string_view key) { return source.head().find(key) != std::string_view::npos; };
        const bool isCompanion = hasKey("clip.has_") || hasKey("adapter.type") || hasKey("imatrix.chunk_size");
        return isCompanion ? FileRole::Weights : FileRole::Model;
    }

    void read(const Source& source, LoadContext& context, ModelBuilder& builder) const override {
        Header header = readHeader(source.bytes(), context.progress(), builder);
        builder.setFormat("gguf", header.bigEndian ? Text::tr("GGUF version {}, big-endian", header.version)
                                                   : Text::tr("GGUF version {}", header.version));
        header = withOtherSplits(source.bytes(), std::move(header), context, builder);
        const bool hasTensors = !header.tensors.empty();
        addModules(std::move(header.tensors), builder);
        if (!hasTensors) builder.setNotice(Text::tr("This file holds metadata but no weights."));
        addOrigins(header.metadata, builder);
        addMetadata(std::move(header.metadata), builder);
    }
};

} // namespace

void addFormats(FormatRegistry& registry) {
    registry.add(std::make_unique<GgufFormat>());
}

} // namespace netlens::gguf
