#include "ui/picture/pdf_file.h"

#include "core/io/output_file.h"

#include <QByteArray>

#include <fmt/format.h>

#include <new>

namespace netlens::ui {

PdfFile::PdfFile(OutputFile& file) : m_file(file) {
    // The comment tells programs that the file is not text.
    append("%PDF-1.4\n%\x80\x81\x82\x83\n");
}

void PdfFile::append(std::string_view bytes) {
    m_file.write(bytes);
    m_size += bytes.size();
}

PdfFile::Object PdfFile::reserve() {
    m_offsets.push_back(0);
    return m_offsets.size();
}

void PdfFile::write(Object object, std::string_view body) {
    m_offsets[object - 1] = m_size;
    append(fmt::format("{} 0 obj\n{}\nendobj\n", object, body));
}

PdfFile::Object PdfFile::add(std::string_view body) {
    const Object object = reserve();
    write(object, body);
    return object;
}

PdfFile::Object PdfFile::addStream(std::string_view data, std::string_view entries) {
    constexpr int kLevel = 3;
    // qCompress puts the size before zlib's stream.
    constexpr qsizetype kPrefix = 4;
    const QByteArray packed = qCompress(reinterpret_cast<const uchar*>(data.data()), std::ssize(data), kLevel);
    if (packed.size() < kPrefix) throw std::bad_alloc();
    const std::string_view stream(packed.constData() + kPrefix, packed.size() - kPrefix);
    return add(
        fmt::format("<< /Length {} /Filter /FlateDecode {}>>\nstream\n{}\nendstream", stream.size(), entries, stream));
}

void PdfFile::finish(Object catalog) {
    const std::uint64_t table = m_size;
    append(fmt::format("xref\n0 {}\n0000000000 65535 f \n", m_offsets.size() + 1));
    for (const std::uint64_t offset : m_offsets) append(fmt::format("{:010} 00000 n \n", offset));
    append(fmt::format("trailer\n<< /Size {} /Root {} 0 R >>\nstartxref\n{}\n%%EOF\n", m_offsets.size() + 1, catalog,
                       table));
}

} // namespace netlens::ui
