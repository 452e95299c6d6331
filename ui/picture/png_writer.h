#pragma once

#include "core/io/output_file.h"

#include <QImage>

#include <cstdint>
#include <string>

namespace netlens::ui {

/// Writes a PNG a few rows at a time. It is many times faster than Qt, which tries every filter on every row and
/// compresses on one core. The file appears with `commit`, or not at all. Everything throws `Error`.
class PngWriter {
public:
    PngWriter(const std::string& path, QSize size, bool alpha);

    /// The next rows, as wide as the picture and in any format that has no colour table.
    void add(const QImage& rows);
    /// After the last row.
    void commit();

private:
    void writeChunk(std::string_view type, std::string_view data);

    OutputFile m_file;
    QImage::Format m_format;
    std::uint32_t m_checksum = 1; ///< the Adler-32 of the rows so far
};

/// A whole picture, without transparency.
void savePng(const QImage& picture, const std::string& path);

} // namespace netlens::ui
