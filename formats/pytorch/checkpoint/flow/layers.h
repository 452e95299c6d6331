#pragma once

#include "formats/common/modules/module_tree.h"

namespace netlens::pytorch {

/// The `OperatorCatalog` of modules' classes. The category goes by the name alone, while shapes and FLOPs are those of
/// an ATen operator, and only for the layers of torch.nn itself.
[[nodiscard]] OperatorInfo classInfo(std::string_view name);

/// The property that marks the node of an empty Sequential, which passes its input on. Its value is 0.
constexpr Label kEmptyChainLabel = Label::of("Modules");

/// How a module is called.
struct LayerSignature {
    bool isStandard = false;              ///< a layer of torch.nn that has rules
    std::string_view arguments = "input"; ///< their names, with spaces between
    std::size_t results = 1;              ///< more are a tuple; three are an LSTM's `(output, (h, c))`
};
[[nodiscard]] LayerSignature signatureOf(const modules::Module& module);

} // namespace netlens::pytorch
