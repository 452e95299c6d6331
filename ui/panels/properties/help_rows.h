#pragma once

#include "core/model/operator_help.h"
#include "ui/panels/properties/property.h"

namespace netlens::ui {

/// The heading of a node's attributes, with greyed rows added for those that it leaves at their defaults.
[[nodiscard]] Property withDefaults(Property attributes, const OperatorHelp& help);

/// A heading over the link to the operator's page, and a line for each port and attribute.
[[nodiscard]] Property helpSection(const OperatorHelp& help);

} // namespace netlens::ui
