#include "core/analysis/terms/view.h"

#include "core/base/saturate.h"
#include "core/operations/int.h"

#include <algorithm>
#include <set>

namespace netlens::terms {
namespace {

using Run = View::Run;
using Runs = std::vector<Run>;
using shapes::require;

constexpr std::uint64_t kMostViewedElements = std::uint64_t{1} << 48U;

Runs axesOf(const Extents& shape) {
    Runs axes(shape.size());
    std::int64_t stride = countOf(shape) == 0 ? 0 : 1;
    for (std::size_t axis = shape.size(); axis-- > 0;) {
        axes[axis] = {shape[axis], stride};
        stride *= shape[axis];
    }
    return axes;
}

/// The runs' sizes, each with its stride in the view's own row-major order.
Runs placesOf(const Runs& runs) {
    Extents sizes;
    for (const Run& run : runs) sizes.push_back(run.size);
    return axesOf(sizes);
}

} // namespace

std::int64_t countOf(std::span<const std::int64_t> sizes) {
    std::uint64_t bound = 1;
    bool isEmpty = false;
    for (const std::int64_t size : sizes) {
        require(size >= 0);
        isEmpty = isEmpty || size == 0;
        bound = saturatingMultiply(bound, std::max<std::int64_t>(size, 1));
    }
    require(bound <= kMostViewedElements);
    return isEmpty ? 0 : static_cast<std::int64_t>(bound);
}

View View::whole(Extents shape) {
    const Run all{countOf(shape), 1};
    return strided(std::move(shape), {&all, 1});
}

View View::strided(Extents shape, std::span<const Run> runs, std::int64_t offset) {
    View view{.shape = std::move(shape)};
    if (view.count() == 0) return view;
    view.offset = offset;
    for (const Run& run : runs) {
        if (run.size == 1) continue;
        if (!view.runs.empty() && view.runs.back().stride == run.size * run.stride) {
            view.runs.back() = {view.runs.back().size * run.size, run.stride};
        } else {
            view.runs.push_back(run);
        }
    }
    return view;
}

bool View::isInOrder() const {
    return offset == 0 && (runs.empty() || (runs.size() == 1 && runs[0].stride == 1));
}

Extents View::positions(std::int64_t first, std::int64_t count) const {
    Extents index(runs.size());
    std::int64_t position = offset;
    for (std::size_t run = runs.size(); run-- > 0;) {
        index[run] = first % runs[run].size;
        first /= runs[run].size;
        position += index[run] * runs[run].stride;
    }
    Extents found(count);
    for (std::int64_t& each : found) {
        each = position;
        for (std::size_t run = runs.size(); run-- > 0;) {
            position += runs[run].stride;
            if (++index[run] < runs[run].size) break;
            position -= runs[run].size * runs[run].stride;
            index[run] = 0;
        }
    }
    return found;
}

/// A position in `inner` is a number with one digit for each of its runs. The steps of `outer` must add to those digits
/// without a carry.
std::optional<View> compose(const View& inner, const View& outer) {
    if (inner.isInOrder() || outer.count() == 0) return outer;
    if (outer.isInOrder() && outer.count() == inner.count()) return View{outer.shape, inner.runs, inner.offset};
    const Runs places = placesOf(inner.runs);
    Extents least(places.size());
    std::int64_t offset = inner.offset;
    for (std::size_t place = 0; place < places.size(); ++place) {
        least[place] = outer.offset / places[place].stride % places[place].size;
        offset += least[place] * inner.runs[place].stride;
    }
    Extents most = least;
    Runs runs;
    for (auto next = outer.runs.rbegin(); next != outer.runs.rend(); ++next) {
        Run rest = *next;
        while (rest.stride != 0 && rest.size > 1) {
            const auto found = std::ranges::find_if(places, [&](Run at) { return at.stride <= std::abs(rest.stride); });
            if (found == places.end() || rest.stride % found->stride != 0) return std::nullopt;
            const auto place = static_cast<std::size_t>(found - places.begin());
            const std::int64_t step = rest.stride / found->stride;
            const bool fits = (rest.size - 1) * std::abs(step) < found->size;
            const std::int64_t size = fits ? rest.size : found->size / std::abs(step);
            if (size < 2 || rest.size % size != 0) return std::nullopt;
            (step > 0 ? most : least)[place] += (size - 1) * step;
            if (least[place] < 0 || most[place] >= found->size) return std::nullopt;
            runs.push_back({size, step * inner.runs[place].stride});
            rest = {rest.size / size, rest.stride * size};
        }
        runs.push_back({rest.size, 0});
    }
    std::ranges::reverse(runs);
    return View::strided(outer.shape, runs, offset);
}

std::optional<View> inverse(const View& view, Extents baseShape) {
    if (view.offset != 0 || view.count() != countOf(baseShape)) return std::nullopt;
    const Runs places = placesOf(view.runs);
    Runs runs;
    for (std::int64_t stride = 1; runs.size() < places.size(); stride *= runs.back().size) {
        const auto found = std::ranges::find(view.runs, stride, &Run::stride);
        if (found == view.runs.end()) return std::nullopt;
        runs.push_back(places[found - view.runs.begin()]);
    }
    std::ranges::reverse(runs);
    return View::strided(std::move(baseShape), runs);
}

View transposing(const Extents& shape, const Extents& order) {
    const Runs axes = axesOf(shape);
    require(order.size() == shape.size());
    std::vector<bool> isTaken(order.size());
    Extents sizes;
    Runs runs;
    for (const std::int64_t axis : order) {
        require(!isTaken.at(axis));
        isTaken[axis] = true;
        sizes.push_back(shape[axis]);
        runs.push_back(axes[axis]);
    }
    return View::strided(std::move(sizes), runs);
}

View slicing(const Extents& shape, std::size_t axis, std::int64_t start, std::int64_t count, std::int64_t step) {
    Runs runs = axesOf(shape);
    const Run whole = runs.at(axis);
    if (count < 2) step = 1;
    if (count == 0) start = 0;
    const shapes::Int last = shapes::Int(count - 1) * step + start;
    require(count == 0 || (start >= 0 && start < whole.size && last.value() >= 0 && last.value() < whole.size));
    runs[axis] = {count, whole.stride * step};
    Extents sizes = shape;
    sizes[axis] = count;
    return View::strided(std::move(sizes), runs, start * whole.stride);
}

View expanding(const Extents& shape, Extents target) {
    const std::size_t extra = shape.size() - std::min(shape.size(), target.size());
    require(countOf(std::span(shape).first(extra)) == 1);
    const auto fits = [](std::int64_t size, std::int64_t wanted) { return size == 1 || size == wanted; };
    require(std::equal(shape.rbegin(), shape.rend() - extra, target.rbegin(), fits));
    return repeating({shape.begin() + extra, shape.end()}, std::move(target), true);
}

View repeating(const Extents& shape, Extents target, bool eachElement) {
    require(shape.size() <= target.size());
    if (countOf(target) == 0) return View::whole(std::move(target));
    Runs axes = axesOf(shape);
    axes.insert(axes.begin(), target.size() - shape.size(), Run());
    Runs runs;
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        require(axes[axis].size > 0 && target[axis] % axes[axis].size == 0);
        const Run copies{target[axis] / axes[axis].size, 0};
        runs.push_back(eachElement ? axes[axis] : copies);
        runs.push_back(eachElement ? copies : axes[axis]);
    }
    return View::strided(std::move(target), runs);
}

