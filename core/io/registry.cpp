#include "core/io/registry.h"

#include "core/base/load_budget.h"
#include "core/io/file.h"
#include "core/io/folder_search.h"
#include "core/io/output_file.h"
#include "core/io/packed_models.h"
#include "core/io/refusal.h"
#include "core/system/native_file.h"

namespace netlens {
namespace {

/// Every file is matched against the formats. An archive with more is a data set rather than a zipped model.
constexpr std::size_t kMostWrappedFiles = 4096;

/// The files of an archive that may be models, under their whole names. If the archive is itself one, those are the
/// files that were packed beside it.
std::vector<Archive::Entry> wrappedFiles(const Archive& archive, bool isModel) {
    std::vector<Archive::Entry> files(archive.strays().begin(), archive.strays().end());
    for (const Archive::Entry& entry : isModel ? std::span<const Archive::Entry>() : archive.entries())
        files.push_back({archive.topFolder() + entry.name, entry.bytes});
    return files;
}

/// Runs a reader within a budget for `files`, and turns whatever else it throws into an `Error`.
template <typename Read>
auto readGuarded(std::span<const Archive::Entry> files, Read read) {
    const LoadBudget budget(0);
    for (const Archive::Entry& file : files) LoadBudget::addFile(file.bytes.size());
    // A reader may have turned a failure into a warning or another error. Reading throws if the file has changed.
    const auto checkFiles = [&] {
        for (const Archive::Entry& file : files) static_cast<void>(file.bytes.head(1));
        budget.check();
    };
    try {
        auto result = read();
        checkFiles();
        return result;
    } catch (const Cancelled&) {
        throw;
    } catch (const Error&) {
        checkFiles();
        throw;
    } catch (const std::bad_alloc&) {
        throw Error(Text::tr("There is not enough memory to read the file."));
    } catch (const std::exception& failure) {
        throw Error(Text::tr("The file cannot be read: {}.", failure.what()));
    }
}

} // namespace

std::shared_ptr<const Model> FormatRegistry::load(const std::string& path, Progress& progress,
                                                  std::vector<std::string> picks) const {
    if (FileStamp::of(path).kind == FileStamp::Kind::Folder) return loadFolder(path, progress, std::move(picks));
    LoadContext context(path, progress, std::move(picks));
    auto model = load(openFile(path), context);
    protectFromOutput(path);
    return model;
}

std::shared_ptr<const Model> FormatRegistry::loadFolder(const std::string& path, Progress& progress,
                                                        std::vector<std::string> picks) const {
    const auto isModel = [this](const Source& source) { return choose(source, Match::Plausible) != nullptr; };
    const ModelFolder folder =
        readGuarded({}, [&] { return FolderSearch(m_formats, isModel, m_nameUnsupported, progress).find(path); });
    const std::string first = folder.path + '/' + (folder.entry ? *folder.entry : folder.files.front().name);
    LoadContext context(first, progress, std::move(picks));
    context.useFolder(folder.path);
    if (folder.entry) return load(openFile(first), context);

    return readGuarded(folder.files, [&] {
        PackedModels models(folder.files, context);
        for (const Archive::Entry& file : folder.files) {
            protectFromOutput(folder.path + '/' + file.name);
            const Source source(file.bytes);
            models.add(file, source, *choose(source, Match::Plausible));
        }
        if (models.empty()) throw Error(Text::tr("This folder holds no model in a supported format."));
        return std::move(models).read().finish();
    });
}

std::shared_ptr<const Model> FormatRegistry::load(const Bytes& bytes, LoadContext& context) const {
    const Archive::Entry file{{}, bytes};
    return readGuarded({&file, 1}, [&] { return read(Source(bytes), context).finish(); });
}

const Format* FormatRegistry::choose(const Source& source, Match least) const {
    const Format* chosen = nullptr;
    for (const auto& format : m_formats) {
        const Match match = format->match(source);
        if (match == Match::Certain) return format.get();
        if (match >= least && chosen == nullptr) chosen = format.get();
    }
    return chosen;
}

ModelBuilder FormatRegistry::read(const Source& source, LoadContext& context) const {
    // A format without a magic number must not claim an empty file or an archive: `explainRefusal` says what those are.
    const Archive* archive = source.archive();
    const bool isContainer = source.head().empty() || source.hasAt(0, "PK\3\4") || archive != nullptr;
    const Format* format = choose(source, isContainer ? Match::Certain : Match::Plausible);
    if (format != nullptr && (archive == nullptr || archive->strays().empty())) {
        ModelBuilder builder;
        format->read(source, context, builder);
        return builder;
    }
    if (archive == nullptr) throw Error(explainRefusal(source, {}));

    const std::vector<Archive::Entry> files = wrappedFiles(*archive, format != nullptr);
    const bool hasTooMany = files.size() > kMostWrappedFiles;
    if (hasTooMany && format == nullptr) {
        throw Error(Text::tr("This archive holds more than {} files, which is the limit for finding a model in one; "
                             "unpack it first.",
                             kMostWrappedFiles));
    }
    PackedModels models(files, context);
    if (format != nullptr) models.addArchiveItself(source, *format);
    for (const Archive::Entry& file : std::span(files).first(std::min(files.size(), kMostWrappedFiles))) {
        context.progress().checkCancelled();
        try {
            const Source inner(file.bytes);
            if (const Format* own = choose(inner, Match::Plausible)) models.add(file, inner, *own);
        } catch (const Error&) {
            // An encrypted file beside a model does not keep that from opening.
            if (format == nullptr) throw;
        }
    }
    if (models.empty()) throw Error(explainRefusal(source, files));
    return std::move(models).read();
}

std::string FormatRegistry::explainRefusal(const Source& source, std::span<const Archive::Entry> files) const {
    std::string_view name = m_nameUnsupported(source);
    for (const Archive::Entry& file : files) {
        if (isLfsPointer(file.bytes)) return lfsPointerNotShown(file.name);
        if (name.empty()) name = m_nameUnsupported(Source(file.bytes));
    }
    return name.empty() ? refusalCause(source) : Text::tr("netlens does not read this format: {}.", name);
}

} // namespace netlens
