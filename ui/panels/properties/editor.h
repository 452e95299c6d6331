#pragma once

#include <QStringList>

// Opening the source file that a model names. The file is never handed to the desktop, which might run it: it is only
// ever an argument of a text editor.
namespace netlens::ui {

/// The real, absolute path of a Python file that exists; else empty. A relative `named` is looked for in
/// `modelFolder`, and then in the working folder. A path on another machine is not even looked at.
[[nodiscard]] QString findSourceFile(std::string_view named, const QString& modelFolder);

/// The program and its arguments: those of NETLENS_EDITOR, in which %f and %l stand for the file and the line, or else
/// of a known editor that is installed. Empty if there is none.
[[nodiscard]] QStringList editorCommand(const QString& file, std::uint32_t line);

} // namespace netlens::ui
