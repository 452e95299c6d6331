// The floor for start-up: a window of netlens's size that paints once and exits.

#include <QApplication>
#include <QLabel>
#include <QWindow>

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    QLabel window(QStringLiteral("netlens"));
    window.resize(1400, 900);
    window.show();
    while (!window.windowHandle()->isExposed()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    window.repaint();
    std::_Exit(0);
}
