#pragma once

#include "formats/common/rules/tensors.h"

// The layers of neural networks as neutral operations. The file leaves out a setting that is zero or false.
namespace netlens::coreml::layer_rules {

using ops::Slice;

/// A layer's input as the layer sees it, which is always float32. Unless the network uses exact shapes, Core ML gives
/// every value the axes [sequence, batch, channels, height, width]; here the first two are merged into one.
[[nodiscard]] ops::Fact operand(const ops::Call& call, std::size_t position = 0);
/// All inputs, without the layer's weights.
[[nodiscard]] ops::Facts operands(const ops::Call& call);
[[nodiscard]] ops::Fact likeOperand(const ops::Call& call);
/// A number inside a setting, by its path; 0 if it is left out.
[[nodiscard]] ops::Fact settingAt(const ops::Call& call, std::string_view name,
                                  std::initializer_list<std::string_view> path = {});
/// The sizes in a `BorderAmounts` message, which may be null: top, bottom, left and right.
[[nodiscard]] ops::Sizes borderOf(const Datum* amounts);

[[nodiscard]] ops::OperatorRows weightedRows();
[[nodiscard]] ops::OperatorRows elementRows();
[[nodiscard]] ops::OperatorRows layoutRows();

} // namespace netlens::coreml::layer_rules
