#pragma once

#include "core/base/error.h"

#include <memory>
#include <string>
#include <string_view>

namespace netlens {

/// A failure that is about an output, not about the model.
class OutputError : public Error {
public:
    OutputError(std::string path, const std::string& message) : Error(message), m_path(std::move(path)) {}
    [[nodiscard]] const std::string& path() const { return m_path; }

private:
    std::string m_path;
};

/// From now on no `OutputFile` replaces this file, under any of its names. Loading calls it for a model and for each
/// file that it is read from.
void protectFromOutput(const std::string& path);

/// A file that appears whole or not at all: without `commit`, what was there stays and nothing is left behind.
/// It keeps an existing file's permissions and follows symbolic links; a pipe or device is written directly.
/// Everything throws `OutputError`.
class OutputFile {
public:
    explicit OutputFile(std::string path);
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    /// Buffered, so small pieces are cheap.
    void write(std::string_view bytes);
    void commit();

private:
    struct Destination;

    void flush();

    std::string m_path;
    std::string m_buffer;
    std::unique_ptr<Destination> m_destination;
};

/// Writes a whole file through `OutputFile`.
void writeOutputFile(const std::string& path, std::string_view content);

} // namespace netlens
