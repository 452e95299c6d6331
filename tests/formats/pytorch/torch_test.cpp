#include "formats/pytorch/operators/catalog.h"
#include "formats/pytorch/operators/names.h"
#include "formats/pytorch/operators/schema.h"

#include <gtest/gtest.h>

namespace netlens::torch {

TEST(TorchSchema, ListsArgumentsWithTypesAndDefaults) {
    const Schema* add = findSchema("aten::add", "out");
    ASSERT_NE(add, nullptr);
    ASSERT_EQ(add->arguments.size(), 4);
    EXPECT_FALSE(add->arguments[1].keywordOnly);
    EXPECT_TRUE(add->arguments[2].keywordOnly);
    EXPECT_EQ(add->arguments[2].defaultValue, "1");
    EXPECT_TRUE(add->argument("out")->written);
    EXPECT_EQ(add->argument("out")->type, "Tensor");

    const Schema* convolution = findSchema("aten::conv2d", "default");
    ASSERT_NE(convolution, nullptr);
    EXPECT_EQ(convolution->argument("stride")->type, "int[]");
    EXPECT_EQ(convolution->argument("stride")->defaultValue, "[1, 1]");
    EXPECT_EQ(findSchema("aten::topk", "")->results.at(1).name, "indices");
    EXPECT_TRUE(findSchema("aten::format", "")->moreArguments);
}

TEST(TorchSchema, SearchReachesBothEndsAndMissesCleanly) {
    for (const char* name : {"_c10d_functional::all_gather_into_tensor", "torchvision::roi_pool",
                             "dim_order_ops::_to_dim_order_copy", "executorch_prim::et_view"})
        EXPECT_FALSE(findSchemas(name).empty()) << name;
    for (const char* name : {"", "A", "aten::ad", "aten::add\tTensor", "zzz"})
        EXPECT_TRUE(findSchemas(name).empty()) << name;
    EXPECT_EQ(findSchema("aten::add", "nothing"), nullptr);
}

TEST(TorchCatalog, VariantsShareTheirOperatorsCategory) {
    using enum Category;
    for (const auto& [name, category] : std::initializer_list<std::pair<const char*, Category>>{
             {"aten::_convolution", Layer},
             {"quantized::conv2d_relu", Layer},
             {"cortex_m::quantized_depthwise_conv2d", Layer},
             {"aten::quantized_max_pool2d", Pooling},
             {"aten::quantize_per_tensor", Quantization},
             {"vendor::quantized_mystery", Other},
             {"aten::relu_", Activation},
             {"aten::view_copy", Shape},
             {"aten::_to_copy", Shape},
             {"aten::index_copy_", Tensor},
             {"aten::_native_batch_norm_legit_no_training", Normalization},
             {"aten::mul", Arithmetic},
             {"_operator.mul", Bookkeeping},
             {"executorch_prim::mul", Bookkeeping},
             {"executorch_prim::et_view", Shape},
             {"aten::_assert_scalar", Bookkeeping},
             {"higher_order::cond", Control},
             {"vendor::mystery", Other}})
        EXPECT_EQ(operatorInfo(name).category, category) << name;
    EXPECT_EQ(operatorInfo("aten::relu_").description, "Replaces negative elements with zero.");
}

TEST(TorchNames, EnumNumbersAndDottedOperatorNamesAreDecoded) {
    EXPECT_EQ(dtypeNumbered(15).name, "bfloat16");
    EXPECT_EQ(dtypeNumbered(44).name, "float8_e8m0fnu");
    EXPECT_EQ(dtypeNumbered(-1).name, "");
    EXPECT_EQ(enumeratorName("MemoryFormat?", 2), "channels_last");
    EXPECT_EQ(enumeratorName("int", 2), "");
    EXPECT_EQ(splitDottedName("torch.ops.aten.add.Tensor").name, "aten::add");
    EXPECT_EQ(splitDottedName("aten.add.Tensor").overload, "Tensor");
    EXPECT_EQ(splitDottedName("torch.ops.higher_order.cond").name, "higher_order::cond");
    EXPECT_EQ(splitDottedName("_operator.mul").name, "_operator.mul");
}

} // namespace netlens::torch
