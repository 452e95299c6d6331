#pragma once

#include "formats/common/modules/module_tree.h"
#include "formats/pytorch/checkpoint/flow/code.h"

namespace netlens::pytorch {

constexpr std::string_view kGraphModuleClass = "torch.fx.GraphModule";

/// What the file fixes of how a module calls those inside it.
struct Forward {
    /// One call. Its sources are earlier steps, counted from 1, or 0 for the module's own input.
    struct Step {
        std::vector<std::size_t> sources;
        bool takesList = false;
    };

    std::vector<Step> steps; ///< one for each of `Module::submodules`, unless there is code
    bool isRouted = false;   ///< the steps are those that the layers record
    std::optional<Code> code;
    Str storedCode; ///< the text of `code`, if the file holds it
};

/// Nothing if the file does not fix it. A class that is not PyTorch's own never does, whatever its base class is.
[[nodiscard]] std::optional<Forward> forwardOf(const modules::Module& module, ModelBuilder& builder);

/// Whether its class calls its modules one after the other.
[[nodiscard]] bool isChain(const modules::Module& module);
/// Whether it has its own number in `i` and those of the layers that it reads in `f`, as the layers of a YOLO do.
[[nodiscard]] bool recordsItsSources(const modules::Module& layer);

} // namespace netlens::pytorch
