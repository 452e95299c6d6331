#pragma once

#include "core/analysis/cost/cost.h"
#include "core/model/describe.h"

namespace netlens::test {

/// The model with inferred shapes. `inputs` are written as for --input.
std::shared_ptr<const Model> inferred(const Model& model, const std::vector<std::string>& inputs = {});
Cost costOf(const Model& model);
/// A value's type as `describeType` prints it, without the mark of being inferred.
std::string typeText(const Model& model, ValueId value);
std::string typeText(const Model& model, std::string_view valueName);
/// Whether `found` claims anything that `truth` does not.
bool contradicts(const Type& found, const Type& truth);

} // namespace netlens::test
