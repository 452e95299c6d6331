#include "formats/pytorch/checkpoint/modules.h"

#include "formats/pytorch/checkpoint/defaults.h"
#include "formats/pytorch/checkpoint/flow/flow_writer.h"

#include <algorithm>

namespace netlens::pytorch {

void finishModuleTree(modules::ModuleTree tree, ModelBuilder& builder) {
    markImpliedAttributes(tree.at({}));
    FlowWriter writer(builder, tree);
    std::move(tree).finish(writer);
    builder.addSection(Text::tr("Source code"), writer.storedCode(), true);
    if (!writer.hasFlow()) {
        builder.setNotice(
            Text::tr("This file holds weights but no graph, so nothing is connected; to see the dataflow, "
                     "save the model with torch.export.save and open that."));
    } else if (std::ranges::any_of(builder.model().scopes, &Scope::forwardUnknown)) {
        builder.setNotice(Text::tr("This file fixes only part of the dataflow; to see inside the modules whose forward "
                                   "is unknown, save the model with torch.export.save and open that."));
    } else {
        builder.setNotice({});
    }
}

} // namespace netlens::pytorch
