#pragma once

#include <string>

namespace netlens::test {

/// Does with a file what the program can: loads it, reads its tensors, infers shapes, counts costs, writes both
/// reports, compares it with itself, saves parts of it and lays it out. Returns the message with which the file is
/// refused, or an empty string if it opens. Any exception is a fault in netlens.
std::string exercise(std::string content);

} // namespace netlens::test
