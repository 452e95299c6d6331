#include "core/analysis/terms/algebra.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace netlens::terms {
namespace {

using shapes::require;
using shapes::Window;

/// How a window slides along one axis of a convolution or a pooling, with all sizes and the padding as plain numbers.
struct Sweep {
    std::int64_t input = 1;
    std::int64_t output = 1;
    std::int64_t kernel = 1;
    std::int64_t stride = 1;
    std::int64_t dilation = 1;
    std::int64_t before = 0; ///< padding
    std::int64_t after = 0;  ///< padding as the file gives it, of which the last window may cover only a part

    [[nodiscard]] bool takesEachElement() const { return kernel == 1 && stride == 1 && before == 0 && input == output; }
    [[nodiscard]] shapes::Int reach() const { return shapes::Int(dilation) * (kernel - 1) + 1; }
    /// How far the last window lies past the input.
    [[nodiscard]] std::int64_t overhang() const {
        return std::max<std::int64_t>((shapes::Int(output - 1) * stride + reach() - input - before).value(), 0);
    }
};
using Sweeps = std::vector<Sweep>;

Sweep sweepOf(const Window& window, std::int64_t size, bool transposed) {
    Sweep sweep{size, (transposed ? window.transposedSize(size) : window.positions(size)).value(),
                window.kernel.value(), window.stride.value(), window.kernel.is(1) ? 1 : window.dilation.value()};
    require(sweep.output > 0 && sweep.kernel > 0 && sweep.stride > 0);
    if (window.rounding == Window::Rounding::Same) {
        const std::int64_t total =
            transposed ? std::max<std::int64_t>((sweep.reach() - sweep.stride).value(), 0) : sweep.overhang();
        sweep.before = window.padsMoreBefore ? total - total / 2 : total / 2;
        sweep.after = total - sweep.before;
    } else {
        sweep.before = window.padBefore.value();
        sweep.after = window.padAfter.value();
    }
    if (!transposed && sweep.output == 1) sweep.stride = 1;
    return sweep;
}

Extents sizesOfSweeps(const Sweeps& sweeps, std::int64_t Sweep::*member) {
    Extents sizes;
    for (const Sweep& sweep : sweeps) sizes.push_back(sweep.*member);
    return sizes;
}

Argument eachOf(Str name, const Sweeps& sweeps, std::int64_t Sweep::*member, bool followsSizes = false) {
    return argumentOf(name, sizesOfSweeps(sweeps, member), followsSizes);
}

std::vector<Argument> argumentsOf(const Sweeps& sweeps) {
    return {eachOf("kernel", sweeps, &Sweep::kernel), eachOf("stride", sweeps, &Sweep::stride),
            eachOf("dilation", sweeps, &Sweep::dilation), eachOf("padding", sweeps, &Sweep::before),
            eachOf("output size", sweeps, &Sweep::output, true)};
}

Extents lastAxes(const Operand& operand, std::size_t count) {
    require(count <= operand.shape().size());
    Extents axes(count);
    std::iota(axes.begin(), axes.end(), operand.shape().size() - count);
    return axes;
}

/// If the image is the result of padding the sweeps' axes with zeros, replaces it with the unpadded image and adds that
/// padding to the sweeps.
void absorbPadding(Builder& builder, Operand& image, Sweeps& sweeps) {
    if (!builder.is(image, Term::Kind::Padding, Function::Other) || image.isScaled()) return;
    const Term& padding = builder.term(image);
    // Its arguments are as `padded` lists them: before, after, mode and value.
    const Numbers& before = padding.arguments[0].numbers;
    if (padding.arguments[2].word != "constant" || padding.arguments[3].numbers[0].value != 0 ||
        before.size() != sweeps.size())
        return;
    const Operand inner = padding.operands[0];
    const std::int64_t width = padding.shape[1];
    Sweeps wider = sweeps;
    for (std::size_t axis = 0; axis < wider.size(); ++axis) {
        const auto added = static_cast<std::int64_t>(before[axis].value);
        const auto addedAfter = static_cast<std::int64_t>(padding.arguments[1].numbers[axis].value);
        if (inner.shape()[axis + 1] + added + addedAfter != wider[axis].input) return;
        wider[axis].input -= added + addedAfter;
        wider[axis].before += added;
        wider[axis].after += addedAfter;
    }
    const std::int64_t count = image.view.count() / width;
    std::optional<View> rows = rowStarts(image.view, count, width);
    if (!rows) return;
    for (View::Run& run : rows->runs) run.stride /= width;
    rows->offset /= width;
    if (!ofRows(*rows, width, image.shape()).sameOrder(image.view)) return;
    const Extents sizes = sizesOfSweeps(wider, &Sweep::input);
    const Extents shape = joined({image.shape().begin(), image.shape().end() - std::ssize(sizes)}, sizes);
    image = builder.viewed(inner, ofRows(*rows, countOf(sizes), shape));
    sweeps = std::move(wider);
}

} // namespace

