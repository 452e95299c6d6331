#pragma once

#include "tests/support/files.h"
#include "tests/ui/common/waiting.h"
#include "ui/canvas/graph_view.h"
#include "ui/window/main_window.h"

#include <QTest>

#include <gmock/gmock.h>

class QFileDialog;

namespace netlens::ui {

/// The real window with the program's formats, driven as a user would.
class Window : public testing::Test {
protected:
    static constexpr const char* kCnn = "export/cnn_torch2.14.pt2";
    static constexpr const char* kTwoModels = "export/two_models_torch2.14.pt2";

    static void SetUpTestSuite();
    void SetUp() override { start(); }
    /// Closes the window, and shows a new one.
    void start(Preferences preferences = inStoredView());
    void start(const FormatRegistry& formats, Preferences preferences = inStoredView());
    /// Preferences with the simple view off, because most tests look for stored nodes by name.
    [[nodiscard]] static Preferences inStoredView();

    /// Waits until nothing is being read or laid out.
    void settle();
    void open(const std::string& path);
    void openData(const char* relative) { open(test::dataPath(relative)); }

    /// Types into whatever has the focus, and settles.
    void press(QKeyCombination keys);
    /// Chooses a menu item, and settles.
    void choose(const char* id);
    void click(QPointF scenePoint);
    /// Picks a file in the file dialog that is open.
    void pickFile(const std::string& path);

    /// The first visible widget of a type, if any.
    template <typename Widget>
    [[nodiscard]] Widget* shown(const char* id = nullptr) const {
        for (Widget* widget : window->findChildren<Widget*>(QString::fromLatin1(id))) {
            if (widget->isVisible()) return widget;
        }
        return nullptr;
    }
    [[nodiscard]] QAction& action(const char* id) const;
    [[nodiscard]] QTabWidget& tabs() const;
    [[nodiscard]] GraphView& view() const { return *window->currentView(); }
    [[nodiscard]] Document& document() const { return view().document(); }
    [[nodiscard]] const Hierarchy& hierarchy() const { return *document().hierarchy(); }
    /// A node or a group, by its name.
    [[nodiscard]] ElementId element(std::string_view name) const;
    [[nodiscard]] bool isOpen(std::string_view group) const { return view().diagram()->folds[element(group)]; }
    [[nodiscard]] QPointF onScreen(std::string_view name) const;
    /// The text of all visible banners.
    [[nodiscard]] std::string banners() const;

    test::TemporaryFolder folder;
    std::unique_ptr<MainWindow> window;
};

} // namespace netlens::ui
