#pragma once

#include <QApplication>
#include <QTest>
#include <QWidget>

// What differs between the desktops and the screens that the tests run on.
namespace netlens::test {

/// Gives a window the keyboard. On Wayland a program cannot ask the compositor for it.
[[nodiscard]] inline bool activate(QWidget& window) {
    if (!QApplication::platformName().startsWith(u"wayland")) {
        window.activateWindow();
        return QTest::qWaitForWindowActive(&window);
    }
    if (!QTest::qWaitForWindowExposed(&window)) return false;
    QT_IGNORE_DEPRECATIONS(QApplication::setActiveWindow(&window);)
    return true;
}

/// The colour at a point of a widget, whatever the screen's scale.
[[nodiscard]] inline QRgb colourAt(QWidget& widget, QPointF point) {
    const QImage picture = widget.grab().toImage();
    return picture.pixel((point * picture.devicePixelRatio()).toPoint());
}

/// Sends a move of the pointer. Wayland lets no program move the real one.
inline void movePointer(QWidget& widget, QPointF point) {
    QMouseEvent move(QEvent::MouseMove, point, widget.mapToGlobal(point), Qt::NoButton, {}, {});
    QApplication::sendEvent(&widget, &move);
}

} // namespace netlens::test
