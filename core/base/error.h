#pragma once

#include "core/base/text.h"

#include <stdexcept>

namespace netlens {

/// A failure to tell the user about. The message is one translated sentence that names the cause but not the file;
/// whoever shows it adds the file's name and makes it printable.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The file was overwritten or cut while we had it open. Readers that carry on after an `Error` in one part of a file
/// need no special case for it: the registry checks the file again when they finish.
class FileChanged : public Error {
public:
    FileChanged() : Error(Text::tr("The file has changed on disk since it was opened.")) {}
};

/// Unwinds a task that the user stopped. Not an `Error`, so that nothing takes it for one.
class Cancelled : public std::exception {};

} // namespace netlens
