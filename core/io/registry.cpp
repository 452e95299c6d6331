#include "core/io/registry.h"

#include "core/io/file.h"

namespace netlens {

std::shared_ptr<const Model> FormatRegistry::load(const std::string& path, Progress& progress) const {
    LoadContext context(path, progress);
    return load(openFile(path), context);
}

std::shared_ptr<const Model> FormatRegistry::load(const Bytes& bytes, LoadContext& context) const {
    const Source source(bytes);
    const Format* chosen = nullptr;
    Match best = Match::No;
    for (const auto& format : m_formats) {
        const Match match = format->match(source);
        if (match > best) {
            best = match;
            chosen = format.get();
        }
        if (best == Match::Certain) break;
    }
    if (chosen == nullptr) throw Error(Text::tr("This is not a model in a supported format."));

    ModelBuilder builder;
    chosen->read(source, context, builder);
    // A reader may have turned a failed read into a warning; this one throws if the cause was a change on disk.
    static_cast<void>(bytes.head(1));
    return std::move(builder).finish();
}

} // namespace netlens
