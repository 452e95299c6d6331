#include "core/operations/names.h"

#include "core/base/words.h"

#include <array>
#include <cmath>

namespace netlens::ops {
namespace {

constexpr OperationName kRelu6{"relu6", "ReLU6"};

/// By its index in `Operation`.
OperationName nameOfOperation(std::size_t index) {
    switch (index) {
    case kOperationIndex<Convolution>: return {"convolution", "Conv"};
    case kOperationIndex<Linear>: return {"linear", "Linear"};
    case kOperationIndex<MatrixProduct>: return {"matrix_product", "MatMul"};
    case kOperationIndex<Einsum>: return {"einsum", "Einsum"};
    case kOperationIndex<Attention>: return {"attention", "Attention"};
    case kOperationIndex<Recurrent>: return {"recurrent"};
    case kOperationIndex<Pooling>: return {"pooling"};
    case kOperationIndex<Resize>: return {"resize", "Resize"};
    case kOperationIndex<Elementwise>: return {"elementwise"};
    case kOperationIndex<Dropout>: return {"dropout", "Dropout"};
    case kOperationIndex<Reduction>: return {"reduction"};
    case kOperationIndex<Cast>: return {"cast", "Cast"};
    case kOperationIndex<Requantize>: return {"requantize"};
    case kOperationIndex<Identity>: return {"identity"};
    case kOperationIndex<Reshape>: return {"reshape", "Reshape"};
    case kOperationIndex<Transpose>: return {"transpose", "Transpose"};
    case kOperationIndex<Expand>: return {"expand", "Expand"};
    case kOperationIndex<ShapeOf>: return {"shape", "Shape"};
    case kOperationIndex<Fill>: return {"fill"};
    case kOperationIndex<Range>: return {"range", "Range"};
    case kOperationIndex<Concatenate>: return {"concatenate", "Concat"};
    case kOperationIndex<Split>: return {"split", "Split"};
    case kOperationIndex<Slice>: return {"slice", "Slice"};
    case kOperationIndex<Gather>: return {"gather", "Gather"};
    case kOperationIndex<Pad>: return {"pad", "Pad"};
    case kOperationIndex<RotaryEmbedding>: return {"rotary_embedding", "Rotary"};
    default: return {"other"};
    }
}

} // namespace

OperationName nameOf(Function function) {
    switch (function) {
    case Function::Add: return {"add", "Add"};
    case Function::Subtract: return {"subtract", "Sub"};
    case Function::Multiply: return {"multiply", "Mul"};
    case Function::Divide: return {"divide", "Div"};
    case Function::Remainder: return {"remainder", "Mod"};
    case Function::Power: return {"power", "Pow"};
    case Function::Minimum: return {"minimum", "Min"};
    case Function::Maximum: return {"maximum", "Max"};
    case Function::Mean: return {"mean", "Mean"};
    case Function::Where: return {"where", "Where"};
    case Function::And: return {"and", "And"};
    case Function::Or: return {"or", "Or"};
    case Function::Not: return {"not", "Not"};
    case Function::Equal: return {"equal", "Equal"};
    case Function::NotEqual: return {"not_equal", "NotEqual"};
    case Function::Less: return {"less", "Less"};
    case Function::LessOrEqual: return {"less_or_equal", "LessOrEqual"};
    case Function::Greater: return {"greater", "Greater"};
    case Function::GreaterOrEqual: return {"greater_or_equal", "GreaterOrEqual"};
    case Function::IsNan: return {"is_nan", "IsNaN"};
    case Function::Negate: return {"negate", "Neg"};
    case Function::Abs: return {"abs", "Abs"};
    case Function::Floor: return {"floor", "Floor"};
    case Function::Ceil: return {"ceil", "Ceil"};
    case Function::Reciprocal: return {"reciprocal", "Reciprocal"};
    case Function::Square: return {"square", "Square"};
    case Function::SquareRoot: return {"square_root", "Sqrt"};
    case Function::InverseSquareRoot: return {"inverse_square_root", "Rsqrt"};
    case Function::Exp: return {"exp", "Exp"};
    case Function::Log: return {"log", "Log"};
    case Function::Erf: return {"erf", "Erf"};
    case Function::Sin: return {"sin", "Sin"};
    case Function::Cos: return {"cos", "Cos"};
    case Function::Clamp: return {"clamp", "Clamp"};
    case Function::Relu: return {"relu", "ReLU"};
    case Function::LeakyRelu: return {"leaky_relu", "LeakyReLU"};
    case Function::PRelu: return {"prelu", "PReLU"};
    case Function::Elu: return {"elu", "ELU"};
    case Function::Gelu: return {"gelu", "GELU"};
    case Function::Silu: return {"silu", "SiLU"};
    case Function::Sigmoid: return {"sigmoid", "Sigmoid"};
    case Function::Tanh: return {"tanh", "Tanh"};
    case Function::HardSigmoid: return {"hard_sigmoid", "HardSigmoid"};
    case Function::HardSwish: return {"hard_swish", "HardSwish"};
    case Function::Softmax: return {"softmax", "Softmax"};
    case Function::LogSoftmax: return {"log_softmax", "LogSoftmax"};
    case Function::BatchNorm: return {"batch_norm", "BatchNorm"};
    case Function::LayerNorm: return {"layer_norm", "LayerNorm"};
    case Function::GroupNorm: return {"group_norm", "GroupNorm"};
    case Function::InstanceNorm: return {"instance_norm", "InstanceNorm"};
    case Function::RmsNorm: return {"rms_norm", "RMSNorm"};
    case Function::Other: break;
    }
    return {"elementwise"};
}

OperationName nameOfClamp(std::optional<double> least, std::optional<double> most) {
    if (least == 0.0 && most == 6.0) return kRelu6;
    return nameOf(least == 0.0 && most == HUGE_VAL ? Function::Relu : Function::Clamp);
}

OperationName nameOf(const OperatorRules* rules) {
    const std::size_t index = rules != nullptr ? rules->operationIndex : std::variant_npos;
    if (index == std::variant_npos || rules->function == Function::Other) return nameOfOperation(index);
    if (index == kOperationIndex<Pooling>) {
        return rules->function == Function::Maximum ? OperationName{"max_pool", "MaxPool"}
                                                    : OperationName{"average_pool", "AvgPool"};
    }
    if (index != kOperationIndex<Reduction>) return nameOf(rules->function);
    switch (rules->function) {
    case Function::Add: return {"reduce_sum", "Sum"};
    case Function::Multiply: return {"reduce_product", "Prod"};
    case Function::Mean: return {"reduce_mean", "Mean"};
    case Function::Minimum: return {"reduce_minimum", "ReduceMin"};
    case Function::Maximum: return {"reduce_maximum", "ReduceMax"};
    default: return nameOfOperation(index);
    }
}

Fusion fusionOf(Function function, Facts operands) {
    const Category category = function >= Function::BatchNorm
                                  ? Category::Normalization
                                  : categoryOfElementwise(function).value_or(Category::Other);
    return {nameOf(function), category, function, std::move(operands)};
}

Fusion fusionOfClamp(double least, double most) {
    return {nameOfClamp(least, most), Category::Activation, Function::Clamp, {realFact(least), realFact(most)}};
}

std::optional<Fusion> fusionNamed(std::string_view name) {
    using enum Function;
    static constexpr auto kNames = std::to_array<std::pair<std::string_view, Function>>({
        {"relu", Relu},
        {"leakyrelu", LeakyRelu},
        {"prelu", PRelu},
        {"elu", Elu},
        {"gelu", Gelu},
        {"silu swish", Silu},
        {"sigmoid", Sigmoid},
        {"tanh", Tanh},
        {"hardsigmoid hsigmoid", HardSigmoid},
        {"hardswish hswish", HardSwish},
        {"clip clipbyvalue clamp", Clamp},
        {"batchnorm* fusedbatchnorm* bninference*", BatchNorm},
        {"add addv2", Add},
        {"mul", Multiply},
        {"exp", Exp},
    });
    const auto is = [&](std::string_view names) { return matchesAnyWord(names, name, Spelling::Loose); };
    for (const auto& [names, function] : kNames) {
        if (is(names)) return fusionOf(function);
    }
    if (is("relu6")) return fusionOfClamp(0, 6);
    if (is("pad padd padv2 padv3*")) return Fusion{nameOf<Pad>(), Pad::kCategory};
    return std::nullopt;
}

std::vector<Fusion> fusionsOf(const Call& call) {
    const OperatorRules* rules = call.op().info.rules;
    if (rules == nullptr || rules->fusions == nullptr) return {};
    return ifKnown([&] { return rules->fusions(call); }).value_or(std::vector<Fusion>());
}

} // namespace netlens::ops
