#include "formats/pytorch/operators/rules/common.h"

#include <algorithm>

namespace netlens::torch::rules {
namespace {

Identity identity(const Call& call) {
    return {self(call)};
}

Reshape view(const Call& call) {
    return {self(call), call.arg(firstNamed(call, {"size", "shape"})).asInts()};
}

Reshape viewAs(const Call& call) {
    return {self(call), call.shape("other")};
}

Reshape flatten(const Call& call) {
    Sizes shape = self(call).asShape();
    if (shape.empty()) shape = {1};
    const std::int64_t first = axisOf(call.integer("start_dim", 0), shape.size());
    const std::int64_t end = axisOf(call.integer("end_dim", -1), shape.size()) + 1;
    const Sizes front = joined(sizesBetween(shape, 0, first), {product(sizesBetween(shape, first, end))});
    return {self(call), joined(front, sizesFrom(shape, end))};
}

Reshape unflatten(const Call& call) {
    const Sizes shape = self(call).asShape();
    const std::int64_t axis = axisOf(call.integer("dim"), shape.size());
    const Sizes front = joined(sizesBetween(shape, 0, axis), reshaped({shape[axis]}, call.arg("sizes").asInts()));
    return {self(call), joined(front, sizesFrom(shape, axis + 1))};
}

Reshape squeeze(const Call& call) {
    const Sizes shape = self(call).asShape();
    Reshape op{self(call)};
    if (shape.empty()) return op;
    std::vector<bool> chosen(shape.size(), !call.given("dim"));
    for (const Int& axis : call.ints("dim")) chosen[axisOf(axis.value(), shape.size())] = true;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        if (!chosen[axis] || shape[axis].value() != 1) op.shape.push_back(shape[axis]);
    }
    return op;
}

Reshape unsqueeze(const Call& call) {
    return {self(call), withAxis(self(call).asShape(), call.integer("dim"), 1)};
}

Transpose permute(const Call& call) {
    return {self(call), call.arg("dims").asInts()};
}

/// A transposition that leaves every axis where it is.
Transpose unchangedOrder(const Call& call) {
    Transpose op{self(call)};
    op.order = allAxes(op.input.asShape().size());
    return op;
}

Transpose transpose(const Call& call) {
    Transpose op = unchangedOrder(call);
    const std::int64_t first = call.integer(firstNamed(call, {"dim0", "axis0"}));
    const std::int64_t second = call.integer(firstNamed(call, {"dim1", "axis1"}));
    const std::size_t rank = op.order.size();
    if (rank > 1) std::swap(op.order[axisOf(first, rank)], op.order[axisOf(second, rank)]);
    return op;
}

Transpose transposeMatrices(const Call& call) {
    Transpose op = unchangedOrder(call);
    op.order = transposedMatrices(std::move(op.order));
    return op;
}

Transpose reverseAxes(const Call& call) {
    Transpose op = unchangedOrder(call);
    std::ranges::reverse(op.order);
    return op;
}

Transpose moveAxes(const Call& call) {
    Transpose op = unchangedOrder(call);
    const Sizes from = call.ints("source");
    const Sizes to = call.ints("destination");
    const Sizes rest = reduced(op.order, from, false);
    Sizes order(op.order.size());
    for (std::size_t index = 0; index < from.size(); ++index) {
        order[axisOf(to.at(index).value(), order.size())] = sizeAt(op.order, from[index].value());
    }
    std::size_t next = 0;
    for (Int& axis : order) {
        if (!axis.known()) axis = rest.at(next++);
    }
    return {std::move(op.input), std::move(order)};
}

Expand expand(const Call& call) {
    return {self(call), call.has("other") ? call.shape("other") : call.arg("size").asInts()};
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
    return likeSelf(call, joined(withSize(shape, axis, window.positions(sizeAt(shape, axis))), {window.kernel}));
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

Cast conversion(const Call& call) {
    const Fact input = self(call);
    return {input, call.has("other") ? call.arg("other").dtype : dtypeArgument(call, input.dtype)};
}

Fact viewOrReinterpret(const Call& call) {
    if (!call.has("dtype")) return resultOf(view(call));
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

BlockShuffle blockShuffle(const Call& call) {
    const bool toImage = call.has("upscale_factor");
    return {self(call), call.number(toImage ? "upscale_factor" : "downscale_factor"), toImage};
}

} // namespace

OperatorRows viewRules() {
    OperatorRows rows{
        {"alias detach contiguous clone cpu cuda pin_memory lift lift_fresh prim::data dim_order_ops::_clone_dim_order",
         inferredAs<identity>()},
        {"prim::unchecked_cast prim::unchecked_unwrap_optional _unwrap_optional", {self}},
        {"view", describedAs<view>().withShape(viewOrReinterpret)},
        {"reshape _reshape_copy _unsafe_view _reshape_alias et_view", inferredAs<view>()},
        {"view_as reshape_as", inferredAs<viewAs>()},
        {"flatten ravel", inferredAs<flatten>()},
        {"unflatten", inferredAs<unflatten>()},
        {"squeeze", inferredAs<squeeze>()},
        {"unsqueeze", inferredAs<unsqueeze>()},
        {"permute", inferredAs<permute>()},
        {"transpose swapdims swapaxes", inferredAs<transpose>()},
        {"t mT", inferredAs<transposeMatrices>()},
        {"mH adjoint", inferredAs<transposeMatrices>().asFused()},
        {"numpy_T", inferredAs<reverseAxes>()},
        {"movedim moveaxis", inferredAs<moveAxes>()},
        {"expand expand_as broadcast_to", inferredAs<expand>()},
        {"broadcast_tensors", {broadcastAll}},
        {"as_strided resize", {withGivenSize}},
        {"unfold", {unfold}},
        {"diagonal", {diagonal}},
        {"to _to_copy type_as prims::convert_element_type dim_order_ops::_to_dim_order_copy", inferredAs<conversion>()},
        {"view_as_real", {viewAsReal}},
        {"view_as_complex", {viewAsComplex}},
        {"pixel_shuffle pixel_unshuffle", describedAs<blockShuffle>().withShape(pixelShuffle)},
    };
    for (OperatorRow& row : rows) row.rules = aliasing(row.rules.value_or(OperatorRules()));
    return rows;
}

} // namespace netlens::torch::rules
