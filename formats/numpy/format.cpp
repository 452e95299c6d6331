#include "core/base/natural_order.h"
#include "core/base/words.h"
#include "core/io/optional_part.h"
#include "core/io/registry.h"
#include "formats/common/modules/module_tree.h"
#include "formats/numpy/array.h"

#include <algorithm>
#include <map>

namespace netlens::numpy {
namespace {

constexpr std::string_view kEnding = ".npy";

bool isArrayEntry(const Archive::Entry& entry) {
    return entry.name.ends_with(kEnding);
}

/// A zip that also holds anything but notes may be a model with its sample inputs, and is left to the registry.
bool isNpz(const Archive* archive) {
    if (archive == nullptr || archive->kind() != Archive::Kind::Zip) return false;
    const auto belongs = [](const Archive::Entry& entry) {
        return isArrayEntry(entry) || matchesAnyWord("*.txt *.md *.json *.yaml *.yml", entry.name);
    };
    return std::ranges::any_of(archive->entries(), isArrayEntry) && std::ranges::all_of(archive->entries(), belongs);
}

/// Slashes group arrays as dots do. The tree splits only at dots, so the tensor is added under a dotted name, and then
/// it and the value that the tree made for it get their real name back.
void addToTree(Tensor tensor, modules::ModuleTree& tree, ModelBuilder& builder) {
    const Str name = tensor.name;
    std::string path(name.substr(name.starts_with('/') ? 1 : 0));
    std::ranges::replace(path, '/', '.');
    tensor.name = builder.intern(path);
    const TensorId id = builder.addTensor(std::move(tensor));
    tree.addTensor(id, false);
    builder.tensor(id).name = name;
    builder.value(builder.model().values.size() - 1).name = name;
}

void readArchive(const Archive& archive, Progress& progress, modules::ModuleTree& tree, ModelBuilder& builder) {
    std::multimap<std::string, const Archive::Entry*> sorted;
    for (const Archive::Entry& entry : archive.entries()) sorted.emplace(naturalKey(entry.name), &entry);
    std::size_t done = 0;
    for (const auto& each : sorted) {
        progress.report(done++, sorted.size());
        const Archive::Entry& entry = *each.second;
        const std::string name = archive.topFolder() + entry.name;
        if (!isArrayEntry(entry)) {
            builder.remark(Text::tr("{} is no array, and is not shown.", elided(name, 200)));
            builder.addUnparsed(name, OpaqueBytes(entry.bytes));
            continue;
        }
        readOptionalPart(name, builder, [&] {
            addToTree(readArray(entry.bytes, name.substr(0, name.size() - kEnding.size()), builder), tree, builder);
        });
    }
}

class NumpyFormat : public Format {
public:
    [[nodiscard]] Match match(const Source& source) const override {
        return source.hasAt(0, kMagic) || isNpz(source.archive()) ? Match::Certain : Match::No;
    }

    [[nodiscard]] FileRole roleOf(const Source&) const override { return FileRole::Weights; }

    void read(const Source& source, LoadContext& context, ModelBuilder& builder) const override {
        modules::ModuleTree tree(builder);
        if (source.hasAt(0, kMagic)) {
            builder.setFormat("numpy", Text::tr("NumPy array"));
            // Not named after the file, so that two files' arrays are compared with each other.
            addToTree(readArray(source.bytes(), "array", builder), tree, builder);
        } else {
            builder.setFormat("numpy", Text::tr("NumPy arrays"));
            readArchive(*source.archive(), context.progress(), tree, builder);
        }
        std::move(tree).finish();
        builder.setNotice(Text::tr("This file holds arrays but no graph, so nothing is connected."));
    }
};

} // namespace

void addFormats(FormatRegistry& registry) {
    registry.add(std::make_unique<NumpyFormat>());
}

} // namespace netlens::numpy
