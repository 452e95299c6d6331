#include "core/operations/arithmetic.h"
#include "formats/pytorch/operators/names.h"
#include "formats/pytorch/operators/rules/common.h"

#include <algorithm>

// Sizes, conversions between numbers and tensors, lists and tuples.
namespace netlens::torch::rules {
namespace {

Fact size(const Call& call) {
    const Fact input = self(call);
    if (!call.has("dim")) return intListFact(input.asShape());
    return intFact(input.shape && call.number("dim").known() ? sizeAt(*input.shape, call.integer("dim")) : Int());
}

Fact rank(const Call& call) {
    const Fact input = self(call);
    return intFact(input.shape ? Int(std::ssize(*input.shape)) : Int());
}

Fact elementCount(const Call& call) {
    const Fact input = self(call);
    return intFact(input.shape ? product(*input.shape) : Int());
}

Fact length(const Call& call) {
    if (call.has("s")) return intFact(call.arg("s").kind == Fact::Kind::Text ? Int(std::ssize(call.text("s"))) : Int());
    const Fact input = self(call);
    if (input.isTensor()) return intFact(input.shape ? sizeAt(*input.shape, 0) : Int());
    return intFact(input.isList() && input.items ? Int(std::ssize(*input.items)) : Int());
}

Fact dtypeNumber(const Call& call) {
    constexpr std::int64_t kNumbers = 64;
    const DType dtype = self(call).dtype;
    for (std::int64_t number = 0; number < kNumbers && !dtype.name.empty(); ++number) {
        if (dtypeNumbered(number) == dtype) return intFact(number);
    }
    return intFact({});
}

Fact isFloatingPoint(const Call& call) {
    const DType dtype = self(call).dtype;
    return boolFact(isFloating(dtype) || isIntegral(dtype) ? std::optional(isFloating(dtype)) : std::nullopt);
}

template <Unary Operation>
Fact ofNumber(const Call& call) {
    return fold(Operation, self(call).scalar());
}

Fact toNumber(const Call& call) {
    const Fact input = self(call);
    if (input.scalar().isNumber()) return input.scalar();
    if (input.dtype == kBool) return boolFact(std::nullopt);
    return isIntegral(input.dtype) ? intFact({}) : isFloating(input.dtype) ? realFact(std::nullopt) : Fact();
}

/// netlens takes a model to run for inference, without autograd or autocast.
Fact switchedOff(const Call& /*call*/) {
    return boolFact(false);
}

/// A nested tensor has no shape, so a tensor whose shape is known is not nested.
Fact isNested(const Call& call) {
    return boolFact(self(call).shape ? std::optional(false) : std::nullopt);
}

/// Whether a value comes from an operator that never returns an existing tensor object.
bool isNewTensor(const Model& model, ValueId value) {
    const NodeId producer = model.values[value].producer;
    return producer != kNone &&
           matchesAnyWord("aten::transpose aten::add aten::mul aten::linear aten::layer_norm",
                          model.operatorOf(model.nodes[producer]).name) &&
           model.typeOf(value).other.empty() && !model.operatorOf(model.nodes[producer]).overload.ends_with("out");
}

/// Whether two values are one object, which attention modules ask of their query, key and value.
std::optional<bool> areOneObject(const Model& model, ValueId a, ValueId b) {
    if (a == kNone || b == kNone) return std::nullopt;
    if (a == b) return true;
    const auto existedBefore = [&](ValueId value) {
        return std::ranges::any_of(
            model.roots, [&](GraphId root) { return std::ranges::count(model.graphs[root].inputs, value) > 0; });
    };
    if (!isNewTensor(model, a)) std::swap(a, b);
    return isNewTensor(model, a) && (isNewTensor(model, b) || existedBefore(b)) ? std::optional(false) : std::nullopt;
}

template <bool Same>
Fact identical(const Call& call) {
    if (const auto same = areOneObject(call.model(), call.valueOf("self"), call.valueOf("obj")))
        return boolFact(*same == Same);
    const Fact a = self(call);
    const Fact b = call.arg("obj");
    const bool decided = a.kind != Fact::Kind::Unknown && b.kind != Fact::Kind::Unknown && (a.isNone() || b.isNone());
    return boolFact(decided ? std::optional((a.kind == b.kind) == Same) : std::nullopt);
}

template <Binary Operation>
Fact smallestOrLargest(const Call& call) {
    if (call.has("b")) return fold(Operation, self(call), other(call));
    const Facts items = call.list("self");
    Fact result = items.at(0);
    for (const Fact& item : items) result = fold(Operation, result, item);
    return result;
}

/// Whether the call is like `x.device.type in ["cpu", "cuda"]`. That counts as true: a model is taken to run on one of
/// those.
bool listsTheDevice(const Call& call) {
    const ValueId item = call.valueOf("item");
    const NodeId producer = item != kNone ? call.model().values[item].producer : kNone;
    if (producer == kNone || call.model().operatorOf(call.model().nodes[producer]).name != "prim::type") return false;
    const auto lists = [&](std::string_view type) {
        return std::ranges::any_of(call.list("l"), [&](const Fact& each) { return each.text == type; });
    };
    return lists("cpu") && lists("cuda");
}

Fact contains(const Call& call) {
    if (listsTheDevice(call)) return boolFact(true);
    std::optional<bool> found = false;
    for (const Fact& item : call.list("l")) {
        const auto equal = truthOf(fold(Binary::Equal, item, call.arg("item")));
        if (equal == true) return boolFact(true);
        if (!equal) found.reset();
    }
    return boolFact(found);
}

Fact dictEntry(const Call& call) {
    if (self(call).kind != Fact::Kind::Dict) return {};
    const Facts entries = call.list("self");
    for (std::size_t end = entries.size(); end >= 2; end -= 2) {
        const auto found = truthOf(fold(Binary::Equal, entries[end - 2], call.arg("key")));
        if (found != false) return found ? entries[end - 1] : Fact();
    }
    return {};
}

Fact item(const Call& call) {
    if (call.has("key")) return dictEntry(call);
    const Facts items = call.list(firstNamed(call, {"list", "tup"}));
    const Int index = call.number(firstNamed(call, {"idx", "i"}));
    if (index.known()) return items[axisOf(index.value(), items.size())];
    Fact any = items.at(0);
    for (const Fact& each : items) any = either(any, each);
    return any;
}

Fact copyOfList(const Call& call) {
    return listFact(call.list("l"));
}

/// Readers flatten nested items into one port, so the node gives the list only if that is a flat one of tensors or
/// numbers.
Fact constructList(const Call& call) {
    const Str type = call.model().typeOf(call.node().outputs.at(0).values.at(0)).other;
    return matchesAnyWord("Tensor[] Tensor?[] int[] float[] bool[]", type) ? listFact(call.list("items")) : Fact();
}

Fact unpack(const Call& call) {
    const Facts items = call.list("input");
    require(items.size() == call.outputCount());
    return call.results(items);
}

// The reader gives an operator that changes a list one more result: the list as it is afterwards.

Fact append(const Call& call) {
    Facts items = call.list("self");
    if (call.has("el")) {
        items.push_back(call.arg("el"));
    } else {
        for (const Fact& more : call.list("other")) items.push_back(more);
    }
    return listFact(std::move(items));
}

Fact setDictEntry(const Call& call) {
    const Fact dict = call.arg("l");
    Facts entries = dict.kind == Fact::Kind::Dict && dict.items ? *dict.items : Facts();
    entries.push_back(call.arg("idx"));
    entries.push_back(call.arg("v"));
    Fact result = listFact(std::move(entries));
    result.kind = Fact::Kind::Dict;
    return result;
}

Fact setItem(const Call& call) {
    if (call.has("v")) return setDictEntry(call);
    Facts items = call.list("l");
    items[axisOf(call.integer("idx"), items.size())] = call.arg("el");
    return listFact(std::move(items));
}

Fact rangeLength(const Call& call) {
    const Int count = ceilDivide(call.number("hi") - call.number("lo"), call.number("step"));
    return intFact(count.known() ? Int(std::max<std::int64_t>(count.value(), 0)) : Int());
}

Fact rangeItem(const Call& call) {
    return intFact(call.number("start") + call.number("index") * call.number("step"));
}

} // namespace

OperatorRows listRules() {
    return {
        {"size sym_size prim::shape", {.shape = size, .readsOnlyTypes = true}},
        {"dim", {.shape = rank, .readsOnlyTypes = true}},
        {"numel sym_numel", {.shape = elementCount, .readsOnlyTypes = true}},
        {"len", {.shape = length, .readsOnlyTypes = true}},
        {"prim::dtype", {.shape = dtypeNumber, .readsOnlyTypes = true}},
        {"is_floating_point", {.shape = isFloatingPoint, .readsOnlyTypes = true}},
        {"stride sym_stride sym_storage_offset is_contiguous prim::device prim::layout prim::is_cuda prim::is_cpu "
         "prim::is_quantized",
         {.readsOnlyTypes = true}},
        {"Int IntImplicit sym_int", {ofNumber<Unary::ToInteger>}},
        {"Float FloatImplicit sym_float", {ofNumber<Unary::ToReal>}},
        {"Bool is_nonzero", {ofNumber<Unary::ToBool>}},
        {"item ScalarImplicit _local_scalar_dense", {toNumber}},
        {"__not__ sym_not", {ofNumber<Unary::Not>}},
        {"is_grad_enabled is_autocast_enabled is_autocast_cpu_enabled", {switchedOff}},
        {"prim::is_nested", {.shape = isNested, .readsOnlyTypes = true}},
        {"__is__", {.shape = identical<true>, .readsOnlyTypes = true}},
        {"__isnot__", {.shape = identical<false>, .readsOnlyTypes = true}},
        {"prim::min", {smallestOrLargest<Binary::Min>}},
        {"prim::max", {smallestOrLargest<Binary::Max>}},
        {"__contains__", {contains}},
        {"__getitem__ prim::TupleIndex", {item, nullptr, Effect::Aliases}},
        {"list", {copyOfList, nullptr, Effect::Aliases}},
        {"__range_length", {rangeLength}},
        {"__derive_index", {rangeItem}},
        {"prim::ListConstruct", {constructList, nullptr, Effect::Aliases}},
        {"prim::ListUnpack prim::TupleUnpack", {unpack, nullptr, Effect::Aliases}},
        {"append extend", {append, nullptr, Effect::ChangesList}},
        {"_set_item", {setItem, nullptr, Effect::ChangesList}},
        {"insert pop remove clear reverse Delete update setdefault popitem", {nullptr, nullptr, Effect::ChangesList}},
    };
}

} // namespace netlens::torch::rules
