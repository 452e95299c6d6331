#include "ui/picture/fonts.h"

#include <QFontMetricsF>
#include <QGuiApplication>

#include <array>
#include <unordered_map>

namespace netlens::ui {
namespace {

/// Asks the font once for each character.
class CharacterWidths {
public:
    explicit CharacterWidths(TextRole role) : m_role(role) {}

    /// `text` is valid UTF-8, as everything printable is.
    float sum(std::string_view text) {
        float width = 0;
        for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
            // The key is the character's UTF-8 bytes.
            std::uint32_t key = static_cast<unsigned char>(text[start]);
            for (end = start + 1; end < text.size() && (text[end] & 0xC0) == 0x80; ++end) {
                key = (key << 8U) | static_cast<unsigned char>(text[end]);
            }
            std::optional<float>& known = key < m_ascii.size() ? m_ascii[key] : m_others[key];
            if (!known) known = ask(text.substr(start, end - start));
            width += *known;
        }
        return width;
    }

private:
    [[nodiscard]] float ask(std::string_view character) const {
        return QFontMetricsF(diagramFont(m_role)).horizontalAdvance(QString::fromUtf8(character));
    }

    TextRole m_role;
    std::array<std::optional<float>, 128> m_ascii;
    std::unordered_map<std::uint32_t, std::optional<float>> m_others;
};

} // namespace

QFont diagramFont(TextRole role) {
    QFont font(QGuiApplication::font().family());
    font.setPixelSize(role == TextRole::Title ? 12 : 10);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setKerning(false);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

float measureText(std::string_view text, TextRole role) {
    thread_local std::array widths{CharacterWidths(TextRole::Title), CharacterWidths(TextRole::Detail)};
    return widths[static_cast<std::size_t>(role)].sum(text);
}

} // namespace netlens::ui
