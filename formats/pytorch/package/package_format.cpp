#include "core/base/words.h"
#include "core/io/attachments.h"
#include "core/io/optional_part.h"
#include "core/io/unparsed.h"
#include "formats/pytorch/checkpoint/contents.h"
#include "formats/pytorch/checkpoint/globals.h"
#include "formats/pytorch/checkpoint/modules.h"
#include "formats/pytorch/formats.h"
#include "formats/pytorch/torchscript/files/script_archive.h"

#include <algorithm>

namespace netlens::pytorch {
namespace {

constexpr std::string_view kExternModules = ".data/extern_modules";
constexpr std::string_view kPackageOwn = ".data/";
constexpr std::string_view kScriptFolder = ".data/ts_code/";

/// A pickled resource may have any name, so an entry without ".pkl" is judged by its first bytes.
bool isPackagedPickle(const Archive::Entry& entry) {
    if (entry.name.starts_with(kScriptFolder)) return false;
    if (entry.name.ends_with(".pkl")) return true;
    if (entry.name.starts_with(kPackageOwn) || entry.name.ends_with(".py")) return false;
    const std::string head = entry.bytes.head(2);
    return head == "\x80\x03" || head == "\x80\x04";
}

/// "model.weights" for "model/weights.pkl"
std::string pathOfResource(std::string_view name) {
    std::string path(name.substr(0, name.rfind(".pkl")));
    std::ranges::replace(path, '/', '.');
    return path;
}

/// The resources that are scripted modules, by the folder below `kScriptFolder` that holds each.
using ScriptPaths = std::map<std::string, std::string, std::less<>>;

/// Reads every scripted module. One that is only a part of a resource has no path, and is named after its folder.
void readPackagedScripts(const Archive& archive, const ScriptPaths& paths, Progress& progress, ModelBuilder& builder) {
    for (const Archive::Entry& entry : archive.under(kScriptFolder)) {
        std::string_view rest = std::string_view(entry.name).substr(kScriptFolder.size());
        const std::string_view id = takeUntil(rest, '/');
        if (rest != "data.pkl") continue;
        const auto known = paths.find(id);
        const std::string path = known != paths.end() ? known->second : fmt::format("ts_code.{}", id);
        readOptionalPart(entry.name, builder,
                         [&] { torchscript::readPackagedModule(archive, id, path, progress, builder); });
    }
}

void readPackagedPickles(const Archive& archive, const std::vector<Archive::Entry>& pickles, Progress& progress,
                         ModelBuilder& builder) {
    const pickle::Storages storages{[&](const std::string& key) {
                                        const std::string_view ending = key.ends_with(".storage") ? "" : ".storage";
                                        return archive.find(fmt::format("{}{}{}", kPackageOwn, key, ending));
                                    },
                                    pickle::isBigEndian(archive)};
    modules::ModuleTree tree(builder);
    std::set<pickle::Global> globals;
    std::size_t done = 0;
    std::size_t failed = 0;
    ScriptPaths scripts;
    bool hasOthers = false;
    for (const auto& [name, bytes] : pickles) {
        progress.report(done++, pickles.size());
        try {
            const pickle::Pickle content(bytes, progress);
            globals.insert(content.globals().begin(), content.globals().end());
            const std::string path = pickles.size() == 1 ? "" : pathOfResource(name);
            if (content.root().className() == "torch.jit._script.unpackage_script_module") {
                scripts.try_emplace(std::string(content.root().arguments()[0].text()), path);
                continue;
            }
            hasOthers = true;
            addContents(content, storages, path, tree, progress, builder);
        } catch (const Error& error) {
            ++failed;
            if (failed == pickles.size()) throw;
            builder.warn(Text::tr("{0} is not shown. {1}", name, error.what()));
        }
    }
    readPackagedScripts(archive, scripts, progress, builder);
    const bool hasGraphs = !builder.model().graphs.empty();
    if (hasOthers || !hasGraphs) finishModuleTree(std::move(tree), builder);
    if (hasGraphs) builder.setNotice({});
    addGlobalsSection(globals, builder);
}

} // namespace

Match PackageFormat::match(const Source& source) const {
    return source.archive() != nullptr && source.archive()->contains(kExternModules) ? Match::Certain : Match::No;
}

void PackageFormat::read(const Source& source, LoadContext& context, ModelBuilder& builder) const {
    const Archive& archive = *source.archive();
    builder.setFormat("pytorch-package", Text::tr("torch.package archive"));

    std::vector<Archive::Entry> pickles;
    Attachments sources(builder);
    Attachments resources(builder);
    for (const Archive::Entry& entry : archive.entries()) {
        context.progress().checkCancelled();
        if (isPackagedPickle(entry)) {
            pickles.push_back(entry);
        } else if (entry.name.ends_with(".py")) {
            sources.add(entry.name, entry.bytes);
            addUnparsedStructure(entry.name, entry.bytes, builder);
        } else if (!entry.name.starts_with(kPackageOwn) && entry.name != "byteorder") {
            resources.add(entry.name, entry.bytes);
            addUnparsedStructure(entry.name, entry.bytes, builder);
        }
    }

    DatumList external;
    const std::string lines = archive.require(kExternModules).head(1U << 20U);
    for (std::string_view rest = lines; !rest.empty();) external.emplace_back(builder.intern(takeUntil(rest, '\n')));
    builder.addSection(Text::tr("Package"), {{Label::of("External modules"), std::move(external)}});
    readPackagedPickles(archive, pickles, context.progress(), builder);
    resources.finishSection(Text::tr("Extra files"));
    sources.finishSection(Text::tr("Source code"), true);
}

} // namespace netlens::pytorch
