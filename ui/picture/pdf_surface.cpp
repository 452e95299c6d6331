#include "ui/picture/pdf_surface.h"

#include "ui/picture/fonts.h"

#include <QTransform>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace netlens::ui {

PdfSurface::PdfSurface(OutputFile& file, double scale)
    : m_file(file), m_fontObject(m_file.reserve()), m_pageList(m_file.reserve()),
      m_scale(scale), m_fontSizes{diagramFont(TextRole::Title).pixelSize(), diagramFont(TextRole::Detail).pixelSize()} {
}

void PdfSurface::beginPage(const QRectF& area) {
    m_area = area;
    m_limit = area.adjusted(-kCutMargin, -kCutMargin, kCutMargin, kCutMargin);
    m_stroke = {};
    m_fill = 0;
    m_content = fmt::format("{0:.9f} 0 0 {0:.9f} 0 0 cm 2 j\n", m_scale);
}

void PdfSurface::endPage() {
    if (m_writing.valid()) m_writing.get();
    m_writing = std::async(std::launch::async, [this, content = std::move(m_content), size = m_area.size() * m_scale] {
        const PdfFile::Object stream = m_file.addStream(content);
        m_pages.push_back(m_file.add(fmt::format("<< /Type /Page\n/Parent {} 0 R /MediaBox [0 0 {:.6f} {:.6f}] "
                                                 "/Resources << /Font << /F {} 0 R >> >> /Contents {} 0 R >>",
                                                 m_pageList, size.width(), size.height(), m_fontObject, stream)));
    });
}

void PdfSurface::finish() {
    if (m_writing.valid()) m_writing.get();
    m_font.write(m_file, m_fontObject);
    std::string pages;
    for (const PdfFile::Object page : m_pages) pages += fmt::format("{} 0 R\n", page);
    m_file.write(m_pageList, fmt::format("<< /Type /Pages /Count {} /Kids [{}] >>", m_pages.size(), pages));
    m_file.finish(m_file.add(fmt::format("<< /Type /Catalog /Pages {} 0 R >>", m_pageList)));
}

/// Writes at most three decimals, using integer arithmetic: formatting reals would take most of the time.
void PdfSurface::addNumber(double number) {
    constexpr int kParts = 1000;
    const qint64 parts = qRound64(std::abs(number) * kParts);
    if (number < 0) m_content += '-';
    const fmt::format_int whole(parts / kParts);
    m_content.append(whole.data(), whole.size());
    if (parts % kParts != 0) m_content += '.';
    for (qint64 rest = parts % kParts; rest != 0; rest = rest * 10 % kParts)
        m_content += static_cast<char>('0' + rest * 10 / kParts);
    m_content += ' ';
}

void PdfSurface::addOperator(std::initializer_list<QPointF> points, std::string_view name) {
    for (const QPointF point : points) {
        addNumber(point.x() - m_area.left());
        addNumber(m_area.bottom() - point.y());
    }
    m_content += name;
    m_content += '\n';
}

void PdfSurface::addColour(QRgb colour, std::string_view name) {
    for (const int part : {qRed(colour), qGreen(colour), qBlue(colour)}) addNumber(part / 255.0);
    addOperator({}, name);
}

void PdfSurface::addCorner(QPointF from, QPointF corner, QPointF to) {
    constexpr double kTowardsCorner = 0.5523;
    addOperator({from}, "l");
    if (from != to)
        addOperator({from + kTowardsCorner * (corner - from), to + kTowardsCorner * (corner - to), to}, "c");
}

void PdfSurface::addOutline(const QPainterPath& outline) {
    for (int index = 0; index < outline.elementCount(); ++index) {
        const QPainterPath::Element element = outline.elementAt(index);
        if (element.isMoveTo()) addOperator({element}, "m");
        if (element.isLineTo()) addOperator({element}, "l");
        if (element.isCurveTo())
            addOperator({element, outline.elementAt(index + 1), outline.elementAt(index + 2)}, "c");
    }
}

