#include "formats/pytorch/operators/descriptions.h"

#include "core/base/text.h"
#include "core/base/words.h"

#include <array>
#include <vector>

namespace netlens::torch {
namespace {

struct Description {
    std::string_view stems; ///< for `matchesAnyWord`; the first that matches wins
    std::string text;
};

std::vector<Description> layerDescriptions() {
    return {
        {"conv_transpose*",
         Text::tr("Transposed convolution: spreads each input position over a window of the output.")},
        {"conv1d_relu conv2d_relu conv3d_relu", Text::tr("Convolution followed by ReLU.")},
        {"conv1d conv2d conv3d convolution* conv2d_clamp_run", Text::tr("Slides learned filters over the input.")},
        {"linear_relu*", Text::tr("Fully connected layer followed by ReLU.")},
        {"linear linear_dynamic* linear_clamp_run",
         Text::tr("Fully connected layer: the input times the transposed weight, plus the bias.")},
        {"matmul", Text::tr("Matrix product, broadcast over the leading dimensions.")},
        {"mm", Text::tr("Product of two matrices.")},
        {"bmm", Text::tr("Matrix product of each pair in two batches.")},
        {"addmm baddbmm", Text::tr("Matrix product plus a bias, each with a scale factor.")},
        {"einsum", Text::tr("Sums products of the operands as the equation's subscripts say.")},
        {"lstm lstm_cell", Text::tr("Long short-term memory: a recurrent layer with gates and a cell state.")},
        {"gru gru_cell", Text::tr("Gated recurrent unit: a recurrent layer with reset and update gates.")},
        {"scaled_dot_product* custom_sdpa sdpa_with_kv_cache",
         Text::tr("Mixes the values by the softmax of the scaled products of queries and keys.")},
        {"native_multi_head_attention", Text::tr("Multi-head attention with its input and output projections.")},
        {"embedding", Text::tr("Looks up one row of the weight for each index.")},
        {"embedding_bag", Text::tr("Looks up rows of the weight and reduces each bag of them to one.")},
        {"*batch_norm*",
         Text::tr("Normalizes each channel by statistics of the batch, or stored ones, then scales and shifts it.")},
        {"layer_norm native_layer_norm", Text::tr("Normalizes over the last dimensions, then scales and shifts.")},
        {"group_norm native_group_norm", Text::tr("Normalizes each group of channels, then scales and shifts.")},
        {"instance_norm", Text::tr("Normalizes each channel of each sample by itself.")},
        {"rms_norm", Text::tr("Divides by the root mean square of the last dimensions, then scales.")},
        {"relu", Text::tr("Replaces negative elements with zero.")},
        {"relu6", Text::tr("Limits each element to the range from 0 to 6.")},
        {"leaky_relu", Text::tr("Multiplies negative elements by a small slope.")},
        {"prelu", Text::tr("Multiplies negative elements by a learned slope.")},
        {"elu", Text::tr("Keeps positive elements and bends negative ones exponentially toward -alpha.")},
        {"gelu", Text::tr("Multiplies each element by its standard normal cumulative probability.")},
        {"silu", Text::tr("Multiplies each element by its sigmoid.")},
        {"sigmoid", Text::tr("Squeezes each element into the range from 0 to 1.")},
        {"tanh", Text::tr("Squeezes each element into the range from -1 to 1.")},
        {"hardtanh clamp clip", Text::tr("Limits each element to a range.")},
        {"hardsigmoid", Text::tr("A sigmoid made of straight pieces.")},
        {"hardswish", Text::tr("Multiplies each element by its hard sigmoid.")},
        {"softplus", Text::tr("A smooth ReLU: log(1 + exp(x)).")},
        {"softmax safe_softmax", Text::tr("Turns scores along a dimension into probabilities.")},
        {"log_softmax", Text::tr("Turns scores along a dimension into logarithms of probabilities.")},
        {"dropout native_dropout feature_dropout",
         Text::tr("Zeroes random elements in training; otherwise passes the input on.")},
        {"max_pool*", Text::tr("Takes the largest element of each window.")},
        {"avg_pool*", Text::tr("Averages each window.")},
        {"adaptive_avg_pool*", Text::tr("Averages windows chosen to give the output size.")},
        {"adaptive_max_pool*", Text::tr("Takes the largest element of windows chosen to give the output size.")},
        {"upsample_nearest*", Text::tr("Resizes by repeating the nearest element.")},
        {"upsample* interpolate", Text::tr("Resizes by interpolating between neighbours.")},
        {"grid_sampler*", Text::tr("Samples the input at the positions that a grid gives.")},
    };
}

std::vector<Description> tensorDescriptions() {
    return {
        {"add", Text::tr("Adds element by element.")},
        {"sub", Text::tr("Subtracts element by element.")},
        {"rsub", Text::tr("Subtracts the first operand from the second.")},
        {"mul", Text::tr("Multiplies element by element.")},
        {"div true_divide", Text::tr("Divides element by element.")},
        {"floor_divide floordiv", Text::tr("Divides and rounds down.")},
        {"pow", Text::tr("Raises each element to a power.")},
        {"sqrt", Text::tr("Square root of each element.")},
        {"rsqrt", Text::tr("One over the square root of each element.")},
        {"exp", Text::tr("Exponential of each element.")},
        {"log", Text::tr("Natural logarithm of each element.")},
        {"neg", Text::tr("Changes the sign of each element.")},
        {"abs", Text::tr("Absolute value of each element.")},
        {"sin", Text::tr("Sine of each element.")},
        {"cos", Text::tr("Cosine of each element.")},
        {"eq ne lt le gt ge", Text::tr("Compares element by element.")},
        {"where", Text::tr("Picks each element from one of two operands by a condition.")},
        {"sum", Text::tr("Adds up the elements along dimensions.")},
        {"mean", Text::tr("Averages the elements along dimensions.")},
        {"var", Text::tr("Variance of the elements along dimensions.")},
        {"max amax maximum", Text::tr("Takes the largest elements.")},
        {"min amin minimum", Text::tr("Takes the smallest elements.")},
        {"argmax", Text::tr("Gives the index of the largest element.")},
        {"cumsum", Text::tr("Running total along a dimension.")},
        {"topk", Text::tr("Gives the k largest or smallest elements and their indices.")},
        {"view reshape unsafe_view et_view", Text::tr("The same elements in another shape.")},
        {"flatten", Text::tr("Merges a range of dimensions into one.")},
        {"unflatten", Text::tr("Splits one dimension into several.")},
        {"squeeze", Text::tr("Removes dimensions of size 1.")},
        {"unsqueeze", Text::tr("Inserts a dimension of size 1.")},
        {"permute", Text::tr("Reorders the dimensions.")},
        {"transpose t", Text::tr("Swaps two dimensions.")},
        {"expand expand_as", Text::tr("Stretches dimensions of size 1 to a larger size.")},
        {"contiguous clone clone_dim_order", Text::tr("The same tensor, stored in the requested memory order.")},
        {"to to_dim_order type_as", Text::tr("Converts to another element type, device or memory order.")},
        {"detach alias", Text::tr("Passes the tensor on unchanged.")},
        {"pixel_shuffle", Text::tr("Moves channels into blocks of pixels, enlarging the image.")},
        {"cat concat", Text::tr("Joins tensors along an existing dimension.")},
        {"stack", Text::tr("Joins tensors along a new dimension.")},
        {"split split_with_sizes chunk unbind", Text::tr("Cuts a tensor into pieces along a dimension.")},
        {"slice narrow", Text::tr("Takes a range of indices along a dimension.")},
        {"select", Text::tr("Takes one index of a dimension and removes that dimension.")},
        {"index index_select gather", Text::tr("Picks elements by tensors of indices.")},
        {"index_put scatter index_copy", Text::tr("Writes elements at tensors of indices.")},
        {"masked_fill", Text::tr("Puts a value wherever the mask is true.")},
        {"pad constant_pad_nd", Text::tr("Adds elements at the borders.")},
        {"repeat tile", Text::tr("Repeats the whole tensor along its dimensions.")},
        {"copy", Text::tr("Writes one tensor's elements into another.")},
        {"arange", Text::tr("Makes evenly spaced numbers.")},
        {"full full_like zeros zeros_like ones ones_like new_zeros new_ones",
         Text::tr("Makes a tensor filled with one value.")},
        {"quantize_per_*", Text::tr("Turns real numbers into integers by a scale and a zero point.")},
        {"dequantize*", Text::tr("Turns quantized integers back into real numbers.")},
        {"size sym_size", Text::tr("Reads a tensor's size.")},
        {"assert*", Text::tr("Checks a condition at run time.")},
        {"If cond", Text::tr("Runs one of two branches, chosen by a condition.")},
        {"Loop while_loop", Text::tr("Runs its body again and again, carrying values from one turn to the next.")},
        {"map_impl", Text::tr("Runs its body on each slice along the first dimension.")},
    };
}

} // namespace

std::string describeOperator(std::string_view stem) {
    static const std::array groups{layerDescriptions(), tensorDescriptions()};
    for (const auto& group : groups)
        for (const auto& [stems, text] : group)
            if (matchesAnyWord(stems, stem)) return text;
    return {};
}

} // namespace netlens::torch
