#pragma once

#include "ui/picture/arrange.h"
#include "ui/window/appearance.h"

#include <QStringList>

namespace netlens::ui {

/// What is remembered from one run to the next. A default-made one is never written anywhere.
class Preferences {
public:
    /// Needs no application object. Settings of another version give the defaults, and those of a newer version are
    /// never overwritten.
    [[nodiscard]] static Preferences read();
    /// Keeps the recent files that other running copies of the program have added.
    void write();

    void addRecentFile(const QString& path);
    /// Sets `simpleView` for this run only. The saved setting stays, unless the user then switches the view.
    void overrideView(bool simple);
    /// How a file is first shown.
    [[nodiscard]] DiagramRequest diagramRequest(Expansion expansion = {}) const;

    DiagramStyle style;
    bool simpleView = true;
    bool wheelZooms = false;
    bool panelsLocked = true;
    Scheme scheme = Scheme::System;
    QString language; ///< its code; empty for the system's
    QByteArray geometry;
    QByteArray docks;
    QStringList recentFiles; ///< the latest first

private:
    bool m_writable = false;
    std::optional<bool> m_viewOfThisRun;
    QStringList m_storedRecentFiles;
};

} // namespace netlens::ui
