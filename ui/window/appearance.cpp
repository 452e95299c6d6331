#include "ui/window/appearance.h"

#include "ui/common/palette.h"
#include "ui/picture/theme.h"
#include "ui/window/icons.h"

#include <QApplication>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>

namespace netlens::ui {
namespace {

QColor shade(const QPalette& palette, float share) {
    return blend(palette.window().color().rgb(), palette.color(QPalette::Active, QPalette::WindowText).rgb(), share);
}

void fillRounded(QPainter* painter, const QRectF& rect, const QColor& fill, const QColor& border = Qt::transparent) {
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(border);
    painter->setBrush(fill);
    painter->drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), 3, 3);
    painter->restore();
}

void underline(QPainter* painter, const QRect& rect, int height, const QColor& colour) {
    painter->fillRect(rect.adjusted(0, rect.height() - height, 0, 0), colour);
}

void drawButton(const QStyleOption& option, QPainter* painter, bool framed) {
    const bool down = option.state.testAnyFlags(QStyle::State_Sunken | QStyle::State_On);
    const bool hovered = option.state.testFlags(QStyle::State_MouseOver | QStyle::State_Enabled);
    const bool focused = option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
    const QPalette& palette = option.palette;
    const QColor plain = framed ? palette.button().color() : Qt::transparent;
    const QColor border = framed ? palette.mid().color() : Qt::transparent;
    fillRounded(painter, option.rect,
                down      ? softHighlight(palette)
                : hovered ? shade(palette, 0.08F)
                          : plain,
                focused ? palette.link().color() : border);
}

void drawProgress(const QStyleOptionProgressBar& bar, QPainter* painter) {
    QRectF done = bar.rect.adjusted(1, 1, -1, -1);
    done.setWidth(done.width() * (bar.progress - bar.minimum) / std::max(1, bar.maximum - bar.minimum));
    if (done.width() > 1) fillRounded(painter, done, softHighlight(bar.palette));
}

