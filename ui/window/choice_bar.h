#pragma once

#include "core/model/model.h"

#include <QWidget>

namespace netlens::ui {

/// A strip for each of a model's `Choice`s, with a list of its files. One that has no answer yet is tinted as a
/// problem. With no choices it takes no room.
class ChoiceBar : public QWidget {
    Q_OBJECT

public:
    explicit ChoiceBar(QWidget* parent = nullptr);

    /// `owner` is plain text that says whose choices they are, where there are several bars.
    void setChoices(const std::vector<Choice>& choices, const QString& owner = {});

Q_SIGNALS:
    /// Both are indices: into the choices, and into that choice's files.
    void picked(std::size_t choice, std::size_t file);

private:
    class Row;

    std::vector<Row*> m_rows; ///< reused, so that a list keeps the keyboard focus when its pick has loaded
};

} // namespace netlens::ui
