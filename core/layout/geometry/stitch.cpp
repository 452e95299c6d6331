#include "core/layout/geometry/stitch.h"

#include <algorithm>
#include <climits>
#include <optional>

namespace netlens {
namespace {

/// A link from the band above: where it comes from, and the slot (by its place in the cluster) that it goes to.
struct Pull {
    int x;
    std::uint32_t place;
    int weight;
};

struct Placement {
    Cluster* cluster = nullptr;
    int left = INT_MAX;
    int right = INT_MIN;
    std::optional<int> shift; ///< what is added to the middles; nothing if no link asks for any
};

/// The shift that makes the pulls straightest, and the slant that is left.
std::pair<int, std::int64_t> bestShift(const std::vector<int>& middles, std::vector<Pull> pulls) {
    std::int64_t total = 0;
    for (Pull& pull : pulls) {
        pull.x -= middles[pull.place];
        total += pull.weight;
    }
    std::ranges::sort(pulls, {}, &Pull::x);
    auto median = pulls.begin();
    for (std::int64_t passed = median->weight; 2 * passed < total; passed += median->weight) ++median;
    std::int64_t slant = 0;
    for (const Pull& pull : pulls) slant += std::int64_t{pull.weight} * std::abs(pull.x - median->x);
    return {median->x, slant};
}

std::vector<int> mirrored(std::vector<int> middles) {
    for (int& middle : middles) middle = -middle;
    return middles;
}

/// Whether most of a group's ports are left of its main one. They are better on the right, where side lanes come from.
bool entersOnTheLeft(const Layers& layers, const Cluster& cluster) {
    std::optional<int> main;
    std::int64_t sum = 0;
    std::size_t count = 0;
    for (; count < cluster.slots.size() && layers.slots[cluster.slots[count]].row == 0; ++count) {
        sum += cluster.middles[count];
        if (layers.slots[cluster.slots[count]].onMainPath) main = cluster.middles[count];
    }
    return main && sum < *main * static_cast<std::int64_t>(count);
}

Placement preferredPlacement(const Layers& layers, Cluster& cluster, const std::vector<Pull>& pulls) {
    Placement placement{&cluster};
    if (pulls.empty() && !cluster.hasPorts && entersOnTheLeft(layers, cluster))
        cluster.middles = mirrored(cluster.middles);
    if (!pulls.empty()) {
        const auto [shift, slant] = bestShift(cluster.middles, pulls);
        placement.shift = shift;
        if (slant > 0 && !cluster.hasPorts) {
            if (const auto [otherShift, otherSlant] = bestShift(mirrored(cluster.middles), pulls); otherSlant < slant) {
                cluster.middles = mirrored(cluster.middles);
                placement.shift = otherShift;
            }
        }
    }
    for (std::size_t place = 0; place < cluster.slots.size(); ++place) {
        const int half = layers.slots[cluster.slots[place]].room / 2;
        placement.left = std::min(placement.left, cluster.middles[place] - half);
        placement.right = std::max(placement.right, cluster.middles[place] + half);
    }
    return placement;
}

/// Moves clusters apart, each run of touching ones by the least total distance (isotonic regression).
void separate(std::vector<Placement>& placements) {
    std::ranges::stable_sort(placements, {}, [](const Placement& each) {
        return each.shift ? 2 * std::int64_t{*each.shift} + each.left + each.right : INT64_MAX;
    });
    struct Run {
        std::size_t end;
        std::int64_t sum; ///< of the places where its members want the first cluster of all to start
        std::int64_t weight;

        [[nodiscard]] std::int64_t start() const { return weight == 0 ? 0 : sum / weight; }
    };
    std::vector<Run> runs;
    std::int64_t before = 0;
    for (std::size_t index = 0; index < placements.size(); ++index) {
        const Placement& each = placements[index];
        Run run{index + 1, each.shift ? *each.shift + each.left - before : 0, each.shift ? 1 : 0};
        for (; !runs.empty() && (run.weight == 0 || runs.back().start() > run.start()); runs.pop_back()) {
            run.sum += runs.back().sum;
            run.weight += runs.back().weight;
        }
        runs.push_back(run);
        before += each.right - each.left;
    }
    before = 0;
    std::size_t index = 0;
    for (const Run& run : runs) {
        for (; index < run.end; ++index) {
            Placement& each = placements[index];
            each.shift = static_cast<int>(run.start() + before - each.left);
            before += each.right - each.left;
        }
    }
}

std::vector<Placement> preferredPlacements(const Layers& layers, Band& band) {
    std::vector<Layers::Link> arriving;
    if (!band.sharesFirstRow && band.firstRow > 0) {
        std::ranges::copy_if(layers.linksBelow(band.firstRow - 1), std::back_inserter(arriving),
                             [&](const Layers::Link& link) { return !layers.inSideLane(link); });
        std::ranges::stable_sort(arriving, {}, &Layers::Link::to);
    }
    std::vector<Placement> placements;
    for (Cluster& cluster : band.clusters) {
        std::vector<Pull> pulls;
        for (std::uint32_t place = 0; place < cluster.slots.size(); ++place) {
            const Layers::Slot& slot = layers.slots[cluster.slots[place]];
            if (slot.row != band.firstRow) break;
            if (band.sharesFirstRow) pulls.push_back({slot.x, place, 1});
            auto link = std::ranges::lower_bound(arriving, cluster.slots[place], {}, &Layers::Link::to);
            for (; link != arriving.end() && link->to == cluster.slots[place]; ++link) {
                pulls.push_back({layers.slots[link->from].x + link->fromOffset - link->toOffset, place, link->weight});
            }
        }
        placements.push_back(preferredPlacement(layers, cluster, pulls));
    }
    return placements;
}

} // namespace

void stitchBands(Layers& layers, std::vector<Band>& bands) {
    int lastMiddle = 0;
    for (Band& band : bands) {
        std::vector<Placement> placements = preferredPlacements(layers, band);
        if (placements.empty()) continue;
        // A band that no link from above reaches is placed directly under the band before.
        if (std::ranges::none_of(placements, [](const Placement& each) { return each.shift.has_value(); })) {
            placements.front().shift = lastMiddle - placements.front().cluster->middles.front();
        }
        separate(placements);
        for (const Placement& placement : placements) {
            const Cluster& cluster = *placement.cluster;
            for (std::size_t place = 0; place < cluster.slots.size(); ++place) {
                layers.slots[cluster.slots[place]].x = cluster.middles[place] + *placement.shift;
            }
        }
        lastMiddle = layers.slots[placements.front().cluster->slots.back()].x;
    }
}

} // namespace netlens
