#pragma once

#include "ui/window/hand_over.h"

namespace netlens::ui {

class MainWindow;

/// While this lives, files that are double-clicked on the desktop open as tabs of `window`, which comes to the front.
/// They arrive through a mailbox or, on macOS, as events of the application.
class DesktopFiles : public QObject {
public:
    explicit DesktopFiles(MainWindow& window);

    /// Taking the mailbox's lock can wait for the disk, so call this after the first picture.
    void openMailbox(const std::filesystem::path& folder);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void open(const std::vector<std::string>& paths);

    MainWindow& m_window;
    std::optional<Mailbox> m_mailbox;
};

} // namespace netlens::ui
