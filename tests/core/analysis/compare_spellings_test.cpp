#include "core/analysis/compare/aligned_weights.h"
#include "core/analysis/tensor/element_reader.h"
#include "tests/support/comparing.h"
#include "tests/support/torch_program.h"

#include <gmock/gmock.h>

namespace netlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

constexpr std::string_view kDeclared = R"(
    x = input 2 4 6 6
    y = input 2 4 6 6
    w = weight 6 6
    v = weight 6 6
    b = weight 6
    f = weight 4 4 3 3
    g = weight 4
    m = weight 4
    s = weight 4
)";

/// Statements are separated by semicolons, and the result is `r`.
compare::Comparison comparedPrograms(std::string a, std::string b) {
    const auto program = [](std::string& text) {
        std::ranges::replace(text, ';', '\n');
        return torchProgram(std::string(kDeclared) + text + "\nreturn r", true);
    };
    return compared(program(a), program(b), compare::Level::Lifted);
}

std::vector<std::string> linesOfPrograms(const std::string& a, const std::string& b) {
    return differenceLines(comparedPrograms(a, b));
}

TEST(LiftedComparison, TakesSpellingsOfOneComputationForTheSame) {
    const std::vector<std::pair<std::string, std::string>> spellings{
        {"r = linear input=x weight=w bias=b", "t = t self=w; p = matmul self=x other=t; r = add self=b other=p"},
        {"r = linear input=x weight=w",
         "k = view self=x size=[48,6]; t = t self=w; p = mm self=k mat2=t; r = view self=p size=[2,4,6,6]"},
        {"r = silu self=x", "p = sigmoid self=x; r = mul self=p other=x"},
        {"r = hardsigmoid self=x",
         "p = add self=x other=3; q = clamp self=p min=0; t = clamp self=q max=6; r = div self=t other=6"},
        {"r = sub self=x other=y", "n = neg self=y; r = add self=n other=x"},
        {"p = sqrt self=y; r = div self=x other=p", "p = rsqrt self=y; r = mul self=p other=x"},
        {"r = add self=x other=y", "p = permute self=x dims=[0,2,3,1]; q = permute self=y dims=[0,2,3,1]; t = add "
                                   "self=q other=p; r = permute self=t dims=[0,3,1,2]"},
        {"r = cat tensors=[x,y] dim=1", "p = permute self=x dims=[0,2,3,1]; q = permute self=y dims=[0,2,3,1]; t = cat "
                                        "tensors=[p,q] dim=3; r = permute self=t dims=[0,3,1,2]"},
        {"r = conv2d input=x weight=f padding=[1,1]", "p = pad self=x pad=[1,1,1,1]; r = conv2d input=p weight=f"},
        {"r = conv2d input=x weight=f padding=[1,1]", "r = conv2d input=x weight=f padding=same"},
        {"p = conv2d input=x weight=f; r = mul self=p other=0.5",
         "h = mul self=f other=0.5; r = conv2d input=x weight=h"},
        {"r = adaptive_avg_pool2d self=x output_size=[1,1]", "r = mean self=x dim=[-1,-2] keepdim=True"},
        {"r = adaptive_avg_pool2d self=x output_size=[3,3]", "r = avg_pool2d self=x kernel_size=[2,2]"},
        {"p,r = chunk self=x chunks=2 dim=1", "r = slice self=x dim=1 start=2"},
        {"r = mean self=x dim=[1]", "p = sum self=x dim=[1]; r = div self=p other=4"},
        {"r = mean self=x dim=[2,3]", "p = mean self=x dim=[2]; r = mean self=p dim=[2]"},
        {"r = sum self=x dim=[1,3]", "p = sum self=x dim=[3] keepdim=True; r = sum self=p dim=[1,3]"},
        {"r = pow self=x exponent=3", "p = mul self=x other=x; r = mul self=x other=p"},
        {"p = linear input=x weight=w bias=b; r = add self=p other=y",
         "p = linear input=x weight=w; q = add self=y other=p; r = add self=q other=b"},
        {"p = pow self=x exponent=2; r = pow self=p exponent=2", "p = mul self=x other=x; r = mul self=p other=p"},
        {"r = add self=x other=x", "r = mul self=x other=2"},
        {"r = gt self=x other=y", "r = lt self=y other=x"},
        {"r = pixel_shuffle self=x upscale_factor=2", "p = view self=x size=[2,1,2,2,6,6]; q = permute self=p "
                                                      "dims=[0,1,4,2,5,3]; r = reshape self=q shape=[2,1,12,12]"},
        {"r = group_norm input=x num_groups=2",
         "p = view self=x size=[2,2,72]; q = layer_norm input=p normalized_shape=[72]; r = view self=q size=[2,4,6,6]"},
        {"r = scaled_dot_product_attention query=x key=y value=y is_causal=True",
         "o = ones size=[6,6] dtype=bool; l = tril self=o; z = where condition=l self=0 other=-inf; t = transpose "
         "self=y dim0=2 dim1=3;"
         "p = matmul self=x other=t; q = div self=p other=2.449489742783178; a = add self=q other=z; k = softmax "
         "self=a dim=-1; r = matmul self=k other=y"},
        {"r = einsum equation=bhik,bhjk->bhij tensors=[x,y]",
         "t = transpose self=y dim0=2 dim1=3; r = matmul self=x other=t"},
        {"r = flip self=x dims=[1]", "p = clone self=x; r = flip self=p dims=[1]"},
    };
    for (const auto& [a, b] : spellings) {
        EXPECT_THAT(linesOfPrograms(a, b), ElementsAre()) << b;
        EXPECT_TRUE(comparedPrograms(b, a).same()) << b;
    }
}

