#include "core/io/registry.h"

#include "core/base/load_budget.h"
#include "core/io/file.h"
#include "core/io/json.h"
#include "core/io/output_file.h"

#include <algorithm>

namespace netlens {
namespace {

/// An archive with more entries than this is not someone's zipped model.
constexpr std::size_t kMostWrappedFiles = 64;

bool isWebPage(std::string_view head) {
    std::string start(skipJsonLead(head).substr(0, 1024));
    std::ranges::transform(start, start.begin(), [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; });
    return start.starts_with('<') && (start.starts_with("<!doctype html") || start.find("<html") != std::string::npos);
}

bool isCompressed(std::string_view head) {
    const auto magics = {"\x1f\x8b\x08", "\xfd\x37zXZ", "\x28\xb5\x2f\xfd", "BZh", "7z\xbc\xaf", "Rar!"};
    return std::ranges::any_of(magics, [&](const char* magic) { return head.starts_with(magic); });
}

/// What a file that no format wants is instead.
std::string refusalCause(const Source& source) {
    const std::string_view head = source.head();
    if (head.empty()) return Text::tr("The file is empty.");
    if (head.starts_with("version https://git-lfs.")) {
        return Text::tr("This is a Git LFS pointer, not the model itself; \"git lfs pull\" fetches that.");
    }
    if (isWebPage(head)) return Text::tr("This is a web page (HTML), not a model; the download may need a sign-in.");
    if (isCompressed(head)) return Text::tr("This is a compressed file; unpack it first.");
    // Opening a damaged archive again throws its cause.
    if (source.archive() != nullptr || Archive::open(source.bytes())) {
        return Text::tr("This archive holds no model in a supported format.");
    }
    if (!source.jsonHead().empty()) return Text::tr("This JSON file holds no model in a supported format.");
    return Text::tr("This is not a model in a supported format.");
}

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

    std::vector<Source> wrapped;
    if (source.archive() != nullptr && source.archive()->entries().size() <= kMostWrappedFiles) {
        for (const Archive::Entry& entry : source.archive()->entries()) {
            context.progress().checkCancelled();
            Source inner(entry.bytes);
            if (choose(inner, Match::Certain) != nullptr) wrapped.push_back(std::move(inner));
        }
    }
    if (wrapped.empty()) throw Error(refusalCause(source));
    if (wrapped.size() > 1) throw Error(Text::tr("This archive holds several model files; unpack it first."));
    choose(wrapped.front(), Match::Certain)->read(wrapped.front(), context, builder);
}

} // namespace netlens
