#pragma once

#include "ui/picture/pdf_font.h"
#include "ui/picture/surface.h"

#include <future>

namespace netlens::ui {

/// Writes a PDF page by page. QPdfWriter is not used because it takes ten times as long.
class PdfSurface : public Surface {
public:
    /// `scale` is how many points a unit takes.
    PdfSurface(OutputFile& file, double scale);
    /// What is drawn between these two goes on a page that shows `area`.
    void beginPage(const QRectF& area);
    void endPage();
    /// Ends the document.
    void finish();

    void box(const QRectF& rect, double radius, QRgb fill, const Stroke& outline) override;
    void header(const QRectF& rect, double radius, QRgb fill) override;
    void line(QPointF from, QPointF to, const Stroke& stroke) override;
    void curve(const Curve& curve, const Stroke& stroke) override;
    void triangle(const std::array<QPointF, 3>& corners, QRgb fill) override;
    void text(QPointF at, std::string_view text, TextRole role, QRgb colour, bool fromRight) override;

private:
    void addNumber(double number);
    /// Writes the points as operands, and then the PDF operator `name`.
    void addOperator(std::initializer_list<QPointF> points, std::string_view name);
    void addColour(QRgb colour, std::string_view name);
    /// A line to `from`, and a quarter circle within the corner from there to `to`.
    void addCorner(QPointF from, QPointF corner, QPointF to);
    void addOutline(const QPainterPath& outline);
    void use(const Stroke& stroke, QRgb fill);

    PdfFile m_file;
    PdfFont m_font;
    PdfFile::Object m_fontObject;
    PdfFile::Object m_pageList;
    std::vector<PdfFile::Object> m_pages;
    double m_scale;
    std::array<int, 2> m_fontSizes;

    QRectF m_area;
    QRectF m_limit; ///< to which shapes are cut
    std::string m_content;
    Stroke m_stroke;
    QRgb m_fill = 0;

    std::future<void> m_writing; ///< writes the previous page; until it ends, only it uses `m_file` and `m_pages`
};

} // namespace netlens::ui
