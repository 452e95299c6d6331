#include "core/analysis/tensor/layer_grid.h"

#include "core/base/natural_order.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace netlens {
namespace {

constexpr std::size_t kMostGridLayers = 1024;
constexpr std::size_t kMostGridKinds = 128;

/// The first part of the name that is a number and is not the last; empty if there is none.
std::string_view firstNumberIn(std::string_view name) {
    for (std::size_t start = 0;;) {
        const std::size_t end = name.find_first_of("./", start);
        if (end == std::string_view::npos) return {};
        if (end > start && name.find_first_not_of("0123456789", start) == end) return name.substr(start, end - start);
        start = end + 1;
    }
}

/// "mlp.experts.*.up" for "layers.3.mlp.experts.7.up.weight"
std::string kindOfWeight(std::string_view name) {
    constexpr std::string_view kSuffix = ".weight";
    if (const std::string_view layer = layerOfWeight(name); !layer.empty()) name.remove_prefix(layer.size() + 1);
    std::string kind;
    for (std::string_view upTo = layerOfWeight(name); !upTo.empty(); upTo = layerOfWeight(name)) {
        kind.append(upTo.substr(0, upTo.size() - firstNumberIn(name).size())).append("*");
        name.remove_prefix(upTo.size());
    }
    if (name.size() > kSuffix.size() && name.ends_with(kSuffix)) name.remove_suffix(kSuffix.size());
    return kind.append(name);
}

/// The columns or the rows of a grid, in the order of their keys.
struct GridAxis {
    /// Whether the weight is in no layer, which sorts last, and then the `naturalKey` of the name.
    using Key = std::pair<bool, std::string>;
    struct Place {
        std::string name;
        std::size_t index = 0; ///< set by `finish`
    };

    /// Returns false if the key is new, and there are `most` already.
    bool add(const Key& key, std::string_view name, std::size_t most) {
        if (places.contains(key)) return true;
        if (places.size() >= most) return false;
        places.emplace(key, Place{std::string(name)});
        return true;
    }
    /// Numbers the places, and returns their names in that order.
    std::vector<std::string> finish() {
        std::vector<std::string> names;
        for (auto& [key, place] : places) {
            place.index = names.size();
            names.push_back(place.name);
        }
        return names;
    }

    std::map<Key, Place> places;
};

} // namespace

std::string_view layerOfWeight(std::string_view name) {
    const std::string_view number = firstNumberIn(name);
    return number.empty() ? number : name.substr(0, number.data() - name.data() + number.size());
}

double LayerGrid::intensityOf(double value) const {
    if (highest <= lowest) return 0;
    return lowest > 0 ? std::log(value / lowest) / std::log(highest / lowest) : (value - lowest) / (highest - lowest);
}

LayerGrid makeLayerGrid(const Model& model, std::span<const TensorFindings> findings, WeightMeasure measure) {
    struct Placed {
        GridAxis::Key layer;
        GridAxis::Key kind;
        LayerGrid::Cell cell;
    };
    LayerGrid grid{measure};
    GridAxis layers;
    GridAxis kinds;
    std::vector<Placed> placed;
    const TensorFindings none;
    for (const TensorId id : listedTensors(model)) {
        const Tensor& tensor = model.tensors[id];
        const std::optional<Measurement> found = measurementOf(measure, tensor, findings.empty() ? none : findings[id]);
        if (!found || !std::isfinite(found->value)) continue;
        const std::string_view layer = layerOfWeight(tensor.name);
        const std::string kind = kindOfWeight(tensor.name);
        Placed each{{layer.empty(), naturalKey(layer)}, {layer.empty(), naturalKey(kind)}, {id, *found}};
        if (!layers.add(each.layer, layer, kMostGridLayers) || !kinds.add(each.kind, kind, kMostGridKinds)) {
            ++grid.leftOut;
            continue;
        }
        grid.lowest = placed.empty() ? found->value : std::min(grid.lowest, found->value);
        grid.highest = std::max(grid.highest, found->value);
        placed.push_back(std::move(each));
    }
    grid.layers = layers.finish();
    grid.kinds = kinds.finish();
    grid.cells.resize(grid.layers.size() * grid.kinds.size());
    for (const Placed& each : placed) {
        LayerGrid::Cell& cell =
            grid.cells[kinds.places[each.kind].index * grid.layers.size() + layers.places[each.layer].index];
        if (cell.tensor == kNone || each.cell.measurement.value > cell.measurement.value) cell = each.cell;
    }
    return grid;
}

} // namespace netlens
