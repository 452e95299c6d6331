#pragma once

#include "core/model/builder.h"
#include "core/operations/table.h"
#include "formats/common/glossary/glossary.h"
#include "formats/common/glossary/manual.h"

namespace netlens::rules {

/// What a format's table and its manual know of an operator, or else the glossary.
template <glossary::Manual (*ManualOfFormat)()>
[[nodiscard]] OperatorInfo describeOperator(const ops::OperatorTable& table, std::string_view name) {
    OperatorInfo info = table.lookUp(name, 0, glossary::lookUp(name));
    if (ManualOfFormat().find(name).row == nullptr) return info;
    if (std::string line = ManualOfFormat().describe(name); !line.empty()) info.description = std::move(line);
    info.help = [](const Model& model, const Node& node) {
        return ManualOfFormat().help(*ManualOfFormat().find(model.operatorOf(node).name).row, node);
    };
    return info;
}

/// Adds an operator whose function a setting picks, such as an `Activation` that is a "relu". The variant becomes its
/// overload, and it gets the rules that the catalog has for "Activation.relu", if there are any.
[[nodiscard]] OperatorId addVariant(ModelBuilder& builder, OperatorCatalog catalog, std::string_view name,
                                    std::string_view variant);

/// Warns of an operator that its format does not define. All that the file says of it is still shown and compared.
void remarkUndefined(std::string_view name, ModelBuilder& builder);

} // namespace netlens::rules
