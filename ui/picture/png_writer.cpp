#include "ui/picture/png_writer.h"

#include "core/io/output_file.h"

#include <png.h>

namespace netlens::ui {

struct PngWriter::State {
    State(const std::string& path, bool alpha)
        : file(path), format(alpha ? QImage::Format_RGBA8888 : QImage::Format_RGB888) {}
    ~State() { png_destroy_write_struct(&png, &info); }
    State(const State&) = delete;
    State& operator=(const State&) = delete;

    OutputFile file;
    QImage::Format format;
    png_structp png = nullptr;
    png_infop info = nullptr;
};

PngWriter::PngWriter(const std::string& path, QSize size, bool alpha) : m_state(std::make_unique<State>(path, alpha)) {
    // libpng reports an error by a callback that must not return.
    const auto fail = [](png_structp, png_const_charp message) { throw Error(message); };
    const auto write = [](png_structp png, png_bytep bytes, std::size_t count) {
        static_cast<OutputFile*>(png_get_io_ptr(png))->write({reinterpret_cast<const char*>(bytes), count});
    };
    png_structp png = m_state->png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, nullptr);
    png_infop info = m_state->info = png_create_info_struct(png);
    if (info == nullptr) throw std::bad_alloc();
    png_set_write_fn(png, &m_state->file, write, [](png_structp) {});
    png_set_IHDR(png, info, size.width(), size.height(), 8, alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    // Diagrams and windows are mostly flat colour, which needs neither filters nor a long search.
    png_set_filter(png, 0, PNG_FILTER_NONE);
    png_set_compression_level(png, 3);
    png_write_info(png, info);
}

PngWriter::~PngWriter() = default;

QImage::Format PngWriter::format() const {
    return m_state->format;
}

void PngWriter::add(QImage rows) {
    rows.convertTo(m_state->format);
    if (rows.isNull()) throw std::bad_alloc();
    for (int row = 0; row < rows.height(); ++row) png_write_row(m_state->png, rows.constScanLine(row));
}

void PngWriter::commit() {
    png_write_end(m_state->png, m_state->info);
    m_state->file.commit();
}

void savePng(QImage picture, const std::string& path) {
    PngWriter png(path, picture.size(), false);
    png.add(std::move(picture));
    png.commit();
}

} // namespace netlens::ui
