#include "formats/pytorch/checkpoint/modules.h"

#include "core/base/words.h"

#include <array>

namespace netlens::pytorch {
namespace {

OperatorInfo classInfo(std::string_view name) {
    struct Family {
        Category category;
        std::string_view classes;
    };
    static constexpr auto kFamilies = std::to_array<Family>({
        {Category::Normalization, "*Norm*"},
        {Category::Attention, "*Attention*"},
        {Category::Layer, "*Conv* *Linear* Bilinear Dense *LSTM* *GRU* *RNN*"},
        {Category::Embedding, "*Embedding*"},
        {Category::Pooling, "*Pool* Upsampl* Pixel*huffle"},
        {Category::Dropout, "*Dropout* DropPath StochasticDepth"},
        {Category::Activation, "*LU *LU6 *Activation *igmoid *Softm* Soft* Tanh* Hard* Mish"},
        {Category::Quantization, "*Quant* *Observer"},
        {Category::Shape, "Flatten Unflatten Identity"},
    });
    for (const Family& family : kFamilies) {
        if (matchesAnyWord(family.classes, name)) return {family.category};
    }
    return {};
}

} // namespace

modules::ModuleTree makeModuleTree(ModelBuilder& builder) {
    return modules::ModuleTree(builder, classInfo);
}

void finishModuleTree(modules::ModuleTree tree, ModelBuilder& builder) {
    std::move(tree).finish();
    builder.setNotice(Text::tr("This file holds weights but no graph, so nothing is connected; to see the dataflow, "
                               "save the model with torch.export.save and open that."));
}

} // namespace netlens::pytorch
