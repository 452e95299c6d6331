#include "formats/common/torch/rules/common.h"

#include <algorithm>

namespace netlens::torch::rules {
namespace {

/// The first argument in another shape; a single element is still known.
Fact viewOf(const Call& call, Sizes shape) {
    return holding(likeSelf(call, std::move(shape)), self(call).scalar());
}

Fact view(const Call& call) {
    Sizes target = call.arg(firstNamed(call, {"size", "shape"})).asInts();
    if (const Fact input = self(call); input.shape) return viewOf(call, reshaped(*input.shape, std::move(target)));
    std::ranges::replace(target, Int(-1), Int());
    return viewOf(call, std::move(target));
}

Fact viewAs(const Call& call) {
    return viewOf(call, call.shape("other"));
}

Fact flatten(const Call& call) {
    Sizes shape = self(call).asShape();
    if (shape.empty()) shape = {1};
    const std::int64_t first = axisOf(call.integer("start_dim", 0), shape.size());
    const std::int64_t end = axisOf(call.integer("end_dim", -1), shape.size()) + 1;
    const Sizes front = joined(sizesBetween(shape, 0, first), {product(sizesBetween(shape, first, end))});
    return viewOf(call, joined(front, sizesFrom(shape, end)));
}

Fact unflatten(const Call& call) {
    const Sizes shape = self(call).asShape();
    const std::int64_t axis = axisOf(call.integer("dim"), shape.size());
    const Sizes front = joined(sizesBetween(shape, 0, axis), reshaped({shape[axis]}, call.arg("sizes").asInts()));
    return viewOf(call, joined(front, sizesFrom(shape, axis + 1)));
}

Fact squeeze(const Call& call) {
    const Sizes shape = self(call).asShape();
    if (shape.empty()) return self(call);
    std::vector<bool> chosen(shape.size(), !call.given("dim"));
    for (const Int& axis : call.ints("dim")) chosen[axisOf(axis.value(), shape.size())] = true;
    Sizes result;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        if (!chosen[axis] || shape[axis].value() != 1) result.push_back(shape[axis]);
    }
    return viewOf(call, std::move(result));
}

Fact unsqueeze(const Call& call) {
    return viewOf(call, withAxis(self(call).asShape(), call.integer("dim"), 1));
}

Fact permute(const Call& call) {
    return viewOf(call, permuted(self(call).asShape(), call.arg("dims").asInts()));
}

Fact swapped(const Call& call, std::int64_t first, std::int64_t second) {
    Sizes shape = self(call).asShape();
    if (shape.size() > 1) std::swap(shape[axisOf(first, shape.size())], shape[axisOf(second, shape.size())]);
    return viewOf(call, std::move(shape));
}

Fact transpose(const Call& call) {
    return swapped(call, call.integer(firstNamed(call, {"dim0", "axis0"})),
                   call.integer(firstNamed(call, {"dim1", "axis1"})));
}

Fact transposeMatrices(const Call& call) {
    return swapped(call, -2, -1);
}

Fact reverseAxes(const Call& call) {
    Sizes shape = self(call).asShape();
    std::ranges::reverse(shape);
    return viewOf(call, std::move(shape));
}

Fact moveAxes(const Call& call) {
    const Sizes shape = self(call).asShape();
    const Sizes from = call.ints("source");
    const Sizes to = call.ints("destination");
    const Sizes rest = reduced(shape, from, false);
    std::vector<std::optional<Int>> places(shape.size());
    for (std::size_t index = 0; index < from.size(); ++index) {
        places[axisOf(to.at(index).value(), shape.size())] = sizeAt(shape, from[index].value());
    }
    Sizes result;
    std::size_t next = 0;
    for (const auto& place : places) result.push_back(place ? *place : rest.at(next++));
    return viewOf(call, std::move(result));
}

Fact expand(const Call& call) {
    const Fact input = self(call);
    Sizes target = call.arg("size").asInts();
    for (std::int64_t axis = -std::ssize(target); axis < 0; ++axis) {
        Int& size = target[target.size() + axis];
        const Int old = input.shape && -axis <= std::ssize(*input.shape) ? sizeAt(*input.shape, axis) : Int();
        if (size.is(-1) || (size == Int() && old.known() && !old.is(1))) size = old;
        if (!old.is(1)) requireEqual(old, size);
    }
    return viewOf(call, std::move(target));
}

Fact broadcastAll(const Call& call) {
    Facts tensors = call.list("tensors");
    Sizes shape;
    for (const Fact& tensor : tensors) shape = broadcast(shape, tensor.asShape());
    for (Fact& tensor : tensors) tensor = tensorFact(tensor.dtype, shape);
    return listFact(std::move(tensors));
}

Fact withGivenSize(const Call& call) {
    return likeSelf(call, call.arg("size").asInts());
}

Fact unfold(const Call& call) {
    const Sizes shape = self(call).asShape();
    const std::int64_t axis = call.integer("dimension");
    const Window window{call.number("size"), call.number("step")};
    return likeSelf(call, joined(withSize(shape, axis, window.places(sizeAt(shape, axis))), {window.kernel}));
}

Fact diagonal(const Call& call) {
    const Sizes shape = self(call).asShape();
    const std::int64_t offset = call.integer("offset", 0);
    const Sizes axes{call.integer("dim1", 0), call.integer("dim2", 1)};
    const Int rows = sizeAt(shape, axes[0].value()) + std::min<std::int64_t>(offset, 0);
    const Int columns = sizeAt(shape, axes[1].value()) - std::max<std::int64_t>(offset, 0);
    const Int length = std::max<std::int64_t>(std::min(rows.value(), columns.value()), 0);
    return likeSelf(call, joined(reduced(shape, axes, false), {length}));
}

Fact conversion(const Call& call) {
    const Fact input = self(call);
    const DType dtype = call.has("other") ? call.arg("other").dtype : dtypeArgument(call, input.dtype);
    return holding(tensorFact(dtype, input.shape), input.scalar());
}

Fact viewOrReinterpret(const Call& call) {
    if (!call.has("dtype")) return view(call);
    const Fact input = self(call);
    const DType dtype = dtypeArgument(call, {});
    if (dtype.bits == 0 || input.dtype.bits == 0) return {};
    if (dtype.bits == input.dtype.bits) return tensorFact(dtype, input.shape);
    const Int last = floorDivide(sizeAt(input.asShape(), -1) * input.dtype.bits, dtype.bits);
    return tensorFact(dtype, withSize(input.asShape(), -1, last));
}

Fact viewAsReal(const Call& call) {
    return tensorFact(realFor(self(call).dtype), joined(self(call).asShape(), {2}));
}

Fact viewAsComplex(const Call& call) {
    return tensorFact(self(call).dtype == kFloat32 ? dtypeNamed("complex64") : DType(),
                      withoutAxis(self(call).asShape(), -1));
}

Fact pixelShuffle(const Call& call) {
    const Sizes shape = self(call).asShape();
    const Int up = call.number("upscale_factor", 1);
    const Int down = call.number("downscale_factor", 1);
    return likeSelf(call, joined(sizesBetween(shape, 0, -3), {floorDivide(sizeAt(shape, -3) * down * down, up * up),
                                                              floorDivide(sizeAt(shape, -2) * up, down),
                                                              floorDivide(sizeAt(shape, -1) * up, down)}));
}

} // namespace

