#pragma once

#include <QRgb>
#include <QString>

#include <functional>
#include <vector>

namespace netlens::ui {

/// One row of a `PropertyTree`. The rows below it are made when they are first shown.
struct Property {
    enum class Style : std::uint8_t {
        Plain,   ///< the value beside the name, wrapped
        Summary, ///< the value sums up the child rows on one line, and is hidden while they show
        Title,   ///< the name large, with the value under it
        Heading, ///< a band with the name; the user's choice to open or close it holds for others of that name
        Note,    ///< the value alone, faint
        Warning, ///< the value alone, marked
        Code,    ///< the value alone, in a fixed font
        LinkRow, ///< the value, with the name as a figure at the right; the whole row is a link
    };

    QString name;
    QString value;
    Style style = Style::Plain;
    QString detail; ///< faint, under the value
    QRgb mark = 0;  ///< the colour of the bar beside a title; 0 for none
    /// If set, the value is a link, and a click on it calls this.
    std::function<void()> follow;
    /// What is copied, where `value` is cut short or stands for the rows below.
    std::function<QString()> wholeValue;

    std::size_t childCount = 0;
    std::function<Property(std::size_t index)> child;
    bool open = false;
    bool greyed = false; ///< the value is faint, because the file does not hold it
};

using Properties = std::vector<Property>;

/// A tree leaves out a heading that has no rows.
[[nodiscard]] Property heading(QString title, std::size_t count, std::function<Property(std::size_t)> row,
                               bool open = true);
[[nodiscard]] Property heading(QString title, Properties rows, bool open = true);

/// The row and those below it, indented.
[[nodiscard]] QString outlineText(const Property& property, int depth = 0);

} // namespace netlens::ui
