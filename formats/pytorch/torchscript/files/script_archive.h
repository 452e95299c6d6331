#pragma once

#include "core/io/archive.h"
#include "formats/pytorch/torchscript/program.h"

// The zip that `torch.jit.save` writes, and its parts.
namespace netlens::torchscript {

/// Reads the whole zip. Throws `Error` if its object tree is damaged.
void readScriptArchive(const Archive& archive, Progress& progress, ModelBuilder& builder);

/// Adds the graphs and tensors of the scripted module that a torch.package keeps as number `id`, their names starting
/// with `name`.
void readPackagedModule(const Archive& archive, std::string_view id, std::string_view name, Progress& progress,
                        ModelBuilder& builder);

/// Adds the Python files below `folder` ("code/") to the library.
void addSources(const Archive& archive, std::string_view folder, Library& library);

[[noreturn]] void throwNoModule();
/// The root of the object tree. Throws `Error` if `term` is no object.
[[nodiscard]] Object& requireModule(const Term& term);

/// The number in the archive's `version` entry; the greatest number if it has none.
[[nodiscard]] std::int64_t formatVersionOf(const Archive& archive);

/// Adds the sections for the archive's versions, after `facts`, and for its extra files.
void describeArchive(const Archive& archive, Attributes facts, Progress& progress, ModelBuilder& builder);

/// Lists as unparsed each entry for which `wasRead` is false, except debug information and facts about the zip itself.
void addUnreadEntries(const Archive& archive, const std::function<bool(std::string_view)>& wasRead,
                      ModelBuilder& builder);

} // namespace netlens::torchscript
