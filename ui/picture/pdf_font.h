#pragma once

#include "ui/picture/compact_font.h"
#include "ui/picture/pdf_file.h"

#include <QFont>

#include <array>
#include <unordered_map>

namespace netlens::ui {

/// The one font of a PDF. It is made of the characters that are used, whichever of the system's fonts each comes from.
class PdfFont {
public:
    struct Encoded {
        std::string codes; ///< for a hexadecimal string
        int advance = 0;   ///< in the units of a `Glyph`
        /// Whether the characters must be joined, stacked or reordered, and so look wrong side by side.
        bool needsShaping = false;
    };

    PdfFont();

    /// `text` is printable.
    [[nodiscard]] Encoded encode(std::string_view text);
    /// A whole text as the screen shows it.
    [[nodiscard]] Glyph shape(const QString& text) const;
    /// Writes the font as `object`. Call it after the last `encode`.
    void write(PdfFile& file, PdfFile::Object object) const;

private:
    struct Character {
        QString text;
        std::string code;
        bool needsShaping = false;
    };

    std::uint16_t glyphOf(char32_t character);
    [[nodiscard]] std::string unicodeMap() const;

    QFont m_font;
    std::vector<Glyph> m_glyphs;
    std::vector<Character> m_characters; ///< by glyph
    std::array<std::uint16_t, 128> m_ascii{};
    std::unordered_map<char32_t, std::uint16_t> m_others;
};

} // namespace netlens::ui
