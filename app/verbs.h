#pragma once

#include "app/command.h"

// One file each, and a line in main.cpp's table. A verb adds its options, parses, and returns the exit status; what it
// throws becomes one line on standard error.
namespace netlens {

int runDiff(Command& command);
int runExport(Command& command);
int runExtract(Command& command);
int runInfo(Command& command);
int runTensor(Command& command);
int runWindow(Command& command);

} // namespace netlens
