#include "formats/executorch/catalog.h"

#include "core/base/text.h"
#include "core/operations/rules.h"

namespace netlens::executorch {
namespace {

ops::Reshape implicitView(const ops::Call& call) {
    return {call.arg("self"), call.ints("size")};
}

} // namespace

OperatorInfo pseudoOperatorInfo(std::string_view name) {
    if (name == kViewOperator) {
        static const OperatorRules kView = ops::describedAs<implicitView>();
        return {Category::Shape, Text::tr("A reshape that costs nothing: the next operator reads the same memory."),
                &kView};
    }
    if (name == kJumpOperator) {
        static constexpr OperatorRules kJump{.skipsNodes = true, .repeatsNodes = true};
        return {Category::Control, Text::tr("Continues at another instruction if the condition is false."), &kJump};
    }
    if (name == kMergeOperator) {
        return {Category::Control, Text::tr("Takes whichever of its inputs was computed last.")};
    }
    return {};
}

OperatorInfo delegateInfo(std::string_view /*backend*/) {
    return {Category::Delegate, Text::tr("A part of the model that was compiled for another backend.")};
}

} // namespace netlens::executorch
