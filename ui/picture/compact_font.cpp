#include "ui/picture/compact_font.h"

#include "ui/picture/big_endian.h"

#include <vector>

namespace netlens::ui {
namespace {

/// The keys of the format's dictionaries. Those above 255 take two bytes.
enum class FontKey : std::uint16_t {
    Bounds = 5,
    Charset = 15,
    CharStrings = 17,
    Private = 18,
    NominalWidth = 21,
    Ordering = 0x0C1E,
    CidCount = 0x0C22,
    Subfonts = 0x0C24,
    SubfontOfGlyph = 0x0C25,
};

/// The operators of a Type 2 charstring.
enum class GlyphStep : char { Line = 5, Curve = 8, End = 14, Move = 21, Number = 28 };

/// The format's INDEX: a count, offsets that start at 1, and the items.
std::string fontIndex(const std::vector<std::string>& items) {
    std::string index = bigEndianBytes<quint16>(items.size());
    if (items.empty()) return index;
    index += '\4' + bigEndianBytes<quint32>(1);
    std::string data;
    for (const std::string& item : items) index += bigEndianBytes<quint32>(data.append(item).size() + 1);
    return index + data;
}

/// Every number takes five bytes, so a dictionary's size does not depend on the offsets in it.
std::string fontEntry(FontKey key, std::initializer_list<qint64> numbers) {
    constexpr char kLongNumber = 29;
    std::string entry;
    for (const qint64 number : numbers) entry += kLongNumber + bigEndianBytes<qint32>(number);
    const std::string code = bigEndianBytes(static_cast<quint16>(key));
    return entry + code.substr(code.front() == 0 ? 1 : 0);
}

std::string charString(const Glyph& glyph) {
    std::string code;
    const auto addStep = [&](GlyphStep step) { code += static_cast<char>(step); };
    const auto addNumber = [&](int number) {
        addStep(GlyphStep::Number);
        code += bigEndianBytes<qint16>(number);
    };
    addNumber(glyph.advance);
    QPoint pen;
    for (int index = 0; index < glyph.outline.elementCount(); ++index) {
        const QPainterPath::Element element = glyph.outline.elementAt(index);
        const QPoint point = QPointF(element).toPoint();
        addNumber(point.x() - pen.x());
        addNumber(point.y() - pen.y());
        pen = point;
        if (element.isMoveTo()) addStep(GlyphStep::Move);
        if (element.isLineTo()) addStep(GlyphStep::Line);
        if (index >= 2 && glyph.outline.elementAt(index - 2).isCurveTo()) addStep(GlyphStep::Curve);
    }
    addStep(GlyphStep::End);
    return code;
}

} // namespace

std::string compactFont(const std::string& name, std::span<const Glyph> glyphs, const QRect& bounds) {
    std::vector<std::string> charStrings;
    for (const Glyph& glyph : glyphs) charStrings.push_back(charString(glyph));
    // One range of CIDs from 1 on, and one subfont for all of them.
    const std::string charset = '\2' + bigEndianBytes<quint16>(1) + bigEndianBytes<quint16>(glyphs.size() - 2);
    const std::string subfontOfGlyph(1 + glyphs.size(), '\0');
    const std::string outlines = fontIndex(charStrings);
    const std::string settings = fontEntry(FontKey::NominalWidth, {0});

    const auto layOut = [&](qint64 charsetAt) {
        // The ids of a font's own strings follow those of the standard ones.
        constexpr int kFirstString = 391;
        const qint64 subfontOfGlyphAt = charsetAt + std::ssize(charset);
        const qint64 outlinesAt = subfontOfGlyphAt + std::ssize(subfontOfGlyph);
        const qint64 settingsAt = outlinesAt + std::ssize(outlines);
        const std::string top =
            fontEntry(FontKey::Ordering, {kFirstString, kFirstString + 1, 0}) +
            fontEntry(FontKey::Bounds, {bounds.left(), bounds.top(), bounds.right() + 1, bounds.bottom() + 1}) +
            fontEntry(FontKey::CidCount, {std::ssize(glyphs)}) + fontEntry(FontKey::Charset, {charsetAt}) +
            fontEntry(FontKey::SubfontOfGlyph, {subfontOfGlyphAt}) + fontEntry(FontKey::CharStrings, {outlinesAt}) +
            fontEntry(FontKey::Subfonts, {settingsAt + std::ssize(settings)});
        const std::string header{1, 0, 4, 4};
        return std::pair(header + fontIndex({name}) + fontIndex({top}) + fontIndex({"Adobe", "Identity"}) +
                             fontIndex({}),
                         fontIndex({fontEntry(FontKey::Private, {std::ssize(settings), settingsAt})}));
    };
    // The first call only measures the front, after which the charset begins.
    const auto [front, subfonts] = layOut(std::ssize(layOut(0).first));
    return front + charset + subfontOfGlyph + outlines + settings + subfonts;
}

} // namespace netlens::ui