TEST(LiftedComparison, GivesOneEntryWithBothValuesForAChange) {
    const std::string rest = "; q = linear input=p weight=v; t = add self=q other=p; r = tanh self=t";
    const std::vector<std::array<std::string, 3>> changes{
        {"p = relu self=x", "p = gelu self=x", "~ p | operator: ReLU → GELU"},
        {"p = gelu self=x", "p = gelu self=x approximate=tanh", "~ p | approximation: none → tanh"},
        {"p = hardtanh self=x min_val=0 max_val=6", "p = relu self=x", "~ p | max: 6 → inf"},
        {"p = sub self=x other=y", "p = sub self=y other=x", "~ p | input 1: x → −x; input 2: −x → x"},
        {"p = div self=x other=y", "p = div self=y other=x", "~ p | input 1: x → y; input 2: y → x"},
        {"p = conv2d input=x weight=f padding=[1,1]", "p = conv2d input=x weight=f padding=[2,2] dilation=[2,2]",
         "~ p | dilation: [1, 1] → [2, 2]; padding: [1, 1] → [2, 2]"},
        {"p = conv2d input=x weight=f padding=[1,1]", "p = conv2d input=x weight=f padding=[1,1] stride=[2,1]",
         "~ p | stride: [1, 1] → [2, 1]"},
        {"p = softmax self=x dim=3", "p = softmax self=x dim=2", "~ p | layout differs"},
        {"p = linear input=x weight=w", "p = matmul self=x other=w", "~ w | values: w → w in another order"},
        {"p = linear input=x weight=w bias=b", "p = linear input=x weight=w", "~ p | values bias"},
        {"k = transpose self=y dim0=2 dim1=3; p = matmul self=x other=k", "p = matmul self=x other=y",
         "~ p | layout 2: transpose(0,1,3,2) → –"},
        {"p = linear input=x weight=w", "k = linear input=x weight=w; p = relu self=k", "+ p | operator: – → ReLU"},
        {"p = avg_pool2d self=x kernel_size=[3,3] stride=[1,1] padding=[1,1]",
         "p = avg_pool2d self=x kernel_size=[3,3] stride=[1,1] padding=[1,1] count_include_pad=False",
         "~ p | counts padding: true → false"},
        {"k = flip self=w dims=[0]; p = add self=x other=k",
         "k = flip self=w dims=[0]; j = t self=k; p = add self=x other=j", "~ p | layout 2: – → transpose(1,0)"},
        {"p = exp self=x", "k = exp self=x; p = clamp self=k max=65504", "+ p | operator: – → Clamp"},
        {"p = flip self=x dims=[1]", "p = flip self=x dims=[2]", "~ p | dims: [1] → [2]"},
    };
    for (const auto& [a, b, line] : changes) EXPECT_THAT(linesOfPrograms(a + rest, b + rest), ElementsAre(line)) << b;
}

TEST(LiftedComparison, NamesThePartOfABatchNormThatChanged) {
    const std::string start = "p = conv2d input=x weight=f; r = batch_norm input=p running_var=s ";
    EXPECT_THAT(linesOfPrograms(start + "running_mean=m eps=1e-5", start + "running_mean=m eps=1e-3"),
                ElementsAre("~ r | epsilon: 1e-05 → 0.001"));
    EXPECT_THAT(linesOfPrograms(start + "running_mean=m", start + "running_mean=g"), ElementsAre("~ m | values"));
}

