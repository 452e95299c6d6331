#pragma once

#include <string>

namespace netlens::test {

/// Does with a file what the program can: loads it, reads its tensors, infers shapes, counts costs, writes both reports
/// and lays it out. Returns the message with which it is refused, or nothing if it opens. Whatever it throws is a fault
/// of ours.
std::string exercise(std::string content);

} // namespace netlens::test
