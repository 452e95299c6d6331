#include "ui/picture/theme.h"

namespace netlens::ui {

const Theme& Theme::get(bool dark) {
    static constexpr Theme kLight{.background = 0xFFFFFFFF,
                                  .frame = 0xFFF3F5F9,
                                  .innerFrame = 0xFFFBFCFE,
                                  .frameBorder = 0xFFCDD4E0,
                                  .card = 0xFFFFFFFF,
                                  .cardBorder = 0xFFB9C1CF,
                                  .group = 0xFFDDE4F2,
                                  .port = 0xFF273142,
                                  .text = 0xFF1D2533,
                                  .faintText = 0xFF626D80,
                                  .line = 0xFF7C8799,
                                  .guess = 0xFFB8338A,
                                  .tag = 0xFF0B7285,
                                  .accent = 0xFFF26B1D};
    static constexpr Theme kDark{.dark = true,
                                 .background = 0xFF16191F,
                                 .frame = 0xFF1F242D,
                                 .innerFrame = 0xFF191D24,
                                 .frameBorder = 0xFF3A4352,
                                 .card = 0xFF2A303B,
                                 .cardBorder = 0xFF4A5466,
                                 .group = 0xFF3C475C,
                                 .port = 0xFFD5DBE6,
                                 .text = 0xFFE6EAF1,
                                 .faintText = 0xFF9BA6B8,
                                 .line = 0xFF7F8A9D,
                                 .guess = 0xFFF08AD0,
                                 .tag = 0xFF5CCFE0,
                                 .accent = 0xFFFF9A4D};
    return dark ? kDark : kLight;
}

QRgb Theme::colourOf(Category category) const {
    // Operators that compute have strong colours, and those that only move data have pale ones.
    switch (category) {
    case Category::Layer: return 0xFF3563C4;
    case Category::Attention: return 0xFF8348C2;
    case Category::Activation: return 0xFFCB4B47;
    case Category::Normalization: return 0xFF1F8A6D;
    case Category::Pooling: return 0xFF54892C;
    case Category::Embedding: return 0xFFB6478A;
    case Category::Arithmetic: return 0xFF5A6A85;
    case Category::Reduction: return 0xFF1F7F9C;
    case Category::Quantization: return 0xFFB0611F;
    case Category::Control: return 0xFF9C7300;
    case Category::Delegate: return 0xFF4B45A8;
    case Category::Tensor: return dark ? 0xFF66552F : 0xFFF3DFB0;
    case Category::Shape: return dark ? 0xFF454B57 : 0xFFE3E6EC;
    case Category::Dropout: return dark ? 0xFF4D4560 : 0xFFE4DDF2;
    case Category::Bookkeeping: return dark ? 0xFF252A33 : 0xFFF7F8FA;
    case Category::Other: break;
    }
    return 0xFF6E6A66;
}

QRgb blend(QRgb under, QRgb over, float share) {
    const auto mix = [&](int (*channel)(QRgb)) { return qRound(channel(under) * (1 - share) + channel(over) * share); };
    return qRgb(mix(qRed), mix(qGreen), mix(qBlue));
}

QRgb textColourOn(QRgb fill) {
    return qGray(fill) > 150 ? Theme::get(false).text : qRgb(255, 255, 255);
}

} // namespace netlens::ui
