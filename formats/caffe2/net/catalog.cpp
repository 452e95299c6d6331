#include "formats/caffe2/net/catalog.h"

#include "formats/caffe2/net/manual.h"
#include "formats/caffe2/net/rules/rules.h"
#include "formats/common/glossary/glossary.h"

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
    const std::string_view plain = name.substr(name.starts_with("Int8") ? 4 : 0);
    OperatorInfo info = glossary::lookUp(plain);
    if (std::string line = manual().describe(name); !line.empty()) info.description = std::move(line);
    info = kTable.lookUp(plain, version, std::move(info));
    info.help = helpOfNode;
    return info;
}

} // namespace netlens::caffe2
