#pragma once

#include <QString>

#include <string>
#include <string_view>

namespace netlens::ui {

/// Text from a file or from core/, as `printable` makes it: one line, with nothing invisible.
[[nodiscard]] QString toQString(std::string_view text);
/// The same, but line breaks and tabs stay.
[[nodiscard]] QString toQStringLines(std::string_view text);

/// A path from a dialog or a drop, as core/ takes it.
[[nodiscard]] std::string toPath(const QString& path);

} // namespace netlens::ui
