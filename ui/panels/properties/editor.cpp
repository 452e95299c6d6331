#include "ui/panels/properties/editor.h"

#include <QDir>
#include <QProcess>
#include <QStandardPaths>

#include <array>

namespace netlens::ui {
namespace {

/// Editors with a window of their own, the usual ones for code first.
constexpr std::array kEditorCommands{
    "code --goto %f:%l", "codium --goto %f:%l", "cursor --goto %f:%l",      "subl %f:%l",   "zed %f:%l",
    "kate --line %l %f", "geany --line %l %f",  "gnome-text-editor +%l %f", "gedit +%l %f", "pluma +%l %f",
    "xed +%l %f",        "mousepad %f",         "notepad++ -n%l %f",        "notepad %f",
};

/// The program's path, or empty. A batch file does not count: Windows gives its arguments to the shell, which would
/// read a file's name as commands.
QString installedProgram(const QString& name) {
    const QString path = QStandardPaths::findExecutable(name);
    const QString suffix = QFileInfo(path).suffix().toLower();
    return suffix == u"cmd" || suffix == u"bat" ? QString() : path;
}

/// The command of the editor that VISUAL or EDITOR names if it is a known one, and else of the first that is installed.
QStringList knownEditor() {
    const QString variable = qEnvironmentVariable("VISUAL", qEnvironmentVariable("EDITOR"));
    const QString preferred = QFileInfo(QProcess::splitCommand(variable).value(0)).completeBaseName();
    QStringList chosen;
    for (const char* command : kEditorCommands) {
        const QStringList words = QString::fromLatin1(command).split(u' ');
        if ((chosen.isEmpty() || words.front() == preferred) && !installedProgram(words.front()).isEmpty())
            chosen = words;
    }
    return chosen;
}

} // namespace

QString findSourceFile(std::string_view named, const QString& modelFolder) {
    const QString path = QFile::decodeName(QByteArray(named.data(), std::ssize(named)));
    const QString slashed = QString(path).replace(u'\\', u'/');
    const bool isRemote = slashed.startsWith(u"//") || slashed.startsWith(u"/?") || slashed.contains(u"://");
    // To Qt, a path that starts with a colon is one of the program's own resources.
    if (isRemote || path.startsWith(u':') || path.contains(QChar::Null) || !path.endsWith(u".py")) return {};
    for (const QDir& folder : {QDir(modelFolder), QDir::current()}) {
        // A link may lead to a file of another kind, such as an editor's own project.
        const QFileInfo file(QFileInfo(folder, path).canonicalFilePath());
        if (file.isFile() && file.suffix() == u"py") return file.filePath();
    }
    return {};
}

QStringList editorCommand(const QString& file, std::uint32_t line) {
    QStringList words = QProcess::splitCommand(qEnvironmentVariable("NETLENS_EDITOR"));
    if (words.isEmpty()) words = knownEditor();
    const QString program = words.isEmpty() ? QString() : installedProgram(words.takeFirst());
    if (program.isEmpty()) return {};
    if (words.filter(QStringLiteral("%f")).isEmpty()) words << QStringLiteral("%f");
    // %f is replaced last, so that a "%l" in the file's name stays as it is.
    words.replaceInStrings(u"%l", QString::number(line)).replaceInStrings(u"%f", QDir::toNativeSeparators(file));
    return QStringList{program} + words;
}

} // namespace netlens::ui