TEST(LiftedComparison, LeavesUndecidedWhatItCannotInterpret) {
    for (const auto& [a, b] : std::vector<std::pair<std::string, std::string>>{
             {"r = roll self=x shifts=[1] dims=[1]",
              "p,q = split self=x split_size=[3,1] dim=1; r = cat tensors=[q,p] dim=1"},
             {"r = avg_pool2d self=x kernel_size=[2,2]", "r = avg_pool2d self=x kernel_size=[2,2] divisor_override=3"},
             {"r = relu self=x", "r = relu self=x; k = select self=r dim=0 index=0; z = zero_ self=k"},
             {"p = relu self=x; k = select self=p dim=0 index=0; z = tanh self=k; r = add self=p other=z",
              "p = relu self=x; k = select self=p dim=0 index=0; z = tanh_ self=k; r = add self=p other=z"},
             {"r = cat tensors=[x,y,x] dim=1", "p = cat tensors=[x,y] dim=1; r = cat tensors=[p,x] dim=1"},
             {"r = log_softmax self=x dim=1", "p = softmax self=x dim=1; r = log self=p"},
             {"p = relu self=x; q = max_pool2d self=p kernel_size=[2,2]; r = tanh self=q",
              "p = max_pool2d self=x kernel_size=[2,2]; q = relu self=p; r = tanh self=q"},
             {"p = tanh self=x; q = exp self=p; r = slice self=q dim=1 start=2",
              "p = slice self=x dim=1 start=2; q = tanh self=p; r = exp self=q"},
             {"p = linear input=x weight=w; q = linear input=x weight=v; r = add self=p other=q",
              "k = add self=w other=v; r = linear input=x weight=k"},
             {"p = rand_like self=x; r = add self=x other=p", "p = rand_like self=x; r = add self=x other=p"},
         }) {
        const compare::Comparison comparison = comparedPrograms(a, b);
        EXPECT_THAT(differenceLines(comparison), testing::Each(StartsWith("?"))) << b;
        EXPECT_FALSE(comparison.same());
    }
    EXPECT_THAT(linesOfPrograms("r = relu self=x", "r = relu self=x strength=2"), ElementsAre(HasSubstr("“strength”")));
}

TEST(LiftedComparison, CallsChangedWhatNoReorderingOrMergeExplains) {
    for (const auto& [a, b] : std::vector<std::pair<std::string, std::string>>{
             {"p = relu self=x; r = avg_pool2d self=p kernel_size=[2,2]",
              "p = avg_pool2d self=x kernel_size=[2,2]; r = relu self=p"},
             {"p = slice self=x dim=1 start=1; r = tanh self=p", "p = slice self=x dim=1 start=2; r = tanh self=p"},
             {"p = linear input=x weight=w; q = linear input=x weight=v; r = add self=p other=q",
              "r = linear input=x weight=w"},
             {"r = pow self=x exponent=4", "p = mul self=x other=x; r = mul self=x other=p"},
             {"r = mean self=x dim=[2,3]",
              "p = mean self=x dim=[1]; q = mean self=p dim=[2]; r = slice self=q dim=1 end=4"},
         })
        EXPECT_THAT(comparedPrograms(a, b).differences, testing::Not(testing::IsEmpty())) << b;
}

TEST(LiftedComparison, DoesNotPairAValueInItsStateAfterAWrite) {
    const std::string writing = "p = relu self=x; k = select self=p dim=0 index=0; z = zero_ self=k; q = view self=p "
                                "size=[8,36]; r = tanh self=q";
    const compare::Comparison comparison = comparedPrograms(writing, writing);
    const auto isPaired = [&](std::string_view name) {
        const auto& values = comparison.models[0]->values;
        return comparison.values.has(0, std::ranges::find(values, name, &Value::name) - values.begin());
    };
    EXPECT_TRUE(isPaired("p"));
    EXPECT_FALSE(isPaired("q"));
    EXPECT_TRUE(isPaired("r"));
}

TEST(LiftedComparison, DoesNotCallAFactorThatWasMovedAChange) {
    EXPECT_THAT(linesOfPrograms("p = div self=x other=255; r = linear input=p weight=w",
                                "h = div self=w other=255; r = linear input=x weight=h"),
                ElementsAre(HasSubstr("make up for it"), HasSubstr("make up for it")));
}

TEST(LiftedComparison, SeesAConstantOverflowInHalfPrecision) {
    EXPECT_THAT(
        linesOfPrograms("k = full size=[1] fill_value=1e6; r = add self=x other=k",
                        "k = full size=[1] fill_value=1e6; h = to self=k dtype=float16; r = add self=x other=h"),
        ElementsAre(HasSubstr("x + inf")));
}

TEST(LiftedComparison, ComparesLargeWeightsTileByTile) {
    const std::string start = "u = input 1 700; k = weight 3100 700; h = mul self=k other=2; ";
    const std::string plain = start + "r = linear input=u weight=h";
    EXPECT_TRUE(comparedPrograms(plain, start + "d = add self=k other=k; t = t self=d; r = mm self=u mat2=t").same());
    EXPECT_THAT(linesOfPrograms(plain, start + "t = view self=h size=[700,3100]; r = mm self=u mat2=t"),
                ElementsAre("~ k | values: w → w in another order"));
}

TEST(LiftedComparison, AlignsAWeightWithItsTransposedPartner) {
    const compare::Comparison comparison = comparedPrograms("r = linear input=x weight=w", "r = matmul self=x other=w");
    const compare::Pair tensors = comparison.differences.at(0).items.front().ids;
    const std::array aligned = compare::alignedWeights(comparison, tensors).value_or(std::array<Tensor, 2>());
    ASSERT_THAT(aligned[0].shape, ElementsAre(6, 6));
    const std::vector<double> stored = ElementReader(comparison.models[0]->tensors[tensors[0]]).numbers(0, 36);
    EXPECT_EQ(ElementReader(aligned[0]).numbers(0, 36), stored);
    EXPECT_EQ(ElementReader(aligned[1]).numbers(1, 1)[0], stored[6]);
}

} // namespace
} // namespace netlens::test