void PdfSurface::use(const Stroke& stroke, QRgb fill) {
    if (fill != 0 && fill != m_fill) {
        m_fill = fill;
        addColour(fill, "rg");
    }
    if (stroke.colour == 0) return;
    const Stroke before = std::exchange(m_stroke, stroke);
    if (stroke.colour != before.colour) addColour(stroke.colour, "RG");
    if (stroke.width == before.width && stroke.pattern == before.pattern) return;
    addNumber(stroke.width);
    m_content += "w [";
    if (stroke.pattern != Stroke::Pattern::Solid) {
        addNumber((stroke.pattern == Stroke::Pattern::Dashed ? 4.0 : 1.0) * stroke.width);
        addNumber(2.0 * stroke.width);
    }
    addOperator({}, "] 0 d");
}

void PdfSurface::box(const QRectF& rect, double radius, QRgb fill, const Stroke& outline) {
    const QRectF cut = rect.intersected(m_limit);
    if (cut.isEmpty() || (fill == 0 && outline.colour == 0)) return;
    use(outline, fill);
    const QPointF across(std::min(radius, cut.width() / 2), 0);
    const QPointF down(0, std::min(radius, cut.height() / 2));
    addOperator({cut.topLeft() + across}, "m");
    addCorner(cut.topRight() - across, cut.topRight(), cut.topRight() + down);
    addCorner(cut.bottomRight() - down, cut.bottomRight(), cut.bottomRight() - across);
    addCorner(cut.bottomLeft() + across, cut.bottomLeft(), cut.bottomLeft() - down);
    addCorner(cut.topLeft() + down, cut.topLeft(), cut.topLeft() + across);
    addOperator({}, fill == 0 ? "s" : outline.colour == 0 ? "f" : "b");
}

void PdfSurface::header(const QRectF& rect, double radius, QRgb fill) {
    use({}, fill);
    addOperator({rect.bottomLeft()}, "m");
    addCorner(rect.topLeft() + QPointF(0, radius), rect.topLeft(), rect.topLeft() + QPointF(radius, 0));
    addCorner(rect.topRight() - QPointF(radius, 0), rect.topRight(), rect.topRight() + QPointF(0, radius));
    addOperator({rect.bottomRight()}, "l f");
}

void PdfSurface::line(QPointF from, QPointF to, const Stroke& stroke) {
    const QPointF start = clampedTo(m_limit, from);
    const QPointF end = clampedTo(m_limit, to);
    if (start == end) return;
    use(stroke, 0);
    addOperator({start}, "m");
    addOperator({end}, "l S");
}

void PdfSurface::curve(const Curve& curve, const Stroke& stroke) {
    line(curve.start, curve.bend, stroke);
    use(stroke, 0);
    addOperator({curve.bend}, "m");
    addOperator({curve.controls[0], curve.controls[1], curve.end}, "c S");
}

void PdfSurface::triangle(const std::array<QPointF, 3>& corners, QRgb fill) {
    if (!m_limit.contains(corners[0])) return;
    use({}, fill);
    addOperator({corners[0]}, "m");
    addOperator({corners[1]}, "l");
    addOperator({corners[2]}, "l f");
}

void PdfSurface::text(QPointF at, std::string_view text, TextRole role, QRgb colour, bool fromRight) {
    // Skips text that is off the page, such as the heading of a frame that began on an earlier one.
    if (at.y() < m_limit.top() || at.y() > m_limit.bottom()) return;
    const PdfFont::Encoded encoded = m_font.encode(text);
    const double size = m_fontSizes[static_cast<std::size_t>(role)];
    const double unit = size / Glyph::kUnitsPerEm;
    if (fromRight) at.rx() -= encoded.advance * unit;
    use({}, colour);
    if (encoded.needsShaping) {
        // It is drawn as a shape, under invisible characters that can be searched and copied.
        const QTransform place(unit, 0, 0, -unit, at.x(), at.y());
        addOutline(place.map(m_font.shape(QString::fromUtf8(text)).outline));
        addOperator({}, "f 3 Tr");
    }
    m_content += "BT /F ";
    addNumber(size);
    m_content += "Tf ";
    addOperator({at}, "Td");
    m_content.append("<").append(encoded.codes);
    addOperator({}, encoded.needsShaping ? "> Tj ET 0 Tr" : "> Tj ET");
}

} // namespace netlens::ui