RuleRows viewRules() {
    RuleRows rows{
        {"alias detach contiguous clone cpu cuda pin_memory lift lift_fresh prim::data prim::unchecked_cast "
         "prim::unchecked_unwrap_optional _unwrap_optional dim_order_ops::_clone_dim_order",
         {self}},
        {"view", {viewOrReinterpret}},
        {"reshape _reshape_copy _unsafe_view _reshape_alias et_view", {view}},
        {"view_as reshape_as expand_as", {viewAs}},
        {"flatten ravel", {flatten}},
        {"unflatten", {unflatten}},
        {"squeeze", {squeeze}},
        {"unsqueeze", {unsqueeze}},
        {"permute", {permute}},
        {"transpose swapdims swapaxes", {transpose}},
        {"t mT mH adjoint", {transposeMatrices}},
        {"numpy_T", {reverseAxes}},
        {"movedim moveaxis", {moveAxes}},
        {"expand broadcast_to", {expand}},
        {"broadcast_tensors", {broadcastAll}},
        {"as_strided resize", {withGivenSize}},
        {"unfold", {unfold}},
        {"diagonal", {diagonal}},
        {"to _to_copy type_as prims::convert_element_type dim_order_ops::_to_dim_order_copy", {conversion}},
        {"view_as_real", {viewAsReal}},
        {"view_as_complex", {viewAsComplex}},
        {"pixel_shuffle pixel_unshuffle", {pixelShuffle}},
    };
    for (RuleRow& row : rows) row.rules.effect = Effect::Aliases;
    return rows;
}

} // namespace netlens::torch::rules
