#include "core/io/optional_part.h"
#include "core/io/refusal.h"
#include "formats/common/modules/hub.h"
#include "formats/common/modules/shards.h"
#include "formats/pytorch/checkpoint/contents.h"
#include "formats/pytorch/checkpoint/distributed.h"
#include "formats/pytorch/checkpoint/distributed_folder.h"
#include "formats/pytorch/checkpoint/globals.h"
#include "formats/pytorch/checkpoint/modules.h"
#include "formats/pytorch/checkpoint/tar.h"
#include "formats/pytorch/formats.h"

#include <algorithm>

namespace netlens::pytorch {
namespace {

/// `Zips` is several zips in a row, and `Stream` the form from before PyTorch 1.6.
enum class SavedAs : std::uint8_t { Other, Zip, Zips, Tar, Stream, PlainPickle };

/// Judges by the first opcodes. Protocols 0 and 1 have no PROTO opcode, so such a pickle must also name a function of
/// numpy or torch that rebuilds a tensor.
bool startsLikePickle(std::string_view head) {
    const auto has = [&](std::string_view text) { return head.find(text) != std::string_view::npos; };
    // joblib puts the elements of arrays between the opcodes.
    if (head.size() < 3 || has("joblib.numpy_pickle")) return false;
    if (head[0] != '\x80') return head.find_first_of("(}]c") == 0 && (has("cnumpy") || has("ctorch")) && has("\n_re");
    constexpr std::string_view kFirstOpcodes = "\x95}])(cXUTBCNKMJG\x88\x89\x8a\x8c\x8f";
    return head[1] >= 2 && head[1] <= 5 && kFirstOpcodes.find(head[2]) != std::string_view::npos;
}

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
    if (head.starts_with("PK")) {
        const std::vector<Bytes> zips = splitZips(source.bytes());
        return zips.size() > 1 && formOf(Source(zips.front())) == SavedAs::Zip ? SavedAs::Zips : SavedAs::Other;
    }
    return startsLikePickle(head) ? SavedAs::PlainPickle : SavedAs::Other;
}

pickle::Stream loadSaved(const Source& source, SavedAs form, const Progress& progress) {
    if (form == SavedAs::Tar) return readTarCheckpoint(*source.archive(), progress);
    if (form == SavedAs::Stream) return pickle::readStream(source.bytes(), progress);
    const bool isZip = form == SavedAs::Zip;
    pickle::Pickle content(isZip ? source.archive()->require("data.pkl") : source.bytes(), progress);
    std::set<pickle::Global> globals = content.globals();
    const Bytes rest = isZip ? Bytes() : source.bytes().from(content.size());
    return {std::move(content), isZip ? pickle::storagesIn(*source.archive(), "data/") : pickle::Storages(),
            std::move(globals), rest};
}

std::string describeForm(SavedAs form) {
    switch (form) {
    case SavedAs::Zip:
    case SavedAs::Zips: return Text::tr("PyTorch checkpoint");
    case SavedAs::PlainPickle: return Text::tr("Python pickle");
    default: return Text::tr("PyTorch checkpoint, in a form from before version 1.6");
    }
}

/// An index of sharded checkpoints differs from one of safetensors shards only in the endings of the files that it
/// names.
bool isIndexOfCheckpoints(const Source& source) {
    const auto namesFile = [&](const char* ending) { return source.head().find(ending) != std::string_view::npos; };
    const auto endings = {".bin\"", ".pt\"", ".pth\"", ".ckpt\""};
    return modules::isShardIndex(source) && !namesFile(".safetensors\"") && std::ranges::any_of(endings, namesFile);
}

std::optional<std::string> usualCheckpointFile(const std::vector<std::string>& names) {
    return modules::usualWeightsFile(names, "pytorch_model diffusion_pytorch_model adapter_model", "bin");
}

void readShardedCheckpoint(const Bytes& index, LoadContext& context, ModelBuilder& builder) {
    builder.setFormat("pytorch-checkpoint", describeForm(SavedAs::Zip));
    modules::ModuleTree tree(builder);
    std::set<pickle::Global> globals;
    const auto read = [&](const Bytes& shard) {
        const Source source(shard);
        const SavedAs form = formOf(source);
        if (form == SavedAs::Other || form == SavedAs::Zips) throw Error(refusalCause(source));
        pickle::Stream saved = loadSaved(source, form, context.progress());
        globals.merge(saved.globals);
        const std::size_t first = builder.model().tensors.size();
        addContents(saved.content, std::move(saved.storages), {}, tree, context.progress(), builder);
        std::vector<Str> names;
        for (const Tensor& tensor : std::span(builder.model().tensors).subspan(first)) names.push_back(tensor.name);
        return names;
    };
    for (const auto& [name, shard] : modules::readShards(index, read, context, builder)) tree.addAttribute(name, shard);
    finishModuleTree(std::move(tree), builder);
    addGlobalsSection(globals, builder);
}

/// Reads a file of several zips in a row: one of a torch.distributed checkpoint, or one that `torch.save` was called on
/// several times. `names` has the items' names by their offsets.
void readItems(const Bytes& file, const std::map<std::uint64_t, std::string>& names, LoadContext& context,
               ModelBuilder& builder) {
    modules::ModuleTree tree(builder);
    std::set<pickle::Global> globals;
    const std::vector<Bytes> zips = splitZips(file);
    for (std::size_t index = 0; index < zips.size(); ++index) {
        context.progress().report(index, zips.size());
        const auto named = names.find(zips[index].offsetInStore() - file.offsetInStore());
        const std::string name = named != names.end() ? named->second : std::to_string(index);
        readOptionalPart(name, builder, [&] {
            const Source source(zips[index]);
            if (formOf(source) != SavedAs::Zip) throw Error(refusalCause(source));
            pickle::Stream saved = loadSaved(source, SavedAs::Zip, context.progress());
            globals.merge(saved.globals);
            addContents(saved.content, std::move(saved.storages), name, tree, context.progress(), builder);
        });
    }
    finishModuleTree(std::move(tree), builder);
    builder.setNotice(names.empty()
                          ? Text::tr("This file holds several saved items in a row. They are numbered, since no "
                                     ".metadata file beside it names them.")
                          : Text::tr("This is one file of a torch.distributed checkpoint; the others may hold more."));
    addGlobalsSection(globals, builder);
}

} // namespace

