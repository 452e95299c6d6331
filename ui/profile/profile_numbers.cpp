#include "ui/profile/profile_numbers.h"

#include "core/base/error.h"

#include <QRegularExpression>

#include <cmath>

namespace netlens::ui {
namespace {

struct WrittenNumber {
    QString digits; ///< with its sign, points, commas and exponent; empty if the cell is no number
    QString unit;
};

WrittenNumber splitNumber(const std::string& cell) {
    static const QRegularExpression kNumber(
        QStringLiteral(R"(^([-+−]?[.,]?\d[\d.,'’\h]{0,40}?(?:[eE][-+]?\d+)?)\h?(%|[nuµμm]?s)?$)"));
    static const QRegularExpression kSpacing(QStringLiteral(R"(['’\h])"));
    const QRegularExpressionMatch match = kNumber.match(QString::fromStdString(cell));
    return {match.captured(1).remove(kSpacing).replace(u'−', u'-'), match.captured(2)};
}

/// The decimal mark that these digits must be using. Null if they have no mark, or are ambiguous, as "1,234" is.
QChar provenMark(const QString& digits) {
    static const QRegularExpression kEither(QStringLiteral(R"(^[-+]?([1-9]\d{0,2}[.,]\d{3}|[^.,]*)$)"));
    if (kEither.match(digits).hasMatch()) return {};
    const QChar last = digits[std::max(digits.lastIndexOf(u'.'), digits.lastIndexOf(u','))];
    if (digits.count(last) == 1) return last;
    // A mark that is repeated groups thousands.
    return last == u'.' ? u',' : u'.';
}

QChar decimalMark(const std::vector<WrittenNumber>& cells, bool pointIsDecimal) {
    for (const WrittenNumber& cell : cells) {
        if (const QChar mark = provenMark(cell.digits); !mark.isNull()) return mark;
    }
    for (const WrittenNumber& cell : cells) {
        if (cell.digits.contains(u',') || (!pointIsDecimal && cell.digits.contains(u'.'))) {
            throw Error(Text::tr("“{}” may be a fraction or thousands. Save the numbers without grouping, as JSON or "
                                 "with commas between the columns.",
                                 cell.digits.toStdString()));
        }
    }
    return u'.';
}

double millisecondsIn(const QString& unit) {
    if (unit == u"s") return 1e3;
    if (unit == u"ms") return 1;
    if (unit == u"ns") return 1e-6;
    return 1e-3; // microseconds, in any of their spellings
}

} // namespace

bool looksLikeNumber(const std::string& cell) {
    return !splitNumber(cell).digits.isEmpty();
}

NumberColumn readNumbers(const ProfileTable& table, std::size_t column) {
    std::vector<WrittenNumber> cells;
    cells.reserve(table.rows.size());
    for (const auto& row : table.rows)
        cells.push_back(column < row.size() ? splitNumber(row[column]) : WrittenNumber());
    const QChar mark = decimalMark(cells, table.pointIsDecimal);

    NumberColumn result;
    for (auto& [digits, unit] : cells) {
        if (const QChar proven = provenMark(digits); !proven.isNull() && proven != mark)
            throw Error(Text::tr("“{}” has another decimal mark than the numbers before it.", digits.toStdString()));
        bool read = false;
        const double number = digits.remove(mark == u'.' ? u',' : u'.').replace(mark, u'.').toDouble(&read);
        const bool isTime = unit.endsWith(u's');
        result.numbers.push_back(read && std::isfinite(number) ? number * (isTime ? millisecondsIn(unit) : 1) : NAN);
        result.milliseconds = result.milliseconds || isTime;
    }
    return result;
}

} // namespace netlens::ui