View ofRows(const View& rows, std::int64_t width, Extents shape) {
    require(countOf(shape) == countOf(Extents{rows.count(), width}));
    Runs runs = rows.runs;
    for (Run& run : runs) run.stride *= width;
    runs.push_back({width, 1});
    return View::strided(std::move(shape), runs, rows.offset * width);
}

std::optional<View> rowStarts(const View& view, std::int64_t rows, std::int64_t width) {
    return compose(view, slicing({rows, width}, 1, 0, 1));
}

std::optional<View> viewOfPositions(Extents positions) {
    const std::int64_t count = std::ssize(positions);
    if (count == 0) return View::whole({0});
    Runs runs;
    while (positions.size() > 1) {
        const std::int64_t stride = positions[1] - positions[0];
        std::size_t size = 2;
        while (size < positions.size() && positions[size] - positions[size - 1] == stride) ++size;
        if (positions.size() % size != 0) return std::nullopt;
        Extents starts;
        for (std::size_t at = 0; at < positions.size(); ++at) {
            if (at % size == 0) starts.push_back(positions[at]);
            if (at % size != 0 && positions[at] - positions[at - 1] != stride) return std::nullopt;
        }
        runs.insert(runs.begin(), {static_cast<std::int64_t>(size), stride});
        positions = std::move(starts);
    }
    return View::strided({count}, runs, positions[0]);
}

std::optional<CommonRuns> commonRuns(std::span<const View> views) {
    std::set<std::int64_t, std::greater<>> cuts{1};
    for (const View& view : views) {
        for (const Run& place : placesOf(view.runs)) cuts.insert(place.size * place.stride);
    }
    CommonRuns common{.strides = std::vector<Extents>(views.size())};
    std::int64_t previous = 0;
    for (const std::int64_t cut : cuts) {
        if (previous % cut != 0) return std::nullopt;
        if (previous != 0) {
            common.sizes.push_back(previous / cut);
            for (std::size_t view = 0; view < views.size(); ++view)
                common.strides[view].push_back(views[view].positions(cut, 1)[0] - views[view].offset);
        }
        previous = cut;
    }
    return common;
}

} // namespace netlens::terms