Match CheckpointFormat::match(const Source& source) const {
    if (isIndexOfCheckpoints(source) || isDistributedMetadata(source.head())) return Match::Certain;
    const SavedAs form = formOf(source);
    return form == SavedAs::Other ? Match::No : form == SavedAs::PlainPickle ? Match::Plausible : Match::Certain;
}

FileRole CheckpointFormat::roleOf(const Source& source) const {
    if (isIndexOfCheckpoints(source) || isDistributedMetadata(source.head())) return FileRole::Index;
    return formOf(source) == SavedAs::PlainPickle ? FileRole::Weights : FileRole::Model;
}

std::optional<std::string> CheckpointFormat::entryOfFolder(LoadContext& context) const {
    if (isDistributedMetadata(context.openSibling(kDistributedMetadata).head(256)))
        return std::string(kDistributedMetadata);
    const std::vector<std::string> names = context.siblingNames();
    return modules::usualSafetensorsFile(names) ? std::nullopt : usualCheckpointFile(names);
}

void CheckpointFormat::read(const Source& source, LoadContext& context, ModelBuilder& builder) const {
    if (isDistributedMetadata(source.head())) return readDistributedCheckpoint(source.bytes(), context, builder);
    if (usualCheckpointFile({context.fileName()})) modules::readConfig("config.json", context, builder);
    if (isIndexOfCheckpoints(source)) return readShardedCheckpoint(source.bytes(), context, builder);
    const SavedAs form = formOf(source);
    builder.setFormat("pytorch-checkpoint", describeForm(form));
    if (form == SavedAs::Zip || form == SavedAs::Zips) {
        const std::map<std::uint64_t, std::string> names = distributedItemNames(context, builder);
        if (form == SavedAs::Zips || (!names.empty() && !splitZips(source.bytes()).empty()))
            return readItems(source.bytes(), names, context, builder);
    }
    pickle::Stream saved = loadSaved(source, form, context.progress());
    if (saved.rest.size() > 0) {
        builder.remark(Text::tr("More follows the saved object in the file, and is not shown: {}.",
                                formatBytes(saved.rest.size())));
        builder.addUnparsed(Text::tr("what follows the saved object"), OpaqueBytes(saved.rest));
    }

    modules::ModuleTree tree(builder);
    addContents(saved.content, std::move(saved.storages), {}, tree, context.progress(), builder);
    if (form == SavedAs::PlainPickle && builder.model().tensors.empty()) {
        throw Error(Text::tr("This is a Python pickle that holds no model."));
    }
    builder.addSection(Text::tr("Contents"), tree.at({}).attributes);
    finishModuleTree(std::move(tree), builder);
    modules::addAdapterOrigins(context, builder);

    addGlobalsSection(saved.globals, builder);
    std::map<std::string_view, std::string_view> sourcesByClass;
    for (const auto& [className, text] : saved.content.classSources()) sourcesByClass.try_emplace(className, text);
    Attributes sources;
    for (const auto& [className, text] : sourcesByClass)
        sources.push_back({builder.intern(className), builder.intern(text)});
    builder.addSection(Text::tr("Source code"), std::move(sources), true);
}

} // namespace netlens::pytorch
