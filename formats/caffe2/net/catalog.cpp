#include "formats/caffe2/net/catalog.h"

#include "formats/caffe2/net/rules/rules.h"
#include "formats/common/glossary/glossary.h"

#include <array>

namespace netlens::caffe2 {

OperatorInfo operatorInfo(std::string_view name, std::int64_t version) {
    using enum Category;
    static const ops::OperatorTable kTable(
        {imageRules(),
         elementRules(),
         tensorRules(),
         {{"RecurrentNetwork Recurrent LSTMUnit GRUUnit", Layer},
          {"SparseLengthsSumFused8BitRowwise", Embedding},
          {"ReduceFrontSum ReduceFrontMean ReduceFrontMax ReduceBackSum ReduceBackMean ReduceBackMax SumElements "
           "AveragedLoss",
           Reduction},
          {"*Fill CollectRpnProposals DistributeFpnProposals BatchPermutation", Tensor}}},
        Spelling::Loose);
    if (name.starts_with("Int8")) name.remove_prefix(4);
    return kTable.lookUp(name, version, glossary::lookUp(name));
}

std::span<const glossary::PortNames> portNames() {
    static constexpr auto kNames = std::to_array<glossary::PortNames>({
        {"Conv Conv1D Conv2D Conv3D ConvRelu ConvTranspose Int8Conv Int8ConvRelu Int8ConvTranspose", "X filter bias",
         "Y"},
        {"FC FCTransposed Int8FC", "X W b", "Y"},
        {"SpatialBN", "X scale bias mean var", "Y mean var saved_mean saved_var"},
        {"InstanceNorm AffineChannel GroupNorm LayerNorm", "X scale bias", "Y mean std"},
        {"PRelu", "X slope", "Y"},
        {"Concat Int8Concat", "inputs*", "Y split_info"},
        {"Sum SumRelu Int8Sum Int8SumRelu Max Min Mean", "inputs*", "Y"},
        {"Split", "X split", "outputs*"},
        {"Reshape Int8Reshape", "X shape", "Y old_shape"},
        {"Gather BatchGather", "data indices", "Y"},
        {"SparseLengthsSum SparseLengthsMean", "data indices lengths", "Y"},
        {"RoIAlign RoIPool Int8RoIAlign", "X rois", "Y"},
        {"Dropout", "X", "Y mask"},
        {"If While", "condition inputs*", "outputs*"},
    });
    return kNames;
}

} // namespace netlens::caffe2
