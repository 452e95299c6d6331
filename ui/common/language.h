#pragma once

#include <QStringList>

#include <vector>

namespace netlens::ui {

struct Language {
    QString code; ///< as in the name of its file in translations/
    QString name; ///< in the language itself
};

/// English, then the translations that are built in.
[[nodiscard]] std::vector<Language> languages();

/// The code of the first of `wanted` ("de-AT", "zh-Hans") that we have; otherwise English.
[[nodiscard]] QString bestLanguage(const QStringList& wanted);

/// The code of the language that suits the user's system best.
[[nodiscard]] QString systemLanguage();

/// Makes `Text::tr` translate into the language, and sets the locale for numbers. An unknown code means English. Needs
/// no application object. Call it before other threads start and before a file is read: models hold their labels as
/// translated text.
void useLanguage(const QString& code);

/// Makes `tr()` and Qt's own dialogs use that language too. Call it once there is an application object, before the
/// first widget is made.
void translateWidgets();

} // namespace netlens::ui
