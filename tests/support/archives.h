#pragma once

#include <string>
#include <utility>
#include <vector>

namespace netlens::test {

/// Names and contents.
using ArchiveFiles = std::vector<std::pair<std::string, std::string>>;

enum class Packing { Stored, Deflated, Zip64, Tar };

std::string makeArchive(const ArchiveFiles& files, Packing packing = Packing::Stored);

/// The entries of an archive, without its top folder.
ArchiveFiles unpackArchive(const std::string& content);

} // namespace netlens::test
