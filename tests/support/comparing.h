#pragma once

#include "core/analysis/compare/comparison.h"

namespace netlens::test {

compare::Comparison compared(std::shared_ptr<const Model> a, std::shared_ptr<const Model> b,
                             compare::Level level = compare::Level::Automatic);

/// A line for each difference, and for each entry that is undecided: "~ name | details".
std::vector<std::string> differenceLines(const compare::Comparison& comparison);

/// Whether `netlens diff` would exit with 0 for the model and a file with this content.
bool isCalledSame(const std::shared_ptr<const Model>& model, std::string content);

} // namespace netlens::test