/// Fusion without its gradients and bevels. Unlike a style sheet, this costs nothing at start-up.
class FlatStyle : public QProxyStyle {
public:
    FlatStyle() : QProxyStyle(QStringLiteral("Fusion")) {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        switch (element) {
        case PE_PanelButtonCommand: return drawButton(*option, painter, true);
        case PE_PanelButtonTool: return drawButton(*option, painter, !option->state.testFlag(State_AutoRaise));
        case PE_IndicatorDockWidgetResizeHandle: return painter->fillRect(option->rect, option->palette.midlight());
        case PE_PanelScrollAreaCorner: return painter->fillRect(option->rect, option->palette.base());
        case PE_FrameTabBarBase: return underline(painter, option->rect, 1, option->palette.midlight().color());
        case PE_IndicatorTabClose:
            if (option->state.testFlag(State_MouseOver))
                fillRounded(painter, option->rect, option->palette.mid().color());
            return tintedIcon("close").paint(painter, option->rect);
        // Fusion makes these outlines by darkening, which in the dark colours leaves none.
        case PE_PanelMenu:
            painter->fillRect(option->rect, option->palette.mid());
            return painter->fillRect(option->rect.adjusted(1, 1, -1, -1), option->palette.button());
        case PE_IndicatorCheckBox:
        case PE_FrameLineEdit:
            if (element == PE_IndicatorCheckBox) QProxyStyle::drawPrimitive(element, option, painter, widget);
            return fillRounded(
                painter, option->rect, Qt::transparent,
                option->palette.color(option->state.testFlag(State_HasFocus) ? QPalette::Link : QPalette::Mid));
        case PE_FrameMenu:
        case PE_Frame:
        case PE_FrameTabWidget: return;
        default: return QProxyStyle::drawPrimitive(element, option, painter, widget);
        }
    }

    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
        const QPalette& palette = option->palette;
        switch (element) {
        case CE_TabBarTabShape:
            if (option->state.testFlag(State_MouseOver)) painter->fillRect(option->rect, shade(palette, 0.05F));
            underline(painter, option->rect, 1, palette.midlight().color());
            if (option->state.testFlag(State_Selected)) underline(painter, option->rect, 2, palette.link().color());
            return;
        case CE_ProgressBarGroove:
            return fillRounded(painter, option->rect, palette.window().color(), palette.mid().color());
        case CE_ProgressBarContents: return drawProgress(*static_cast<const QStyleOptionProgressBar*>(option), painter);
        case CE_ProgressBarLabel:
            return drawItemText(painter, option->rect, Qt::AlignCenter, palette, true,
                                static_cast<const QStyleOptionProgressBar*>(option)->text, QPalette::Text);
        case CE_ToolBar:
        case CE_HeaderSection:
        case CE_HeaderEmptyArea:
            painter->fillRect(option->rect, palette.window());
            return underline(painter, option->rect, 1, palette.midlight().color());
        default: return QProxyStyle::drawControl(element, option, painter, widget);
        }
    }

    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override {
        if (control != CC_ScrollBar) return QProxyStyle::drawComplexControl(control, option, painter, widget);
        painter->fillRect(option->rect, option->palette.base());
        const auto* bar = qstyleoption_cast<const QStyleOptionSlider*>(option);
        if (bar == nullptr || bar->minimum == bar->maximum) return;
        const QRect slider = subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(2, 2, -2, -2);
        fillRounded(painter, slider, shade(option->palette, option->state.testFlag(State_MouseOver) ? 0.4F : 0.18F));
    }

    QRect subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                         const QWidget* widget) const override {
        if (control == CC_ScrollBar && (part == SC_ScrollBarAddLine || part == SC_ScrollBarSubLine)) return {};
        return QProxyStyle::subControlRect(control, option, part, widget);
    }

    QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                           const QWidget* widget) const override {
        const QSize size = QProxyStyle::sizeFromContents(type, option, contents, widget);
        const bool isRow = type == CT_ItemViewItem || type == CT_HeaderSection;
        return isRow ? size.expandedTo({0, option->fontMetrics.height() + 8}) : size;
    }

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override {
        switch (metric) {
        case PM_DockWidgetSeparatorExtent: return 1;
        case PM_ScrollBarExtent: return 11;
        case PM_TabBarTabVSpace: return 14;
        case PM_ToolBarIconSize: return 18;
        case PM_ToolBarItemSpacing: return 2;
        case PM_ToolBarSeparatorExtent: return 13;
        default: return QProxyStyle::pixelMetric(metric, option, widget);
        }
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* result) const override {
        if (hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_EtchDisabledText) return 0;
        return QProxyStyle::styleHint(hint, option, widget, result);
    }

    QIcon standardIcon(StandardPixmap icon, const QStyleOption* option, const QWidget* widget) const override {
        // Fusion's own would start a search through the desktop's icon themes.
        if (icon == SP_TitleBarCloseButton || icon == SP_LineEditClearButton) return tintedIcon("close");
        if (icon == SP_TitleBarNormalButton) return tintedIcon("float");
        // And this one would load the plugins of all image formats.
        if (icon == SP_ToolBarHorizontalExtensionButton) return tintedIcon("more");
        return QProxyStyle::standardIcon(icon, option, widget);
    }
};

QPalette paletteOf(const Theme& theme) {
    const QRgb window = theme.frame;
    const QRgb accent = theme.dark ? 0xFF7FA6F5 : theme.colourOf(Category::Layer);
    QPalette palette(theme.card, window);
    for (const auto& [role, colour] : {
             std::pair(QPalette::Base, theme.background),
             {QPalette::AlternateBase, blend(theme.background, window, 0.6F)},
             {QPalette::ToolTipBase, theme.card},
             {QPalette::Midlight, blend(window, theme.frameBorder, 0.6F)},
             {QPalette::Mid, theme.frameBorder},
             {QPalette::Highlight, theme.dark ? 0xFF4573D2 : accent},
             {QPalette::HighlightedText, 0xFFFFFFFF},
             {QPalette::Link, accent},
             {QPalette::LinkVisited, accent},
             {QPalette::PlaceholderText, theme.faintText},
         }) {
        palette.setColor(role, colour);
    }
    for (const QPalette::ColorRole role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, blend(window, theme.text, 0.38F));
    }
    return palette;
}

bool desktopIsDark() {
    // Qt takes the desktop's colours for those that a palette leaves unset.
    if (QApplication::testAttribute(Qt::AA_SetPalette)) QApplication::setPalette(QPalette());
    return isDark(QApplication::palette());
}

} // namespace

QColor softHighlight(const QPalette& palette) {
    return blend(palette.base().color().rgb(), palette.link().color().rgb(), 0.24F);
}

void installStyle() {
    QApplication::setStyle(new FlatStyle);
}

void applyScheme(Scheme scheme) {
    QApplication::setPalette(
        paletteOf(Theme::get(scheme == Scheme::System ? desktopIsDark() : scheme == Scheme::Dark)));
}

} // namespace netlens::ui
