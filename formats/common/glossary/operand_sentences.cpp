#include "formats/common/glossary/sentences.h"

#include <array>

namespace netlens::glossary {
namespace {

/// A name that means different things in different operators, such as "B" or "weight", is not listed.
constexpr auto kOperands = std::to_array<Sentence>({
    {"input X x self data", Label::of("The tensor that it works on.")},
    {"result", Label::of("The result.")},
    {"out", Label::of("The tensor that the result is written to.")},
    {"first A x1 input1 mat1 batch1", Label::of("The first operand.")},
    {"second other x2 input2 mat2 batch2 vec", Label::of("The second operand.")},
    {"operands xs inputs tensors", Label::of("The operands, in order.")},
    {"results", Label::of("The results, in order.")},
    {"filter", Label::of("The learned filters.")},
    {"matrix qkv_weight proj_weight", Label::of("The learned weight matrix.")},
    {"packed_weight W_prepack", Label::of("The weight and the bias, packed for the backend.")},
    {"bias b_ih b_hh qkv_bias proj_bias", Label::of("Added to the product.")},
    {"addend skip", Label::of("Added to the input first.")},
    {"gain gamma", Label::of("Multiplies the normalized values.")},
    {"channelFactors", Label::of("The factor for each channel.")},
    {"shift", Label::of("Added after the scaling.")},
    {"mean running_mean input_mean", Label::of("The mean that it normalizes with.")},
    {"variance var running_var input_var", Label::of("The variance that it normalizes with.")},
    {"statistic", Label::of("A statistic of the input, kept for training.")},
    {"sum", Label::of("The sum before it is normalized.")},
    {"slope negative_slope", Label::of("The factor for negative elements.")},
    {"exponent", Label::of("The power to raise to.")},
    {"condition cond pred", Label::of("The condition.")},
    {"ifTrue", Label::of("Taken where the condition is true.")},
    {"ifFalse", Label::of("Taken where the condition is false.")},
    {"indices index", Label::of("The positions to read or write.")},
    {"positions", Label::of("The positions of the chosen elements.")},
    {"updates src source", Label::of("The elements to write.")},
    {"mask", Label::of("Marks the elements that are affected.")},
    {"kept", Label::of("Marks the elements that were kept.")},
    {"table word_embedding position_embedding segment_embedding", Label::of("The table, with one row for each index.")},
    {"query Q", Label::of("The queries.")},
    {"key", Label::of("The keys that the queries are matched with.")},
    {"mixed V", Label::of("The values that are mixed.")},
    {"attn_mask mask_index key_padding_mask", Label::of("Says which positions may be attended to.")},
    {"attention_bias head_sink", Label::of("Goes into the softmax together with the scores.")},
    {"past past_key past_value", Label::of("The cache of earlier positions.")},
    {"present present_key present_value", Label::of("The cache with the new positions added.")},
    {"attentionScores", Label::of("The scores of the queries against the keys.")},
    {"sequence_lens seq_length lengths batch_sizes nonpad_kv_seqlen past_sequence_length total_sequence_length",
     Label::of("Says how long the sequences are.")},
    {"seqlens_k", Label::of("The length of each sequence, less one.")},
    {"cos_cache sin_cache", Label::of("The cosine or sine of the angles at each position.")},
    {"position_ids", Label::of("The position of each token.")},
    {"inputWeights w_ih", Label::of("The weights for the input, of all gates.")},
    {"stateWeights w_hh", Label::of("The weights for the previous state, of all gates.")},
    {"params", Label::of("The weights and biases of all layers.")},
    {"peepholes", Label::of("The weights from the cell state to the gates.")},
    {"initial_h hx init_h", Label::of("The hidden state to start with.")},
    {"initial_c init_c", Label::of("The cell state to start with.")},
    {"states", Label::of("The hidden state at every step.")},
    {"lastState", Label::of("The last hidden state.")},
    {"lastCell", Label::of("The last cell state.")},
    {"x_scale y_scale w_scale a_scale b_scale X_scale Y_scale A_scale B_scale C_scale output_scale",
     Label::of("The step between two quantized values of the tensor that it is named after.")},
    {"quantum", Label::of("The step between two quantized values.")},
    {"*zero_point zero_points offset_w offset_x", Label::of("The quantized value that stands for zero.")},
    {"rois boxes", Label::of("The boxes, by their coordinates.")},
    {"scores", Label::of("The score of each box for each class.")},
    {"deltas bbox_deltas", Label::of("The predicted offsets of the boxes.")},
    {"im_info", Label::of("The height, width and scale of each image.")},
    {"batch_indices", Label::of("The sample that each one belongs to.")},
    {"grid", Label::of("The coordinates to sample at, from -1 to 1.")},
    {"like target_type", Label::of("The tensor whose type or shape it takes.")},
    {"input_sequence", Label::of("The list of tensors.")},
    {"tripCount max_trip_count", Label::of("The most turns that it makes.")},
    {"carried carried_inputs initial", Label::of("The values that the first turn starts with.")},
    {"loopResults", Label::of("The carried values after the last turn, then what each turn gave, stacked.")},
    {"scanned", Label::of("The initial state, then the tensors to slice.")},
    {"furtherResult", Label::of("A further result.")},
});

} // namespace

std::string describeOperand(std::string_view name) {
    return sentenceNamed(kOperands, name, Spelling::Exact);
}

} // namespace netlens::glossary
