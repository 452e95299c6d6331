#include "ui/picture/pdf_font.h"

#include "core/base/hash.h"
#include "ui/picture/fonts.h"

#include <QFontMetricsF>
#include <QTransform>

#include <fmt/format.h>

#include <algorithm>

namespace netlens::ui {
namespace {

constexpr std::size_t kMostGlyphs = 65'535;

bool needsNoShaping(char32_t character) {
    switch (QChar::script(character)) {
    case QChar::Script_Common:
    case QChar::Script_Latin:
    case QChar::Script_Greek:
    case QChar::Script_Cyrillic:
    case QChar::Script_Han:
    case QChar::Script_Hiragana:
    case QChar::Script_Katakana:
    case QChar::Script_Hangul: return !QChar::isMark(character);
    default: return false;
    }
}

/// Six capitals before a font's name say that it is a subset, and keep two subsets apart when documents are merged.
std::string subsetTag(std::uint64_t hash) {
    constexpr unsigned kLetters = 26;
    std::string tag;
    for (; tag.size() < 6; hash /= kLetters) tag += static_cast<char>('A' + hash % kLetters);
    return tag;
}

} // namespace

PdfFont::PdfFont() : m_font(diagramFont(TextRole::Title)), m_glyphs(1), m_characters{{{}, "0000"}} {
    m_font.setPixelSize(Glyph::kUnitsPerEm);
    // A font needs one real glyph, even if the picture has no text.
    glyphOf(U' ');
}

Glyph PdfFont::shape(const QString& text) const {
    QPainterPath outline;
    outline.addText(QPointF(), m_font, text);
    return {QTransform::fromScale(1, -1).map(outline), qRound(QFontMetricsF(m_font).horizontalAdvance(text))};
}

std::uint16_t PdfFont::glyphOf(char32_t character) {
    std::uint16_t& glyph = character < m_ascii.size() ? m_ascii[character] : m_others[character];
    if (glyph != 0 || m_glyphs.size() == kMostGlyphs) return glyph;
    glyph = m_glyphs.size();
    const QString text = QString::fromUcs4(&character, 1);
    m_glyphs.push_back(shape(text));
    m_characters.push_back({text, fmt::format("{:04X}", glyph), !needsNoShaping(character)});
    return glyph;
}

PdfFont::Encoded PdfFont::encode(std::string_view text) {
    Encoded encoded;
    // A PDF holds characters in the order in which they are seen, from left to right.
    std::u32string characters = QString::fromUtf8(text).toStdU32String();
    const auto runsLeft = [](char32_t character) {
        return QChar::direction(character) == QChar::DirR || QChar::direction(character) == QChar::DirAL;
    };
    for (auto end = characters.begin(); end != characters.end();) {
        const auto start = std::find_if(end, characters.end(), runsLeft);
        end = std::find_if_not(start, characters.end(), runsLeft);
        std::reverse(start, end);
    }
    for (const char32_t character : characters) {
        const std::uint16_t glyph = glyphOf(character);
        encoded.codes += m_characters[glyph].code;
        encoded.advance += m_glyphs[glyph].advance;
        encoded.needsShaping |= m_characters[glyph].needsShaping;
    }
    return encoded;
}

/// The ToUnicode map, which lets a PDF viewer search and copy the text.
std::string PdfFont::unicodeMap() const {
    std::string map = "/CIDInit /ProcSet findresource begin\n12 dict begin\nbegincmap\n"
                      "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def\n"
                      "/CMapName /Adobe-Identity-UCS def\n/CMapType 2 def\n"
                      "1 begincodespacerange\n<0000> <FFFF>\nendcodespacerange\n";
    for (const Character& character : std::span(m_characters).subspan(1)) {
        map += fmt::format("1 beginbfchar\n<{}> <", character.code);
        for (const QChar unit : character.text) map += fmt::format("{:04X}", unsigned{unit.unicode()});
        map += ">\nendbfchar\n";
    }
    return map + "endcmap\nCMapName currentdict /CMap defineresource pop\nend\nend\n";
}

void PdfFont::write(PdfFile& file, PdfFile::Object object) const {
    std::string advances;
    QRect bounds;
    for (const Glyph& glyph : m_glyphs) {
        advances += fmt::format("{}\n", glyph.advance);
        bounds |= glyph.outline.controlPointRect().toAlignedRect();
    }
    const std::string map = unicodeMap();
    const std::string name = subsetTag(hashBytes(map + advances)) + "+netlens";
    const QFontMetrics metrics(m_font);
    const PdfFile::Object program = file.addStream(compactFont(name, m_glyphs, bounds), "/Subtype /CIDFontType0C ");
    const PdfFile::Object descriptor =
        file.add(fmt::format("<< /Type /FontDescriptor /FontName /{} /Flags 4 /FontBBox [{} {} {} {}] /ItalicAngle 0 "
                             "/Ascent {} /Descent {} /CapHeight {} /StemV 80 /FontFile3 {} 0 R >>",
                             name, bounds.left(), bounds.top(), bounds.right() + 1, bounds.bottom() + 1,
                             metrics.ascent(), -metrics.descent(), metrics.capHeight(), program));
    const PdfFile::Object glyphs =
        file.add(fmt::format("<< /Type /Font /Subtype /CIDFontType0 /BaseFont /{} /FontDescriptor {} 0 R\n"
                             "/CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 0 >> /W [0 [{}]] >>",
                             name, descriptor, advances));
    file.write(object, fmt::format("<< /Type /Font /Subtype /Type0 /BaseFont /{} /Encoding /Identity-H "
                                   "/DescendantFonts [{} 0 R] /ToUnicode {} 0 R >>",
                                   name, glyphs, file.addStream(map)));
}

} // namespace netlens::ui
