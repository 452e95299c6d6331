#include "formats/onnx/catalog.h"

#include "core/model/describe.h"
#include "formats/common/glossary/glossary.h"
#include "formats/onnx/help.h"
#include "formats/onnx/rules/rules.h"

namespace netlens::onnx {

OperatorInfo operatorInfo(std::string_view name, std::int64_t version) {
    using namespace rules;
    constexpr std::string_view kHarmless =
        "block_size cubic_coeff_a=-0.75 extrapolation_value keep_aspect_ratio_policy "
        "kernel_shape momentum nearest_mode saturate spatial=1 stash_type";
    static const ops::OperatorTable kTable({layerRows(), attentionRows(), imageRows(), elementRows(), layoutRows(),
                                            indexingRows(), controlRows(), sequenceRows(), quantizedRows(),
                                            otherRows()},
                                           Spelling::Exact, kHarmless);
    return withHelp(kTable.lookUp(name, version, glossary::lookUp(shortOperatorName(name))), name);
}

} // namespace netlens::onnx
