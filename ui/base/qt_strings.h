#pragma once

#include <QStringList>

#include <span>
#include <string>
#include <string_view>

namespace netlens::ui {

/// Text from a file or from core/, as `printable` makes it: one line, with nothing invisible.
[[nodiscard]] QString toQString(std::string_view text);
/// The same, but line breaks and tabs stay.
[[nodiscard]] QString toQStringLines(std::string_view text);
/// `toQString` of each.
[[nodiscard]] QStringList toQStrings(std::span<const std::string> texts);

/// A path from a dialog or a drop, as core/ takes it.
[[nodiscard]] std::string toPath(const QString& path);
/// The reverse, for Qt's file functions. To show a path, use `toQString`.
[[nodiscard]] QString fromPath(const std::string& path);

} // namespace netlens::ui
