#include "core/io/registry.h"

#include "core/base/load_budget.h"
#include "core/io/file.h"
#include "core/io/optional_part.h"
#include "core/io/output_file.h"
#include "core/io/refusal.h"

namespace netlens {
namespace {

/// An archive with more entries than this is not someone's zipped model.
constexpr std::size_t kMostWrappedFiles = 64;

/// All files of an archive that may only wrap a model, under their whole names.
std::vector<Archive::Entry> wrappedFiles(const Archive* archive) {
    if (archive == nullptr || archive->entries().size() + archive->strays().size() > kMostWrappedFiles) return {};
    std::vector<Archive::Entry> files(archive->strays().begin(), archive->strays().end());
    for (const Archive::Entry& entry : archive->entries())
        files.push_back({archive->topFolder() + entry.name, entry.bytes});
    return files;
}

std::string severalModels() {
    return Text::tr("This archive holds several model files; unpack it first.");
}

} // namespace

std::shared_ptr<const Model> FormatRegistry::load(const std::string& path, Progress& progress,
                                                  std::vector<std::string> picks) const {
    LoadContext context(path, progress, std::move(picks));
    auto model = load(openFile(path), context);
    protectFromOutput(path);
    return model;
}

std::shared_ptr<const Model> FormatRegistry::load(const Bytes& bytes, LoadContext& context) const {
    const LoadBudget budget(bytes.size());
    // A reader may have turned a failure into a warning or another error. Reading throws if the file has changed.
    const auto checkFile = [&] {
        static_cast<void>(bytes.head(1));
        budget.check();
    };
    try {
        ModelBuilder builder;
        read(Source(bytes), context, builder);
        checkFile();
        return std::move(builder).finish();
    } catch (const Cancelled&) {
        throw;
    } catch (const Error&) {
        checkFile();
        throw;
    } catch (const std::bad_alloc&) {
        throw Error(Text::tr("There is not enough memory to read the file."));
    } catch (const std::exception& failure) {
        throw Error(Text::tr("The file cannot be read: {}.", failure.what()));
    }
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

void FormatRegistry::warnOfStrayModels(const Archive& archive, Progress& progress, ModelBuilder& builder) const {
    for (const Archive::Entry& stray : archive.strays()) {
        progress.checkCancelled();
        readOptionalPart(stray.name, builder, [&] {
            if (choose(Source(stray.bytes), Match::Plausible) != nullptr) throw Error(severalModels());
        });
    }
}

void FormatRegistry::read(const Source& source, LoadContext& context, ModelBuilder& builder) const {
    // The causes of a refusal are surer than any format that has no magic number.
    const bool isContainer = source.head().empty() || source.hasAt(0, "PK\3\4") || source.archive() != nullptr;
    if (const Format* format = choose(source, isContainer ? Match::Certain : Match::Plausible)) {
        if (source.archive() != nullptr) warnOfStrayModels(*source.archive(), context.progress(), builder);
        return format->read(source, context, builder);
    }

    // Files with a magic number go first, so that a pickle of labels beside a model does not count as a second one.
    const std::vector<Archive::Entry> files = wrappedFiles(source.archive());
    for (const Match least : {Match::Certain, Match::Plausible}) {
        std::vector<Source> wrapped;
        std::string_view folder;
        for (const Archive::Entry& file : files) {
            context.progress().checkCancelled();
            Source inner(file.bytes);
            if (choose(inner, least) == nullptr) continue;
            wrapped.push_back(std::move(inner));
            folder = std::string_view(file.name).substr(0, file.name.rfind('/') + 1);
        }
        if (wrapped.size() > 1) throw Error(severalModels());
        if (wrapped.empty()) continue;
        for (const Archive::Entry& file : files) {
            if (file.name.starts_with(folder)) context.addSibling(file.name.substr(folder.size()), file.bytes);
        }
        return choose(wrapped.front(), least)->read(wrapped.front(), context, builder);
    }
    throw Error(refusalCause(source));
}

} // namespace netlens
