#include "core/io/refusal.h"
#include "formats/common/modules/shards.h"
#include "formats/pytorch/checkpoint/contents.h"
#include "formats/pytorch/checkpoint/globals.h"
#include "formats/pytorch/checkpoint/tar.h"
#include "formats/pytorch/formats.h"

#include <algorithm>

namespace netlens::pytorch {
namespace {

enum class SavedAs : std::uint8_t { Other, Zip, Tar, Stream, PlainPickle };

SavedAs formOf(const Source& source) {
    if (const Archive* archive = source.archive()) {
        if (archive->contains("pickle") && archive->contains("tensors") && archive->contains("storages")) {
            return SavedAs::Tar;
        }
        for (const char* ofAnotherFormat : {"constants.pkl", "bytecode.pkl", "model.json", ".data/extern_modules"}) {
            if (archive->contains(ofAnotherFormat)) return SavedAs::Other;
        }
        return archive->contains("data.pkl") ? SavedAs::Zip : SavedAs::Other;
    }
    const std::string_view head = source.head();
    if (pickle::startsLikeStream(head)) return SavedAs::Stream;
    const bool namesProtocol = head.size() > 2 && head[0] == '\x80' && head[1] >= 2 && head[1] <= 5;
    return namesProtocol ? SavedAs::PlainPickle : SavedAs::Other;
}

pickle::Stream loadSaved(const Source& source, SavedAs form, const Progress& progress) {
    if (form == SavedAs::Tar) return readTarCheckpoint(*source.archive(), progress);
    if (form == SavedAs::Stream) return pickle::readStream(source.bytes(), progress);
    const bool isZip = form == SavedAs::Zip;
    pickle::Pickle content(isZip ? source.archive()->require("data.pkl") : source.bytes(), progress);
    std::set<pickle::Global> globals = content.globals();
    return {std::move(content), isZip ? pickle::storagesIn(*source.archive(), "data/") : pickle::Storages(),
            std::move(globals)};
}

std::string describeForm(SavedAs form) {
    switch (form) {
    case SavedAs::Zip: return Text::tr("PyTorch checkpoint");
    case SavedAs::PlainPickle: return Text::tr("Python pickle");
    default: return Text::tr("PyTorch checkpoint, in a form from before version 1.6");
    }
}

/// The index is the same as that of safetensors shards, but for the files that it names.
bool isIndexOfCheckpoints(const Source& source) {
    const auto namesFile = [&](const char* ending) { return source.head().find(ending) != std::string_view::npos; };
    const auto endings = {".bin\"", ".pt\"", ".pth\"", ".ckpt\""};
    return modules::isShardIndex(source) && !namesFile(".safetensors\"") && std::ranges::any_of(endings, namesFile);
}

void readShardedCheckpoint(const Bytes& index, LoadContext& context, ModelBuilder& builder) {
    builder.setFormat("pytorch-checkpoint", describeForm(SavedAs::Zip));
    modules::ModuleTree tree(builder);
    std::set<pickle::Global> globals;
    const auto read = [&](const Bytes& shard) {
        const Source source(shard);
        const SavedAs form = formOf(source);
        if (form == SavedAs::Other) throw Error(refusalCause(source));
        pickle::Stream saved = loadSaved(source, form, context.progress());
        globals.merge(saved.globals);
        const std::size_t first = builder.model().tensors.size();
        addContents(saved.content, std::move(saved.storages), {}, tree, context.progress(), builder);
        std::vector<Str> names;
        for (const Tensor& tensor : std::span(builder.model().tensors).subspan(first)) names.push_back(tensor.name);
        return names;
    };
    for (const auto& [name, shard] : modules::readShards(index, read, context, builder)) tree.addAttribute(name, shard);
    std::move(tree).finish();
    addGlobalsSection(globals, builder);
}

} // namespace

Match CheckpointFormat::match(const Source& source) const {
    if (isIndexOfCheckpoints(source)) return Match::Certain;
    const SavedAs form = formOf(source);
    return form == SavedAs::Other ? Match::No : form == SavedAs::PlainPickle ? Match::Plausible : Match::Certain;
}

void CheckpointFormat::read(const Source& source, LoadContext& context, ModelBuilder& builder) const {
    if (isIndexOfCheckpoints(source)) return readShardedCheckpoint(source.bytes(), context, builder);
    const SavedAs form = formOf(source);
    builder.setFormat("pytorch-checkpoint", describeForm(form));
    pickle::Stream saved = loadSaved(source, form, context.progress());

    modules::ModuleTree tree(builder);
    addContents(saved.content, std::move(saved.storages), {}, tree, context.progress(), builder);
    if (form == SavedAs::PlainPickle && builder.model().tensors.empty()) {
        throw Error(Text::tr("This is a Python pickle that holds no model."));
    }
    builder.addSection(Text::tr("Contents"), tree.at({}).attributes);
    std::move(tree).finish();

    addGlobalsSection(saved.globals, builder);
    std::map<std::string_view, std::string_view> sourcesByClass;
    for (const auto& [className, text] : saved.content.classSources()) sourcesByClass.try_emplace(className, text);
    Attributes sources;
    for (const auto& [className, text] : sourcesByClass)
        sources.push_back({builder.intern(className), builder.intern(text)});
    builder.addSection(Text::tr("Source code"), std::move(sources), true);
}

} // namespace netlens::pytorch
