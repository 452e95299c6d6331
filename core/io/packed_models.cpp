#include "core/io/packed_models.h"

#include "core/base/natural_order.h"
#include "core/io/entry_name.h"

#include <algorithm>
#include <tuple>

namespace netlens {

void PackedModels::add(const Archive::Entry& file, const Source& source, const Format& format) {
    const FileRole role = format.roleOf(source);
    if (role == FileRole::Weights && format.match(source) == Match::Plausible) {
        try {
            LoadContext alone({}, m_context.progress());
            ModelBuilder trial;
            format.read(source, alone, trial);
        } catch (const Error&) {
            return;
        }
    }
    m_models.push_back({file.name, file.bytes, &format, role});
}

void PackedModels::addArchiveItself(const Source& source, const Format& format) {
    m_models.push_back({source.archive()->topFolder(), source.bytes(), &format, FileRole::Model, true});
}

ModelBuilder PackedModels::read() && {
    std::ranges::stable_sort(m_models, {}, [](const Packed& model) {
        return std::tuple(!model.isArchiveItself, model.role, model.name.size());
    });
    const auto pickedAs = [&](bool isWeights) {
        return std::ranges::find_if(m_models, [&](const Packed& model) {
            return (model.role == FileRole::Weights) == isWeights && m_context.isPicked(model.name);
        });
    };
    if (const auto picked = pickedAs(false); picked != m_models.end()) return readOne(*picked);
    ModelBuilder first = readFirst();
    // Picked weights are shown alone only if the first model offers them and did not take them as its own.
    const auto weights = pickedAs(true);
    if (weights == m_models.end()) return first;
    const auto offersThem = [&](const Choice& choice) {
        return choice.picked != weights->name && std::ranges::count(choice.files, std::string_view(weights->name)) > 0;
    };
    if (std::ranges::any_of(first.model().choices, offersThem)) return readOne(*weights);
    return first;
}

ModelBuilder PackedModels::readFirst() const {
    std::vector<std::string> warnings;
    std::exception_ptr firstFailure;
    for (const Packed& model : m_models) {
        // Weights alone are no stand-in for a model that is damaged.
        if (model.role == FileRole::Weights && m_models.front().role != FileRole::Weights) break;
        try {
            ModelBuilder builder = readOne(model);
            for (std::string& warning : warnings) builder.remark(std::move(warning));
            return builder;
        } catch (const Error& error) {
            if (!firstFailure) firstFailure = std::current_exception();
            warnings.push_back(Text::tr("{0} is not shown. {1}", model.name, error.what()));
        }
    }
    std::rethrow_exception(firstFailure);
}

ModelBuilder PackedModels::readOne(const Packed& model) const {
    LoadContext context = model.isArchiveItself ? m_context : m_context.inArchive(model.name, m_files);
    ModelBuilder builder;
    model.format->read(Source(model.bytes), context, builder);
    addOthers(model, context, builder);
    return builder;
}

void PackedModels::addOthers(const Packed& shown, const LoadContext& context, ModelBuilder& builder) const {
    const std::string_view folder = folderOfEntry(shown.name);
    // The files that the reader opened are parts of its model.
    const auto isPart = [&](std::string_view name) {
        return name.starts_with(folder) && context.hasOpened(name.substr(folder.size()));
    };
    Choice choice{.label = builder.intern(Text::tr("Model")), .picked = builder.intern(shown.name)};
    for (const Packed& other : m_models) {
        const bool isShown = &other == &shown;
        if (!isShown && isPart(other.name)) continue;
        choice.files.push_back(builder.intern(other.name));
        if (!isShown) builder.addUnparsed(fileOfEntry(other.name), OpaqueBytes(other.bytes));
    }
    if (choice.files.size() < 2) return;
    // The other models may need any file that this one does not.
    for (const Archive::Entry& file : m_files) {
        if (!isPart(file.name) && std::ranges::find(m_models, file.name, &Packed::name) == m_models.end())
            builder.addUnparsed(fileOfEntry(file.name), OpaqueBytes(file.bytes));
    }
    std::ranges::sort(choice.files, {}, [](Str name) { return naturalKey(name); });
    builder.addChoice(std::move(choice));
}

} // namespace netlens
