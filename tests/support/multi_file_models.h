#pragma once

#include "tests/support/archives.h"

namespace netlens::test {

/// The models of a folder that consist of several files: those whose names are alike up to the first dot, and those of
/// each subfolder. Packed into an archive, each is one input in which a reader finds its weights.
std::vector<ArchiveFiles> modelsOfSeveralFiles(const std::string& folder);

} // namespace netlens::test
