#include "formats/onnx/rules/common.h"

// The standard's attention, and ONNX Runtime's. Their operations see every operand as [batch, heads, tokens, width].
namespace netlens::onnx::rules {
namespace {

/// `tensor` as [batch, heads, tokens, width]. It may be stored so, or as [batch, tokens, heads * width].
Fact byHeads(Fact tensor, const Int& heads) {
    const Sizes stored = tensor.asShape();
    require(stored.size() == 3 || stored.size() == 4);
    if (stored.size() == 3) tensor.shape = Sizes{stored[0], heads, stored[1], floorDivide(stored[2], heads)};
    return tensor;
}

Fact withTokens(Fact tensor, const Int& tokens) {
    tensor.shape = withSize(tensor.asShape(), 2, tokens);
    return tensor;
}

/// Lengthens the keys and values by the tokens of the cache, whose keys are the operand at `position`.
void addCache(Attention& op, const Call& call, std::size_t position) {
    const Fact past = operandOfRank(call, position, 4);
    if (past.isNone()) return;
    const Int tokens = past.asShape()[2] + op.key.asShape()[2];
    op.key = withTokens(op.key, tokens);
    op.value = withTokens(op.value, tokens);
}

/// The result as [batch, tokens, heads * width].
Fact withHeadsJoined(const Attention& op) {
    const Sizes& query = op.query.asShape();
    return tensorFact(op.query.dtype, Sizes{query[0], query[2], query[1] * op.value.asShape()[3]});
}

Fact resultByHeads(const Attention& op) {
    return tensorFact(op.query.dtype, withSize(op.query.asShape(), 3, op.value.asShape()[3]));
}

Fact scoresOf(const Attention& op) {
    return tensorFact(op.query.dtype, withSize(op.query.asShape(), 3, op.key.asShape()[2]));
}

template <auto Read>
Int attentionFlops(const Call& call) {
    const Attention op = Read(call);
    return flopsOf(op, resultByHeads(op));
}

Attention standardAttention(const Call& call) {
    const Int keyHeads = call.number("kv_num_heads");
    Attention op{byHeads(operand(call, 0), call.number("q_num_heads")),
                 byHeads(operand(call, 1), keyHeads),
                 byHeads(operand(call, 2), keyHeads),
                 operand(call, 3),
                 call.arg("scale"),
                 boolFact(call.flag("is_causal"))};
    addCache(op, call, 4);
    return op;
}

Fact standardResults(const Call& call) {
    const Attention op = standardAttention(call);
    const Fact result = operandShape(call, 0).size() == 3 ? withHeadsJoined(op) : resultByHeads(op);
    return resultsByPosition(call, {result, tensorLike(op.key), tensorLike(op.value), scoresOf(op)});
}

/// For ONNX Runtime's operators, in which a scale of 0 stands for the default.
Fact contribScale(const Call& call) {
    const Fact scale = call.arg("scale");
    return scale.real == 0.0 ? noneFact() : scale;
}

/// Its query or its key may be packed as [batch, tokens, heads, 3 or 2, width].
Attention multiHeadAttention(const Call& call) {
    Attention op{
        .mask = operand(call, 5), .scale = contribScale(call), .causal = boolFact(call.flag("unidirectional"))};
    Fact packed;
    for (const auto& [position, part] : {std::pair(0, &op.query), std::pair(1, &op.key), std::pair(2, &op.value)}) {
        *part = operand(call, position);
        if (part->isNone()) *part = packed;
        const Sizes stored = part->asShape();
        if (stored.size() == 5) {
            packed = *part;
            part->shape = Sizes{stored[0], stored[2], stored[1], stored[4]};
        }
        *part = byHeads(*part, call.number("num_heads"));
    }
    addCache(op, call, 6);
    // With `past_sequence_length`, the cache is a buffer of which only that many tokens are filled.
    if (const Fact filled = operand(call, 8); !filled.isNone()) {
        const Int tokens = filled.toInt() + op.query.asShape()[2];
        op.key = withTokens(op.key, tokens);
        op.value = withTokens(op.value, tokens);
    }
    return op;
}

Fact multiHeadResults(const Call& call) {
    const Attention op = multiHeadAttention(call);
    const bool inPlace = !operand(call, 8).isNone();
    return resultsByPosition(call, {withHeadsJoined(op), tensorLike(inPlace ? operand(call, 6) : op.key),
                                    tensorLike(inPlace ? operand(call, 7) : op.value), scoresOf(op)});
}

/// The number of keys: the operand `total_sequence_length` or, if its value is not known, the length of the output
/// cache, provided that this differs from the input cache's.
Int groupQueryTokens(const Call& call) {
    Int stated = operand(call, 6).toInt();
    const std::vector<Port>& outputs = call.node().outputs;
    if (stated != Int() || outputs.size() < 2 || outputs[1].values.empty()) return stated;
    const std::optional<Sizes> after = call.factOf(outputs[1].values.front()).shape;
    const Fact before = operandOfRank(call, 3, 4);
    return after && (before.isNone() || before.asShape()[2] != after->at(2)) ? after->at(2) : Int();
}

/// Without a key, the first operand holds the heads of the query, the key and the value.
Attention groupQueryAttention(const Call& call) {
    const Int heads = call.number("num_heads");
    const Int keyHeads = call.number("kv_num_heads");
    const bool packed = operand(call, 1).isNone();
    Attention op{.query = byHeads(operandOfRank(call, 0, 3), packed ? heads + keyHeads * 2 : heads),
                 .scale = contribScale(call),
                 .causal = boolFact(true)};
    const Sizes query = op.query.asShape();
    op.query.shape = withSize(query, 1, heads);
    op.key = operand(call, packed ? 0 : 1);
    op.value = operand(call, packed ? 0 : 2);
    op.key.shape = op.value.shape = Sizes{query[0], keyHeads, groupQueryTokens(call), query[3]};
    return op;
}

/// The output cache is as long as the input cache, if that has room for all tokens.
Fact groupQueryResults(const Call& call) {
    const Attention op = groupQueryAttention(call);
    Fact cache = tensorLike(op.key);
    if (const Fact past = operandOfRank(call, 3, 4); !past.isNone())
        cache = withTokens(tensorLike(past), maximum(past.asShape()[2], op.key.asShape()[2]));
    return resultsByPosition(call, {withHeadsJoined(op), cache, cache, scoresOf(op)});
}

// The position of the operand `past` in ONNX Runtime's `Attention` and `QAttention`.
constexpr std::size_t kPlainPast = 4;
constexpr std::size_t kQuantizedPast = 8;

/// ONNX Runtime's `Attention` first projects its input, and has one cache of [2, batch, heads, tokens, width].
template <std::size_t kPast>
Attention afterProjection(const Call& call) {
    const Fact input = operandOfRank(call, 0, 3);
    const Int third = floorDivide(operandOfRank(call, 1, 2).asShape()[1], 3);
    const Sizes widths = call.ints("qkv_hidden_sizes", Sizes(3, third));
    // `QAttention` takes integers, and its result has the dtype of its bias.
    const DType dtype = kPast == kPlainPast ? input.dtype : operand(call, 2).dtype;
    const auto part = [&](std::size_t index) {
        return byHeads(tensorFact(dtype, withSize(input.asShape(), 2, widths.at(index))), call.number("num_heads"));
    };
    Attention op{part(0), part(1), part(2)};
    if (const Fact past = operandOfRank(call, kPast, 5); !past.isNone()) {
        const Int before = call.flag("past_present_share_buffer") ? operand(call, 6).toInt() : past.asShape()[3];
        op.key = withTokens(op.key, before + input.asShape()[1]);
    }
    return op;
}

template <std::size_t kPast>
Fact projectedResults(const Call& call) {
    const Attention op = afterProjection<kPast>(call);
    const Fact cache = call.flag("past_present_share_buffer")
                           ? tensorLike(operand(call, kPast))
                           : tensorFact(op.key.dtype, withAxis(op.key.asShape(), 0, 2));
    return resultsByPosition(call, {withHeadsJoined(op), cache});
}

template <std::size_t kPast>
Int projectedFlops(const Call& call) {
    return productFlops(operandShape(call, 0), operandShape(call, 1).at(1)) +
           attentionFlops<afterProjection<kPast>>(call);
}

template <std::size_t kCos>
RotaryEmbedding rotaryEmbedding(const Call& call) {
    return {operand(call, 0), operand(call, kCos), operand(call, kCos + 1), call.flag("interleaved")};
}

template <auto Read>
OperatorRules attentionRules(Fact (*results)(const Call&)) {
    return describedAs<Read>().withShape(results).withFlops(attentionFlops<Read>);
}

} // namespace

OperatorRows attentionRows() {
    constexpr Category kAttention = Category::Attention;
    return {
        {"Attention", attentionRules<standardAttention>(standardResults)},
        {"com.microsoft::MultiHeadAttention", attentionRules<multiHeadAttention>(multiHeadResults).asFused()},
        {"com.microsoft::GroupQueryAttention", attentionRules<groupQueryAttention>(groupQueryResults).asFused()},
        {"com.microsoft::Attention",
         {.shape = projectedResults<kPlainPast>, .flops = projectedFlops<kPlainPast>, .category = kAttention}},
        {"com.microsoft::QAttention",
         {.shape = projectedResults<kQuantizedPast>, .flops = projectedFlops<kQuantizedPast>, .category = kAttention}},
        {"com.microsoft::PackedAttention com.microsoft::SparseAttention", kAttention},
        {"RotaryEmbedding", inferredAs<rotaryEmbedding<1>>()},
        {"com.microsoft::RotaryEmbedding", inferredAs<rotaryEmbedding<2>>()},
    };
}

} // namespace netlens::onnx::rules
