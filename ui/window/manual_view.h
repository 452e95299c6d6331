#pragma once

#include <QWidget>

namespace netlens::ui {

/// The pages of docs/, which are built into the program, beside a list of them.
class ManualView : public QWidget {
    Q_OBJECT

public:
    /// `page` is a file's name there.
    explicit ManualView(const QString& page);
};

} // namespace netlens::ui
