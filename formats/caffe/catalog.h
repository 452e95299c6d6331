#pragma once

#include "formats/common/glossary/manual.h"

namespace netlens::caffe {

[[nodiscard]] glossary::Manual manual();
[[nodiscard]] OperatorInfo operatorInfo(std::string_view name);

/// The name of the function that a layer's settings or its number of inputs choose, such as "MaxPool"; else empty.
[[nodiscard]] std::string_view variantOf(std::string_view type, const Attributes& settings, std::size_t inputs);
/// The names of a layer's blobs in their order, between spaces. The file has none.
[[nodiscard]] std::string_view blobNames(std::string_view type);

} // namespace netlens::caffe
