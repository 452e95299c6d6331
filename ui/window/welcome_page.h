#pragma once

#include <QWidget>

class QLabel;
class QListWidget;

namespace netlens::ui {

/// What the window shows while no file is open: a drop target and the recent files. The window handles drops.
class WelcomePage : public QWidget {
    Q_OBJECT

public:
    /// `formats` are the names of what can be opened.
    explicit WelcomePage(const QStringList& formats);

    void setRecentFiles(const QStringList& paths);
    /// Lights the target up while files are dragged over the window.
    void setDropping(bool dropping);

Q_SIGNALS:
    void browseRequested();
    void sampleRequested();
    void fileChosen(const QString& path);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] QWidget* makeTarget(const QStringList& formats);

    QWidget* m_target;
    QLabel* m_recentTitle;
    QListWidget* m_recent;
    bool m_dropping = false;
};

} // namespace netlens::ui
