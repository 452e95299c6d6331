#pragma once

#include "formats/common/modules/module_tree.h"
#include "formats/pytorch/checkpoint/flow/code.h"

namespace netlens::pytorch {

constexpr std::string_view kGraphModuleClass = "torch.fx.GraphModule";

/// How a module calls its submodules, where the file determines that: as a list of steps, or as code.
struct Forward {
    /// One call. Its sources are earlier steps, counted from 1, or 0 for the module's own input.
    struct Step {
        std::vector<std::size_t> sources;
        bool takesList = false;
    };

    std::vector<Step> steps; ///< one for each of `Module::submodules`, unless there is code
    bool isRouted = false;   ///< each layer says which earlier ones it reads: see `recordsItsSources`
    std::optional<Code> code;
    Str storedCode; ///< the text of `code`, if the file holds it
};

/// Nothing if the file does not determine it. A user's class may override `forward`, so its base class tells nothing.
[[nodiscard]] std::optional<Forward> forwardOf(const modules::Module& module, ModelBuilder& builder);

/// Whether its class calls its modules one after the other.
[[nodiscard]] bool isChain(const modules::Module& module);
/// Whether it has its own number in `i` and those of the layers that it reads in `f`, as the layers of a YOLO do.
[[nodiscard]] bool recordsItsSources(const modules::Module& layer);

} // namespace netlens::pytorch
