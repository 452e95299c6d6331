#include "ui/panels/search/pattern.h"

#include "core/base/error.h"

#include <QRegularExpression>

namespace netlens::ui {

search::Matcher compilePattern(std::string_view pattern) {
    const QString typed = QString::fromUtf8(pattern.data(), std::ssize(pattern));
    if (const QRegularExpression alone(typed); !alone.isValid())
        throw Error(Text::tr("This is not a regular expression: {}.", alone.errorString().toStdString()));
    // PCRE reads (*LIMIT_MATCH) only at the start of a pattern, so the empty group keeps the user from setting another.
    const QRegularExpression limited(QStringLiteral("(*LIMIT_MATCH=200000)(?:)") + typed,
                                     QRegularExpression::CaseInsensitiveOption);
    return [limited](std::string_view text) {
        const QRegularExpressionMatch match =
            limited.match(QString::fromUtf8(text.data(), std::ssize(text)), 0, QRegularExpression::NormalMatch,
                          QRegularExpression::DontCheckSubjectStringMatchOption);
        if (!match.isValid()) throw Error(Text::tr("This regular expression takes too long. Simplify it."));
        return match.hasMatch();
    };
}

} // namespace netlens::ui
