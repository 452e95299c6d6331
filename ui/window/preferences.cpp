#include "ui/window/preferences.h"

#include <QSettings>

#include <algorithm>
#include <array>

namespace netlens::ui {
namespace {

/// Raise it when a key's meaning changes. New keys need no new version.
constexpr int kSettingsVersion = 1;
constexpr qsizetype kMostRecentFiles = 9;

QSettings userSettings() {
    return QSettings(QStringLiteral("netlens"), QStringLiteral("netlens"));
}

std::array<std::pair<const char*, bool*>, 6> boolSettingsOf(Preferences& preferences) {
    return {{
        {"view/attributes", &preferences.style.showAttributes},
        {"view/weights", &preferences.style.showWeights},
        {"view/names", &preferences.style.showNames},
        {"view/shapes", &preferences.style.showShapes},
        {"view/wheelZooms", &preferences.wheelZooms},
        {"window/panelsLocked", &preferences.panelsLocked},
    }};
}

/// In the order of `Scheme`.
QStringList schemeNames() {
    return {QStringLiteral("system"), QStringLiteral("light"), QStringLiteral("dark")};
}

} // namespace

Preferences Preferences::read() {
    const QSettings settings = userSettings();
    const int version = settings.value("version").toInt();
    Preferences read;
    read.m_writable = version <= kSettingsVersion;
    if (version != kSettingsVersion) return read;

    for (const auto& [key, on] : boolSettingsOf(read)) *on = settings.value(key, *on).toBool();
    read.simpleView = settings.value("view/simple", true).toBool();
    if (settings.value("view/leftToRight").toBool()) read.style.direction = Direction::LeftToRight;
    if (const qsizetype scheme = schemeNames().indexOf(settings.value("view/scheme").toString()); scheme >= 0)
        read.scheme = static_cast<Scheme>(scheme);
    read.language = settings.value("view/language").toString();
    read.geometry = settings.value("window/geometry").toByteArray();
    read.docks = settings.value("window/docks").toByteArray();
    read.m_storedRecentFiles = settings.value("recentFiles").toStringList();
    read.recentFiles = read.m_storedRecentFiles.mid(0, kMostRecentFiles);
    return read;
}

void Preferences::write() {
    if (!m_writable) return;
    QSettings settings = userSettings();
    settings.setValue("version", kSettingsVersion);
    for (const auto& [key, on] : boolSettingsOf(*this)) settings.setValue(key, *on);
    if (m_viewOfThisRun != simpleView) {
        m_viewOfThisRun.reset();
        settings.setValue("view/simple", simpleView);
    }
    settings.setValue("view/leftToRight", style.direction == Direction::LeftToRight);
    settings.setValue("view/scheme", schemeNames().at(static_cast<int>(scheme)));
    settings.setValue("view/language", language);
    settings.setValue("window/geometry", geometry);
    settings.setValue("window/docks", docks);

    QStringList stored = settings.value("recentFiles").toStringList();
    std::reverse(stored.begin(), stored.end());
    for (const QString& path : stored) {
        if (!m_storedRecentFiles.contains(path)) addRecentFile(path);
    }
    m_storedRecentFiles = recentFiles;
    settings.setValue("recentFiles", recentFiles);
}

void Preferences::addRecentFile(const QString& path) {
    recentFiles.removeAll(path);
    recentFiles.prepend(path);
    recentFiles = recentFiles.mid(0, kMostRecentFiles);
}

void Preferences::overrideView(bool simple) {
    simpleView = simple;
    m_viewOfThisRun = simple;
}

DiagramRequest Preferences::diagramRequest(Expansion expansion) const {
    return {.filter = {simpleView}, .style = style, .expansion = expansion};
}

} // namespace netlens::ui
