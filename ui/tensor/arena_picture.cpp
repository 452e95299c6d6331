#include "core/base/saturate.h"
#include "ui/base/qt_strings.h"
#include "ui/tensor/arena_chart.h"

#include <algorithm>
#include <unordered_map>

namespace netlens::ui {
namespace {

double medianOf(std::vector<double> numbers) {
    if (numbers.empty()) return 1;
    const auto middle = numbers.begin() + std::ssize(numbers) / 2;
    std::ranges::nth_element(numbers, middle);
    return *middle;
}

std::vector<ArenaPicture::Band> bandsOf(const MemoryPlan& plan, const std::vector<PeakShare>& shares) {
    std::vector<ArenaPicture::Band> blocks;
    for (std::uint32_t share = 0; share < shares.size(); ++share) {
        for (const std::uint32_t index : shares[share].blocks) {
            const MemoryPlan::Block& block = plan.blocks[index];
            blocks.push_back({share, 1, block.offset, saturatingAdd(block.offset, block.size), index});
        }
    }
    std::ranges::sort(blocks, {}, &ArenaPicture::Band::offset);
    std::vector<ArenaPicture::Band> bands;
    for (auto first = blocks.begin(), end = first; first != blocks.end(); first = end) {
        end = std::find_if(first, blocks.end(), [&](const auto& each) { return each.share != first->share; });
        const auto count = static_cast<std::uint32_t>(end - first);
        if (count > 1) bands.push_back({first->share, count, first->offset, end[-1].end, first[count / 2].middleBlock});
    }
    return bands;
}

} // namespace

ArenaPicture::ArenaPicture(std::shared_ptr<const Model> shown, std::shared_ptr<const MemoryUse> all,
                           std::uint32_t index)
    : model(std::move(shown)), memory(std::move(all)), arena(index), shares(aliveAtPeak(*model, plan(), use())),
      bands(bandsOf(plan(), shares)) {
    std::unordered_map<std::string_view, std::uint32_t> shareOfKind;
    for (const PeakShare& share : shares) shareOfKind.emplace(share.kind, shareOfKind.size());
    std::vector<double> widths;
    std::vector<double> heights;
    for (const std::uint32_t each : use().blocks) {
        const MemoryPlan::Block& block = plan().blocks[each];
        const auto found = shareOfKind.find(kindOfBlock(*model, plan(), block));
        shareOfItem.push_back(found != shareOfKind.end() ? found->second : kNone);
        widths.push_back((block.lastStep - block.firstStep + 1.0) / static_cast<double>(plan().steps.size()));
        heights.push_back(static_cast<double>(block.size) / static_cast<double>(use().extent));
    }
    medianBlock = {medianOf(std::move(widths)), medianOf(std::move(heights))};
}

QString ArenaPicture::nameOf(const MemoryPlan::Block& block) const {
    const std::string place = placeOfBlock(*model, plan(), block);
    const std::string kind = kindOfBlock(*model, plan(), block);
    // Where there are no modules, nodes are often named after their operators.
    if (place.starts_with(kind + "_")) return toQString(place);
    return toQString(place.empty() ? kind : kind + " · " + place);
}

} // namespace netlens::ui
