#include "ui/document/model_file.h"

#include "core/io/registry.h"

#include <algorithm>

namespace netlens::ui {

ModelFile ModelFile::withPick(const Choice& choice, std::size_t index) const {
    ModelFile file = *this;
    for (const Str offered : choice.files) std::erase(file.picks, std::string_view(offered));
    file.picks.emplace_back(choice.files[index]);
    return file;
}

FileVersion ModelFile::read(const FormatRegistry& formats, Progress& progress) const {
    // The stamp comes first, so that a change during the read counts as a later version.
    const FileStamp stamp = FileStamp::of(path);
    return {formats.load(path, progress, picks), stamp};
}

bool isAnotherModel(const Model& before, const Model& after) {
    const auto samePick = [](const Choice& a, const Choice& b) { return a.picked == b.picked; };
    const auto sameNode = [&](const Node& a, const Node& b) {
        return a.name == b.name && before.operatorOf(a).name == after.operatorOf(b).name;
    };
    return !std::ranges::equal(before.choices, after.choices, samePick) &&
           !std::ranges::equal(before.nodes, after.nodes, sameNode);
}

} // namespace netlens::ui
