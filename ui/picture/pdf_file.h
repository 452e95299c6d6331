#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace netlens {
class OutputFile;
}

namespace netlens::ui {

/// Writes the numbered objects of a PDF as they come, and at the end the table that finds them.
class PdfFile {
public:
    using Object = std::size_t;

    explicit PdfFile(OutputFile& file);

    /// A number for an object that others refer to before it is written.
    [[nodiscard]] Object reserve();
    void write(Object object, std::string_view body);
    Object add(std::string_view body);
    /// Compresses `data`. `entries` are further ones for the stream's dictionary.
    Object addStream(std::string_view data, std::string_view entries = {});
    /// Ends the document.
    void finish(Object catalog);

private:
    void append(std::string_view bytes);

    OutputFile& m_file;
    std::uint64_t m_size = 0;
    std::vector<std::uint64_t> m_offsets; ///< of the objects, whose numbers start at 1
};

} // namespace netlens::ui
