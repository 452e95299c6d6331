#include "tests/support/simple_view.h"
#include "tests/support/torch_program.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <regex>

namespace netlens::test {
namespace {

/// One way to write an operation, whose result is `y`. In `{a|b|c}` the first choice is right, and each other one is a
/// near miss. The values whose names start with `t` lie inside the operation.
struct PatternSpelling {
    const char* kind;
    const char* text;
};

const std::vector<PatternSpelling> kSpellings{
    {"gelu", R"(
        t1 = div self=x other={1.4142135|1.5|1.41|-1.4142135}
        t2 = {erf|tanh|erfc} self=t1
        t3 = add self=t2 other={1|2|0.99} alpha={1|2}
        t4 = mul self={x|x2} other=t3
        y = mul self=t4 other={0.5|0.51|2})"},
    {"gelu", R"(
        t0 = mul self=x other={0.5|0.4}
        t1 = pow self=x exponent={3|2}
        t2 = mul self=t1 other={0.044715|0.0447|0.44715}
        t3 = {add|sub} self=x other=t2
        t4 = mul self=t3 other={0.7978845608|0.8}
        t5 = tanh self=t4
        t6 = add self=t5 other=1
        y = mul self=t0 other=t6)"},
    {"silu", R"(
        t0 = {clone|neg|abs} self=x
        t1 = {sigmoid|tanh} self=t0
        y = {mul|add|div} self={x|x2} other=t1)"},
    {"hard_swish", R"(
        t1 = add self=x other={3|2}
        t2 = clamp self=t1 min={0|1} max={6|5}
        t3 = mul self=x other=t2
        y = div self=t3 other={6|5})"},
    {"hard_swish", R"(
        t1 = {hardsigmoid|softplus} self=x
        y = mul self=t1 other={x|x2})"},
    {"rms_norm", R"(
        t1 = pow self=x exponent={2|3}
        t2 = {mean|sum} self=t1 dim=[{-1|1|2}] keepdim=True
        t3 = add self=t2 other={1e-6|-1e-6|2}
        t4 = {rsqrt|sqrt} self=t3
        n = mul self={x|x2} other=t4
        y = mul self=n other=scale)"},
    {"layer_norm", R"(
        t0 = mean self={x|x2} dim=[{3|2}] keepdim=True
        t1 = {sub|add} self=x other=t0
        t2 = mul self=t1 other={t1|x}
        t3 = mean self=t2 dim=[{-1|-2}] keepdim=True
        t4 = add self=t3 other=1e-5
        t5 = sqrt self=t4
        n = {div|mul} self={t1|x} other=t5
        m = mul self=n other=scale
        y = add self=m other=bias)"},
    {"group_norm", R"(
        t1 = view self=x size=[{2|1},{2|8},-1]
        t2 = instance_norm input=t1 eps=1e-5
        y = view self=t2 size=[2,{4,8|8,4},8])"},
    {"linear", R"(
        f = view self=x size=[64,8]
        r = t self=w
        p = addmm self={bias|rows} mat1=f mat2={r|square} alpha={1|2} beta={1|0.5}
        y = view self=p size=[2,4,8,8])"},
    {"rotary_embedding", R"(
        c = {cos|sin} self=square
        s = {sin|cos} self=square
        t0 = mul self={x|x2} other=c
        t1 = slice self=x dim=3 start={0|1} end=4
        t2 = slice self={x|x2} dim=3 start=4 end={9223372036854775807|7}
        t3 = {neg|abs} self=t2
        t4 = cat tensors={[t3,t1]|[t1,t3]} dim={-1|2}
        t5 = mul self=t4 other=s
        y = {add|sub} self=t0 other=t5)"},
    {"rotary_embedding", R"(
        c = input 8 4
        s = input 8 4
        t1 = slice self=x dim=-1 start=0 step=2
        t2 = slice self=x dim=-1 start={1|0} step=2
        t3 = mul self=t1 other=c
        t4 = mul self=t2 other={s|c}
        t5 = {sub|add} self=t3 other=t4
        t6 = mul self=t1 other=s
        t7 = mul self={t2|t1} other=c
        t8 = add self=t6 other=t7
        y = stack tensors=[t5,t8] dim={-1|2})"},
    {"attention", R"(
        k = transpose self=x2 dim0=2 dim1=3
        t1 = matmul self=x other=k
        t2 = {mul|pow} self=t1 other={0.35|square}
        t3 = masked_fill self=t2 mask=square value={-inf|0}
        t4 = {softmax|log_softmax} self=t3 dim={-1|2|1}
        t5 = dropout input=t4 p=0.1 train={False|True}
        y = matmul {self=t5 other=x2|self=x2 other=t5})"},
    {"attention", R"(
        t1 = einsum equation={bhqd,bhkd->bhqk|bhqd,bhkd->bhkq} tensors=[x,x2]
        t2 = add self=square other=t1
        t3 = softmax self=t2 dim=3
        t4 = {isnan|signbit} self=t3
        t5 = where condition=t4 self={0|1} other=t3
        y = einsum equation={bhqk,bhkd->bhqd|bhkq,bhkd->bhqd} tensors=[t5,x2])"},
};

constexpr const char* kOperandsOfSpellings = R"(
    x = input 2 4 8 8
    x2 = input 2 4 8 8
    square = input 8 8
    rows = input 64 8
    w = weight 8 8
    scale = weight 8
    bias = weight 8
)";

/// The text with the right choice in each place, except that it takes near miss number `miss`, counted over all places.
/// Gives nothing if the text has fewer near misses than that.
std::optional<std::string> spelledOut(std::string text, int miss = -1) {
    static const std::regex kChoices(R"(\{([^}]*)\})");
    const bool wantsMiss = miss >= 0;
    for (std::smatch found; std::regex_search(text, found, kChoices);) {
        std::istringstream choices(found[1]);
        std::string chosen;
        std::getline(choices, chosen, '|');
        for (std::string other; std::getline(choices, other, '|'); --miss) {
            if (miss == 0) chosen = other;
        }
        text.replace(found.position(), found.length(), chosen);
    }
    return wantsMiss && miss >= 0 ? std::nullopt : std::optional(text);
}

/// Puts no-ops after values by chance, and swaps the operands of sums and products.
std::string respelled(const std::string& text) {
    static const std::regex kCommutes(R"((= (mul|add)) self=([a-z]\w*) other=([a-z]\w*)$)");
    static const std::regex kResult(R"(^\s*(t\d) = (.*))");
    std::istringstream lines(text);
    std::string result;
    for (std::string line; std::getline(lines, line);) {
        if (*rc::gen::arbitrary<bool>()) line = std::regex_replace(line, kCommutes, "$1 self=$4 other=$3");
        if (*rc::gen::arbitrary<bool>()) line = std::regex_replace(line, kResult, "u$1 = $2\n$1 = clone self=u$1");
        result += line + "\n";
    }
    return result;
}

std::shared_ptr<const Hierarchy> viewOfSpelling(const std::string& text, const std::string& results = "y") {
    return simpleView(torchProgram(kOperandsOfSpellings + text + "\nreturn " + results));
}

TEST(LiftingPatterns, EachSpellingIsOneBox) {
    for (const auto& [kind, text] : kSpellings) {
        const auto view = viewOfSpelling(spelledOut(text).value_or(""));
        EXPECT_EQ(countOfKind(*view, kind), 1U) << text << "\n" << boxTitles(*view);
        const bool hasAngles = std::string_view(text).find("{cos") != std::string_view::npos;
        EXPECT_EQ(view->lifting->units.size(), hasAngles ? 2U : 1U) << text << "\n" << boxTitles(*view);
    }
}

TEST(LiftingPatterns, NoNearMissIsMatched) {
    int misses = 0;
    for (const auto& [kind, text] : kSpellings) {
        for (int miss = 0; const auto wrong = spelledOut(text, miss); ++miss, ++misses)
            EXPECT_EQ(countOfKind(*viewOfSpelling(*wrong), kind), 0U) << *wrong;
    }
    EXPECT_GT(misses, 70);
}

TEST(LiftingPatterns, AnInnerValueThatIsReadElsewhereKeepsTheNodesAsStored) {
    static const std::regex kInner(R"((t\d) =)");
    for (const auto& [kind, spelling] : kSpellings) {
        const std::string text = spelledOut(spelling).value_or("");
        for (std::sregex_iterator each(text.begin(), text.end(), kInner); each != std::sregex_iterator(); ++each) {
            const std::string inner = (*each)[1];
            if (text.find(inner + " = clone") != std::string::npos) continue;
            EXPECT_EQ(countOfKind(*viewOfSpelling(text, "y " + inner), kind), 0U) << inner << text;
            const std::string reader = fmt::format("{}\nz = exp self={}", text, inner);
            EXPECT_EQ(countOfKind(*viewOfSpelling(reader, "y z"), kind), 0U) << inner << text;
            EXPECT_EQ(countOfKind(*viewOfSpelling(reader), kind), 1U) << "a dead reader of " << inner << text;
        }
    }
}

RC_GTEST_PROP(LiftingPatterns, NoOpsAndTheOrderOfOperandsChangeNeitherMatchNorMiss, ()) {
    const auto& [kind, text] = kSpellings[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, kSpellings.size()))];
    RC_ASSERT(countOfKind(*viewOfSpelling(respelled(spelledOut(text).value_or(""))), kind) == 1U);
    if (const auto wrong = spelledOut(text, *rc::gen::resize(100, rc::gen::inRange(0, 12))))
        RC_ASSERT(countOfKind(*viewOfSpelling(respelled(*wrong)), kind) == 0U);
}