Operand convolution(Builder& builder, const ops::Convolution& op, Operand input, Operand filter,
                    const Extents& outputSize) {
    require(input.shape().size() == filter.shape().size() && input.shape().size() > 2 && filter.view.count() > 0);
    const std::int64_t batch = input.shape()[0];
    const std::int64_t channels = input.shape()[1];
    const std::int64_t groups = op.transposed ? op.groups.value() : channels / filter.shape()[1];
    require(groups > 0 && channels % groups == 0 && filter.shape()[0] % groups == 0);
    require(op.transposed ? filter.shape()[0] == channels : groups * filter.shape()[1] == channels);
    if (op.windows) require(op.groups.is(groups));
    Sweeps sweeps;
    for (std::size_t axis = 2; axis < input.shape().size(); ++axis) {
        const std::int64_t size = input.shape()[axis];
        sweeps.push_back(op.windows ? sweepOf(op.windows->at(axis - 2), size, op.transposed)
                                    : Sweep{size, outputSize.at(axis - 2), filter.shape()[axis]});
        require(sweeps.back().kernel == filter.shape()[axis]);
    }
    const std::int64_t kernel = countOf(sizesOfSweeps(sweeps, &Sweep::kernel));
    if (op.transposed) {
        filter =
            builder.transposed(reshaped(filter, {groups, channels / groups, filter.shape()[1], kernel}), {0, 2, 1, 3});
    }
    const std::int64_t outputs = filter.view.count() / (channels / groups * kernel);
    const Extents shape = joined({batch, outputs}, sizesOfSweeps(sweeps, &Sweep::output));

    // A convolution along one axis is also stored as one of images that are one element high.
    std::erase_if(sweeps, [](const Sweep& sweep) { return sweep.input == 1 && sweep.takesEachElement(); });
    input = reshaped(input, joined({batch, channels}, sizesOfSweeps(sweeps, &Sweep::input)));
    if (op.windows && !op.transposed) absorbPadding(builder, input, sweeps);
    const bool isPointwise = std::ranges::all_of(sweeps, &Sweep::takesEachElement);
    if (isPointwise && groups == 1 && filter.isConstant()) {
        const Operand matrix = builder.transposed(reshaped(filter, {outputs, channels}), {1, 0});
        return reshaped(builder.movedAxis(product(builder, builder.movedAxis(input, 1, -1), matrix), -1, 1), shape);
    }
    filter = reshaped(filter, joined({outputs, channels / groups}, sizesOfSweeps(sweeps, &Sweep::kernel)));
    Term term{.kind = Term::Kind::Convolution,
              .operands = {input, named(filter, "weight"), named(builder.expanded(exactOperand(0), {outputs}), "bias")},
              .arguments = argumentsOf(sweeps),
              .shape = joined({batch, outputs}, sizesOfSweeps(sweeps, &Sweep::output))};
    if (!op.windows && !isPointwise) {
        term.arguments = {term.arguments.front(), term.arguments.back()};
        term.doubt = {Doubt::Cause::Unspecified};
    }
    term.arguments.push_back(argumentOf("groups", {groups}));
    term.arguments.push_back({.name = "transposed", .word = op.transposed ? Str("true") : Str("false")});
    return reshaped(builder.add(std::move(term)), shape);
}

Operand pooled(Builder& builder, const ops::Pooling& op, const Operand& input) {
    require(op.function == Function::Maximum || op.function == Function::Mean);
    const Extents axes = lastAxes(input, std::max(op.windows.size(), op.outputSize.size()));
    Sweeps sweeps;
    for (const std::int64_t axis : axes) {
        const std::int64_t size = input.shape()[axis];
        if (!op.windows.empty()) {
            sweeps.push_back(sweepOf(op.windows[sweeps.size()], size, false));
            continue;
        }
        const std::int64_t wanted = op.outputSize[sweeps.size()].value();
        require(wanted > 0 && size % wanted == 0);
        sweeps.push_back(sweepOf({size / wanted, size / wanted}, size, false));
    }
    if (std::ranges::all_of(sweeps, &Sweep::takesEachElement)) return input;
    const auto isPadded = [](const Sweep& sweep) {
        return sweep.before > 0 || std::min(sweep.after, sweep.overhang()) > 0;
    };
    const auto takesAll = [](const Sweep& sweep) {
        return sweep.kernel == sweep.input && sweep.dilation == 1 && sweep.output == 1;
    };
    if (std::ranges::all_of(sweeps, takesAll) && std::ranges::none_of(sweeps, isPadded))
        return reduced(builder, op.function, input, axes);

    const Extents front(input.shape().begin(), input.shape().end() - std::ssize(axes));
    const Extents shape = joined(front, sizesOfSweeps(sweeps, &Sweep::output));
    std::erase_if(sweeps, [](const Sweep& sweep) { return sweep.input == 1 && sweep.takesEachElement(); });
    Operand image = reshaped(input, joined(front, sizesOfSweeps(sweeps, &Sweep::input)));
    const bool wasPadded = std::ranges::any_of(sweeps, isPadded);
    if (op.function == Function::Mean && (op.countsPadding || !wasPadded)) absorbPadding(builder, image, sweeps);
    Term term{Term::Kind::Pooling, op.function, {}, argumentsOf(sweeps)};
    if (op.function == Function::Mean) {
        const bool counts = std::ranges::any_of(sweeps, isPadded) && (op.countsPadding || !wasPadded);
        term.arguments.push_back({.name = "counts padding", .word = counts ? Str("true") : Str("false")});
        // The last window counts the padding that it covers, and not what it overhangs.
        Extents counted;
        for (const Sweep& sweep : sweeps) counted.push_back(counts ? std::min(sweep.after, sweep.overhang()) : 0);
        term.arguments.push_back(argumentOf("padding at the end", counted, true));
    }
    // A positive factor and an offset, as of a quantization, can be applied after a maximum just as well as before it.
    const bool passesNumbers = op.function == Function::Maximum && image.factor.value > 0;
    const Approximate factor = passesNumbers ? std::exchange(image.factor, {1}) : Approximate{1};
    const Approximate offset = passesNumbers ? std::exchange(image.offset, {0}) : Approximate{0};
    term.operands = {image};
    Operand result =
        builder.addAlong(std::move(term), lastAxes(image, sweeps.size()), sizesOfSweeps(sweeps, &Sweep::output));
    result.factor = factor;
    result.offset = offset;
    return reshaped(std::move(result), shape);
}

