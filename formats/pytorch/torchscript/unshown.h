#pragma once

#include "formats/pytorch/torchscript/inventory.h"
#include "formats/pytorch/torchscript/trace/interpreter.h"

// A graph shows what the code does with the attributes as they were saved. These add hashes of the rest to
// `Model::unparsed`, so that two files which differ there are not called the same. The hashes leave out the names of
// variables and the serial numbers of classes.
namespace netlens::torchscript {

/// Adds a hash of all the code, unless every line of it is certain to be in a graph. An arm that is not taken, or a
/// method that is not called, may run once the module's attributes are changed, and may read any other line's result.
void hashUnshownCode(const Library& library, const Interpreter& interpreter, Recorder& recorder);

/// Adds a hash of the stored objects' attributes other than tensors, whether the code reads them or not.
void hashAttributes(const Inventory& inventory, Recorder& recorder);

/// A hash of a constant, in which a tensor counts by its name.
[[nodiscard]] std::uint64_t hashTerm(const Term& term, Heap& heap, ModelBuilder& builder);

/// `name` without the parts ("___torch_mangle_7.") that number the classes of one name.
[[nodiscard]] std::string withoutMangling(std::string_view name);

} // namespace netlens::torchscript