TEST(LiftingPatterns, AttentionTakesInItsCacheAndItsRepeatedHeads) {
    const auto view = viewOfSpelling(R"(
        past = input 2 2 3 8
        fresh = slice self=x2 dim=1 start=0 end=2
        present = cat tensors=[past,fresh] dim=2
        t1 = unsqueeze self=present dim=2
        t2 = expand self=t1 size=[2,2,2,11,8]
        t3 = reshape self=t2 shape=[2,4,11,8]
        v = input 2 4 11 8
        y = scaled_dot_product_attention query=x key=t3 value=v is_causal=True)",
                                     "y present");
    EXPECT_EQ(boxTitles(*view), "Slice Attention+causal+grouped+cache");
}

TEST(LiftingPatterns, AConvolutionCarriesOnlyWhatNothingElseReads) {
    const std::string text = R"(
        filter = weight 4 4 1 1
        channels = weight 4
        c = conv2d input=x weight=filter
        n = batch_norm input=c running_mean=channels running_var=channels
        s = sigmoid self=n
        y = mul self=n other=s)";
    EXPECT_EQ(boxTitles(*viewOfSpelling(text)), "Conv+BatchNorm+SiLU");
    EXPECT_EQ(boxTitles(*viewOfSpelling(text, "y n")), "Conv+BatchNorm SiLU");
    EXPECT_EQ(boxTitles(*viewOfSpelling(text, "y c")), "Conv BatchNorm SiLU");
}

} // namespace
} // namespace netlens::test
