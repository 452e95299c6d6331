#pragma once

#include "core/model/operator.h"

#include <QRgb>

namespace netlens::ui {

/// The colours of a diagram.
struct Theme {
    bool dark = false;
    QRgb background = 0;
    QRgb frame = 0; ///< nested frames take turns with `innerFrame`
    QRgb innerFrame = 0;
    QRgb frameBorder = 0;
    QRgb card = 0;
    QRgb cardBorder = 0;
    QRgb group = 0; ///< a closed group's header
    QRgb port = 0;  ///< inputs and outputs
    QRgb text = 0;
    QRgb faintText = 0;
    QRgb line = 0;
    QRgb guess = 0; ///< guessed edges
    QRgb tag = 0;
    QRgb accent = 0;

    [[nodiscard]] static const Theme& get(bool dark);
    [[nodiscard]] QRgb colourOf(Category category) const;
};

/// `share` of `over` and the rest of `under`.
[[nodiscard]] QRgb blend(QRgb under, QRgb over, float share);

/// White or near black, whichever reads better.
[[nodiscard]] QRgb textColourOn(QRgb fill);

} // namespace netlens::ui
