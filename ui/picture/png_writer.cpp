#include "ui/picture/png_writer.h"

#include "core/base/threads.h"
#include "ui/picture/big_endian.h"

#include <zlib.h>

#include <array>
#include <atomic>
#include <memory>
#include <vector>

namespace netlens::ui {
namespace {

/// Each strip of about this many pixels is compressed by itself.
constexpr int kStripPixels = 100'000;

struct PackedStrip {
    std::string blocks; ///< of a deflate stream, ending on a whole byte so that others can follow
    uLong checksum = 1;
    z_off_t plainSize = 0;
};

/// Diagrams and windows are mostly flat colour, which needs neither filters nor a long search.
PackedStrip packStrip(const QImage& strip) {
    constexpr int kLevel = 3;
    constexpr int kMemoryLevel = 8;
    z_stream stream{};
    if (strip.isNull() ||
        deflateInit2(&stream, kLevel, Z_DEFLATED, -MAX_WBITS, kMemoryLevel, Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> ending(&stream, deflateEnd);
    PackedStrip packed;
    std::array<Bytef, 16384> out{};
    const auto pack = [&](const Bytef* bytes, uInt count, int flush) {
        packed.checksum = adler32(packed.checksum, bytes, count);
        packed.plainSize += count;
        stream.next_in = const_cast<Bytef*>(bytes);
        stream.avail_in = count;
        do {
            stream.next_out = out.data();
            stream.avail_out = out.size();
            deflate(&stream, flush);
            packed.blocks.append(reinterpret_cast<const char*>(out.data()), out.size() - stream.avail_out);
        } while (stream.avail_out == 0);
    };
    const Bytef noFilter = 0;
    for (int row = 0; row < strip.height(); ++row) {
        pack(&noFilter, 1, Z_NO_FLUSH);
        pack(strip.constScanLine(row), strip.width() * (strip.depth() / 8),
             row + 1 == strip.height() ? Z_SYNC_FLUSH : Z_NO_FLUSH);
    }
    return packed;
}

} // namespace

PngWriter::PngWriter(const std::string& path, QSize size, bool alpha)
    : m_file(path), m_format(alpha ? QImage::Format_RGBA8888 : QImage::Format_RGB888) {
    m_file.write("\x89PNG\r\n\x1a\n");
    const char colourType = alpha ? 6 : 2;
    writeChunk("IHDR", bigEndianBytes<quint32>(size.width()) + bigEndianBytes<quint32>(size.height()) +
                           std::string{8, colourType, 0, 0, 0});
    constexpr quint16 kZlibHeader = 0x785E;
    writeChunk("IDAT", bigEndianBytes(kZlibHeader));
}

void PngWriter::writeChunk(std::string_view type, std::string_view data) {
    const std::string chunk = std::string(type).append(data);
    m_file.write(bigEndianBytes<quint32>(data.size()));
    m_file.write(chunk);
    m_file.write(bigEndianBytes<quint32>(crc32(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size())));
}

void PngWriter::add(const QImage& rows) {
    if (rows.isNull()) throw std::bad_alloc();
    const int step = std::max(1, kStripPixels / rows.width());
    std::vector<PackedStrip> strips((rows.height() + step - 1) / step);
    std::atomic<int> next = 0;
    runOnThreads(strips.size(), [&] {
        for (int index = next++; index < std::ssize(strips); index = next++) {
            const int top = index * step;
            const QImage strip(rows.constScanLine(top), rows.width(), std::min(step, rows.height() - top),
                               rows.bytesPerLine(), rows.format());
            strips[index] = packStrip(strip.convertToFormat(m_format));
        }
    });
    for (const PackedStrip& strip : strips) {
        writeChunk("IDAT", strip.blocks);
        m_checksum = adler32_combine(m_checksum, strip.checksum, strip.plainSize);
    }
}

void PngWriter::commit() {
    constexpr quint16 kEmptyLastBlock = 0x0300;
    writeChunk("IDAT", bigEndianBytes(kEmptyLastBlock) + bigEndianBytes(m_checksum));
    writeChunk("IEND", {});
    m_file.commit();
}

void savePng(const QImage& picture, const std::string& path) {
    PngWriter png(path, picture.size(), false);
    png.add(picture);
    png.commit();
}

} // namespace netlens::ui
