#include "formats/onnx/catalog.h"

#include "core/model/describe.h"
#include "formats/common/glossary/glossary.h"
#include "formats/onnx/help.h"
#include "formats/onnx/rules/rules.h"

namespace netlens::onnx {

OperatorInfo operatorInfo(std::string_view name, std::int64_t version) {
    using namespace rules;
    static const ops::OperatorTable kTable{layerRows(),     attentionRows(), imageRows(),   elementRows(),
                                           layoutRows(),    indexingRows(),  controlRows(), sequenceRows(),
                                           quantizedRows(), otherRows()};
    return withHelp(kTable.lookUp(name, version, glossary::lookUp(shortOperatorName(name))), name);
}

} // namespace netlens::onnx
