#include "tests/ui/window/window_fixture.h"

#include "app/formats.h"
#include "tests/ui/common/desktop.h"
#include "ui/window/banner.h"

#include <QAction>
#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QTabWidget>

namespace netlens::ui {

void Window::SetUpTestSuite() {
    installStyle();
}

Preferences Window::inStoredView() {
    Preferences preferences;
    preferences.simpleView = false;
    return preferences;
}

void Window::start(Preferences preferences) {
    start(allFormats(), std::move(preferences));
}

void Window::start(const FormatRegistry& formats, Preferences preferences) {
    if (window != nullptr) window->close();
    const bool placed = !preferences.geometry.isEmpty();
    window = std::make_unique<MainWindow>(formats, std::move(preferences));
    if (!placed) window->resize(1400, 900);
    window->show();
    settle();
}

void Window::settle() {
    ASSERT_TRUE(eventually([this] { return !window->busy(); }));
    QApplication::processEvents();
    if (QApplication::activeModalWidget() != nullptr || QApplication::activePopupWidget() != nullptr) return;
    ASSERT_TRUE(test::activate(*window));
}

void Window::open(const std::string& path) {
    window->open(QString::fromStdString(path));
    settle();
}

void Window::press(QKeyCombination keys) {
    QTest::keyClick(window->windowHandle(), keys.key(), keys.keyboardModifiers());
    settle();
}

void Window::choose(const char* id) {
    ASSERT_TRUE(action(id).isEnabled()) << id;
    action(id).trigger();
    settle();
}

void Window::click(QPointF scenePoint) {
    QTest::mouseClick(view().viewport(), Qt::LeftButton, {}, view().toView(scenePoint).toPoint());
    settle();
}

void Window::pickFile(const std::string& path) {
    auto* dialog = shown<QFileDialog>();
    ASSERT_NE(dialog, nullptr);
    dialog->findChild<QLineEdit*>(QStringLiteral("fileNameEdit"))->setText(QString::fromStdString(path));
    static_cast<QDialog*>(dialog)->accept();
}

QAction& Window::action(const char* id) const {
    auto* found = window->findChild<QAction*>(QString::fromLatin1(id));
    if (found == nullptr) throw std::runtime_error(std::string("no action ") + id);
    return *found;
}

QTabWidget& Window::tabs() const {
    return *window->findChild<QTabWidget*>(QStringLiteral("tabs"));
}

ElementId Window::element(std::string_view name) const {
    const auto found = std::ranges::find_if(hierarchy().elements, [&](const Element& each) {
        return (each.node != kNone ? std::string_view(hierarchy().model->nodes[each.node].name) : each.name) == name;
    });
    if (found == hierarchy().elements.end()) throw std::runtime_error("no element " + std::string(name));
    return found - hierarchy().elements.begin();
}

QPointF Window::onScreen(std::string_view name) const {
    return view().toView(view().rectOf(element(name)).center());
}

std::string Window::banners() const {
    std::string text;
    for (const Banner* banner : window->findChildren<Banner*>()) {
        if (banner->isVisible()) text += banner->text().toStdString();
    }
    return text;
}

} // namespace netlens::ui
