#include "core/io/registry.h"

#include "core/base/load_budget.h"
#include "core/io/file.h"
#include "core/io/output_file.h"
#include "core/io/refusal.h"

namespace netlens {
namespace {

/// An archive with more entries than this is not someone's zipped model.
constexpr std::size_t kMostWrappedFiles = 64;

} // namespace

std::shared_ptr<const Model> FormatRegistry::load(const std::string& path, Progress& progress) const {
    LoadContext context(path, progress);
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

void FormatRegistry::read(const Source& source, LoadContext& context, ModelBuilder& builder) const {
    // The causes of a refusal are surer than any format that has no magic number.
    const bool isContainer = source.head().empty() || source.hasAt(0, "PK\3\4") || source.archive() != nullptr;
    if (const Format* format = choose(source, isContainer ? Match::Certain : Match::Plausible)) {
        return format->read(source, context, builder);
    }

    // Files with a magic number go first, so that a pickle of labels beside a model does not count as a second one.
    const bool mayWrap = source.archive() != nullptr && source.archive()->entries().size() <= kMostWrappedFiles;
    for (const Match least : {Match::Certain, Match::Plausible}) {
        std::vector<Source> wrapped;
        std::string_view folder;
        for (const Archive::Entry& entry : mayWrap ? source.archive()->entries() : std::span<const Archive::Entry>()) {
            context.progress().checkCancelled();
            Source inner(entry.bytes);
            if (choose(inner, least) == nullptr) continue;
            wrapped.push_back(std::move(inner));
            folder = std::string_view(entry.name).substr(0, entry.name.rfind('/') + 1);
        }
        if (wrapped.size() > 1) throw Error(Text::tr("This archive holds several model files; unpack it first."));
        if (wrapped.empty()) continue;
        for (const Archive::Entry& entry : source.archive()->under(folder))
            context.addSibling(entry.name.substr(folder.size()), entry.bytes);
        return choose(wrapped.front(), least)->read(wrapped.front(), context, builder);
    }
    throw Error(refusalCause(source));
}

} // namespace netlens
