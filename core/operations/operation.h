#pragma once

#include "core/operations/geometry.h"

#include <array>
#include <variant>

// What operators compute, in terms that are the same for every format. An operand is a `Fact`, whose `source` is the
// node's value and whose shape is the one that the operation sees. An absent operand is None. Axes may count from the
// end.
namespace netlens::ops {

using namespace shapes;

/// Which one of its kind an element-wise operation, a reduction, a pooling or a normalization is.
enum class Function : std::uint8_t {
    Other, ///< none of these, so not equal to any
    // clang-format off
    Add, Subtract, Multiply, Divide, Remainder, Power, Minimum, Maximum, Mean, Where, And, Or, Not,
    Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual, IsNan,
    Negate, Abs, Floor, Ceil, Reciprocal, Square, SquareRoot, InverseSquareRoot, Exp, Log, Erf, Sin, Cos,
    // Activations, from here to the normalizations.
    Clamp, Relu, LeakyRelu, PRelu, Elu, Gelu, Silu, Sigmoid, Tanh, HardSigmoid, HardSwish, Softmax, LogSoftmax,
    BatchNorm, LayerNorm, GroupNorm, InstanceNorm, RmsNorm,
    // clang-format on
};

// ---- Layers

struct Convolution {
    static constexpr Category kCategory = Category::Layer;
    Fact input;
    /// Its shape is [outputs, inputs of a group, kernel...], or transposed [inputs, outputs of a group, kernel...],
    /// whatever the order in which it is stored.
    Fact filter;
    Fact bias = noneFact();
    Int groups = 1;
    std::optional<Windows> windows; ///< nothing if they are not known, which FLOPs do not need
    bool transposed = false;
    bool channelsLast = false;
};

/// A fully connected layer on the last axis.
struct Linear {
    static constexpr Category kCategory = Category::Layer;
    Fact input;
    Fact weight; ///< [outputs, inputs]
    Fact bias = noneFact();
    bool transposeWeight = false; ///< whether it is [inputs, outputs] instead
};

/// By numpy's rules, after transposing.
struct MatrixProduct {
    static constexpr Category kCategory = Category::Layer;
    Fact left;
    Fact right;
    Fact addend = noneFact();
    bool transposeLeft = false;
    bool transposeRight = false;
    double alpha = 1; ///< the factor of the product; not a number if it is not known
    double beta = 1;  ///< the factor of the addend
};

struct Einsum {
    static constexpr Category kCategory = Category::Layer;
    std::string_view equation;
    Facts operands;
    DType dtype;
};

/// Scaled dot-product attention on [..., tokens, width].
struct Attention {
    static constexpr Category kCategory = Category::Attention;
    Fact query;
    Fact key;
    Fact value;
    Fact mask = noneFact();
    Fact scale = noneFact(); ///< None is one over the root of the width
    Fact causal = boolFact(false);
};

/// Turns pairs of elements along the last axis by angles that stand for positions.
struct RotaryEmbedding {
    static constexpr Category kCategory = Category::Embedding;
    Fact input;
    Fact cos;
    Fact sin;
    bool interleaved = false; ///< whether the pairs are neighbours; else one is from each half
};

/// An RNN, GRU or LSTM. It gives the outputs of all steps and then the last states.
struct Recurrent {
    static constexpr Category kCategory = Category::Layer;
    Fact input;
    Facts matrices;              ///< of all layers and directions, without the biases
    std::optional<Facts> states; ///< the initial ones; their last axis is as wide as one direction's output
    Int directions = 1;
    bool singleStep = false;                   ///< a cell, which gives only the states
    std::optional<std::int64_t> directionAxis; ///< in the output; if nothing, directions share its last axis
};

// ---- Images

struct Pooling {
    static constexpr Category kCategory = Category::Pooling;
    Function function = Function::Other; ///< `Maximum` or `Mean`
    Fact input;
    Windows windows;
    Sizes outputSize; ///< instead of windows: global or adaptive pooling
    bool channelsLast = false;
    bool withIndices = false;
    bool countsPadding = false; ///< of a mean: whether the padding counts among a window's elements
};

struct Resize {
    static constexpr Category kCategory = Category::Pooling;
    enum class Mode : std::uint8_t { Other, Nearest, Linear, Cubic };
    /// Where in the input the result's element `i` lies.
    enum class Grid : std::uint8_t {
        Other,          ///< not known, or with a further setting such as antialiasing
        HalfPixel,      ///< (i + 0.5) / scale - 0.5; `Nearest` takes the closest element
        AlignedCorners, ///< i * (input - 1) / (result - 1); likewise
        Asymmetric,     ///< i / scale; `Nearest` rounds down
    };
    Fact input;
    Mode mode = Mode::Other;
    Sizes outputSize;
    std::vector<double> scales; ///< instead of the size
    bool channelsLast = false;
    Grid grid = Grid::Other;
};

/// Moves channels into square blocks of an image, or back.
struct BlockShuffle {
    static constexpr Category kCategory = Category::Shape;
    Fact input;
    Int block;
    bool toImage = true;
    bool blocksOutermost = false; ///< whether the channels are [row, column, channel]; else [channel, row, column]
    bool channelsLast = false;
};

// ---- Functions of elements

struct Elementwise {
    static constexpr Category kCategory = Category::Arithmetic;
    Function function = Function::Other;
    /// Tensors and numbers. After the input come the lower and upper bound of `Clamp`, the slope of `LeakyRelu` and
    /// `PRelu`, the alpha of `Elu`, and the slope and offset of `HardSigmoid`.
    Facts operands;
    DType dtype;
    bool broadcasts = true;    ///< by numpy's rules; if false, the result has the first operand's shape
    bool approximates = false; ///< whether `Gelu` is the approximation by tanh
};

struct Softmax {
    static constexpr Category kCategory = Category::Activation;
    Function function = Function::Softmax;
    Fact input;
    Int axis = -1;
    bool flattens = false; ///< whether it takes all axes from `axis` on as one
    DType dtype;
};

struct Normalization {
    static constexpr Category kCategory = Category::Normalization;
    Function function = Function::Other;
    Fact input;
    Fact scale = noneFact();
    Fact bias = noneFact();
    Fact mean = noneFact();
    Fact variance = noneFact();
    Fact epsilon;
    Int axis = 1; ///< of the channels; for a layer or RMS norm, the first of those that it normalizes
    Int groups;   ///< of a group norm
};

struct Dropout {
    static constexpr Category kCategory = Category::Dropout;
    Fact input;
    Fact probability;
    Fact training;
};

struct Reduction {
    static constexpr Category kCategory = Category::Reduction;
    Function function = Function::Other; ///< `Add` for a sum, `Multiply`, `Minimum`, `Maximum` or `Mean`
    Fact input;
    Sizes axes; ///< empty for all axes
    bool keepsAxes = false;
    DType dtype;
};

/// A cumulative sum along an axis, as numpy's `cumsum`.
struct RunningSum {
    static constexpr Category kCategory = Category::Reduction;
    Fact input;
    std::int64_t axis = 0;
};

// ---- Types

struct Cast {
    static constexpr Category kCategory = Category::Shape;
    Fact input;
    DType dtype;
};

/// Quantizes or dequantizes, as the dtypes say. Scale and zero point are None where the quantized tensor carries its
/// own.
struct Requantize {
    static constexpr Category kCategory = Category::Quantization;
    Fact input;
    Fact scale = noneFact();
    Fact zeroPoint = noneFact();
    DType dtype;
    Int axis; ///< if there are several scales: each is for an equally long block of this axis
};

// ---- Layout

/// A copy or another name.
struct Identity {
    static constexpr Category kCategory = Category::Shape;
    Fact input;
};

/// Also flattening, squeezing and unsqueezing.
struct Reshape {
    static constexpr Category kCategory = Category::Shape;
    Fact input;
    Sizes shape; ///< -1 is the size that remains
};

struct Transpose {
    static constexpr Category kCategory = Category::Shape;
    Fact input;
    Sizes order;
};

struct Expand {
    static constexpr Category kCategory = Category::Shape;
    Fact input;
    Sizes shape; ///< -1 keeps a size
};

/// A tensor's sizes as a vector of int64.
struct ShapeOf {
    static constexpr Category kCategory = Category::Shape;
    Fact input;
    std::int64_t start = 0; ///< of the axes, as in a slice
    std::int64_t end = INT64_MAX;
};

// ---- Creating tensors. These have no shape rule, since formats give the sizes in too many ways.

/// A tensor whose elements are all one number.
struct Fill {
    static constexpr Category kCategory = Category::Tensor;
    Fact value;
};

/// Numbers at equal steps.
struct Range {
    static constexpr Category kCategory = Category::Tensor;
    Fact start;
    Fact end;
    Fact step;
};

// ---- Joining, cutting and indexing

struct Concatenate {
    static constexpr Category kCategory = Category::Tensor;
    Facts inputs;
    std::int64_t axis = 0;
    DType dtype;
    bool addsAxis = false;
};

struct Split {
    static constexpr Category kCategory = Category::Tensor;
    Fact input;
    std::int64_t axis = 0;
    Sizes lengths;
    bool removesAxis = false;
};

struct Slice {
    static constexpr Category kCategory = Category::Tensor;
    /// As Python's `[start:end:step]`.
    struct Range {
        std::int64_t axis = 0;
        Int start = 0;
        Int end = INT64_MAX;
        Int step = 1;
    };
    Fact input;
    std::vector<Range> ranges;
};

/// As numpy's `take`: the axes of the indices replace `axis`.
struct Gather {
    static constexpr Category kCategory = Category::Tensor;
    Fact input;
    Fact indices;
    std::int64_t axis = 0;
};

/// As numpy's `input[i, :, j]` with tensors of integers.
struct Index {
    static constexpr Category kCategory = Category::Tensor;
    Fact input;
    Facts indices;        ///< one for each of the first axes; None takes the whole axis
    bool stacked = false; ///< whether one tensor holds all indices along its last axis, as in `GatherND`
    /// If set, one tensor holds the indices for this axis, as in numpy's `take_along_axis`.
    std::optional<std::int64_t> alongAxis;
};

/// Copies of a tensor, one after the other along each axis.
struct Repeat {
    static constexpr Category kCategory = Category::Tensor;
    Fact input;
    bool eachElement = false; ///< whether the copies of each element lie together instead
};

/// Sets the elements on one side of each matrix's diagonal to zero.
struct Triangle {
    static constexpr Category kCategory = Category::Tensor;
    Fact input;
    Int diagonal = 0; ///< the last one that is kept, counted upwards from the main one
    bool upper = false;
};

struct Pad {
    static constexpr Category kCategory = Category::Tensor;
    enum class Mode : std::uint8_t { Other, Constant, Reflect, Edge, Wrap };
    Fact input;
    Sizes before; ///< these two are for the last axes, in their order
    Sizes after;
    Mode mode = Mode::Constant;
    Fact value = intFact(0);
};

using Operation = std::variant<Convolution, Linear, MatrixProduct, Einsum, Attention, Recurrent, Pooling, Resize,
                               Elementwise, Softmax, Normalization, Dropout, Reduction, Cast, Requantize, Identity,
                               Reshape, Transpose, Expand, ShapeOf, Concatenate, Split, Slice, Gather, Pad,
                               RotaryEmbedding, Fill, Range, BlockShuffle, RunningSum, Index, Repeat, Triangle>;

template <typename Op, typename... Ops>
constexpr std::size_t indexAmong(const std::variant<Ops...>* /*operation*/) {
    constexpr std::array<bool, sizeof...(Ops)> kIsOp{std::is_same_v<Op, Ops>...};
    std::size_t index = 0;
    while (index < kIsOp.size() && !kIsOp[index]) ++index;
    return index;
}

/// The `index()` of an `Operation` that is an `Op`.
template <typename Op>
constexpr std::size_t kOperationIndex = indexAmong<Op>(static_cast<const Operation*>(nullptr));

} // namespace netlens::ops