Operand resized(Builder& builder, const ops::Resize& op, const Operand& input) {
    using Grid = ops::Resize::Grid;
    static constexpr auto kModes = std::to_array<Str>({"", "nearest", "linear", "cubic"});
    static constexpr auto kGrids = std::to_array<Str>({"", "half pixel", "aligned corners", "asymmetric"});
    Extents axes;
    Extents sizes;
    bool repeats = op.mode == ops::Resize::Mode::Nearest;
    Grid grid = op.grid;
    std::size_t next = 0;
    for (const std::int64_t axis : lastAxes(input, std::max(op.scales.size(), op.outputSize.size()))) {
        const std::int64_t size = input.shape()[axis];
        const std::int64_t wanted =
            (op.scales.empty() ? op.outputSize[next] : shapes::scaledSize(size, op.scales[next])).value();
        // If the size was rounded, the samples are placed by a scale that is not the ratio of the sizes.
        if (!op.scales.empty() && static_cast<double>(size) * op.scales[next] != static_cast<double>(wanted))
            grid = Grid::Other;
        ++next;
        require(size > 0);
        if (wanted == size) continue;
        axes.push_back(axis);
        sizes.push_back(wanted);
        repeats = repeats && wanted % size == 0;
    }
    if (axes.empty() && grid != Grid::Other) return input;
    if (repeats && grid == Grid::HalfPixel) grid = Grid::Asymmetric;
    Term term{.kind = Term::Kind::Resize, .operands = {input}, .arguments = {argumentOf("output size", sizes, true)}};
    if (op.mode != ops::Resize::Mode::Other)
        term.arguments.push_back({.name = "mode", .word = kModes[static_cast<int>(op.mode)]});
    if (grid != Grid::Other) term.arguments.push_back({.name = "coordinates", .word = kGrids[static_cast<int>(grid)]});
    if (term.arguments.size() < 3) term.doubt = {Doubt::Cause::Setting};
    return builder.addAlong(std::move(term), axes, sizes);
}

Operand shuffled(Builder& builder, const ops::BlockShuffle& op, const Operand& input) {
    const std::int64_t block = op.block.value();
    const Extents axes = lastAxes(input, 3);
    const Extents front(input.shape().begin(), input.shape().end() - 3);
    const std::int64_t batch = countOf(front);
    const std::int64_t area = countOf(Extents{block, block});
    require(area > 0);
    const std::int64_t channels = input.shape()[axes[0]] / (op.toImage ? area : 1);
    const std::int64_t height = input.shape()[axes[1]] / (op.toImage ? 1 : block);
    const std::int64_t width = input.shape()[axes[2]] / (op.toImage ? 1 : block);
    if (!op.toImage) {
        const Operand blocks = reshaped(input, {batch, channels, height, block, width, block});
        return reshaped(
            builder.transposed(blocks, op.blocksOutermost ? Extents{0, 3, 5, 1, 2, 4} : Extents{0, 1, 3, 5, 2, 4}),
            joined(front, Extents{channels * area, height, width}));
    }
    const Operand image =
        op.blocksOutermost
            ? builder.transposed(reshaped(input, {batch, block, block, channels, height, width}), {0, 3, 4, 1, 5, 2})
            : builder.transposed(reshaped(input, {batch, channels, block, block, height, width}), {0, 1, 4, 2, 5, 3});
    return reshaped(image, joined(front, Extents{channels, height * block, width * block}));
}

} // namespace netlens::terms
