#pragma once

#include <QImage>

#include <memory>
#include <string>

namespace netlens::ui {

/// Writes a PNG a few rows at a time, and several times faster than Qt, which tries every filter on every row. The file
/// appears with `commit`, or not at all. Everything throws `Error`.
class PngWriter {
public:
    PngWriter(const std::string& path, QSize size, bool alpha);
    ~PngWriter();
    PngWriter(const PngWriter&) = delete;
    PngWriter& operator=(const PngWriter&) = delete;

    /// The next rows, as wide as the picture and in any format.
    void add(QImage rows);
    /// After the last row.
    void commit();

    /// The format that `add` need not convert.
    [[nodiscard]] QImage::Format format() const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

/// A whole picture, without transparency.
void savePng(QImage picture, const std::string& path);

} // namespace netlens::ui
