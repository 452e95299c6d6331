#pragma once

#include "ui/document/model_file.h"

#include <QWidget>

namespace netlens::ui {

class GraphView;

/// What the window needs of a page in its tab bar. The panels and the menus act on the current tab's view and its
/// document.
class Tab : public QWidget {
    Q_OBJECT

public:
    /// The file that it shows; of two, the first.
    [[nodiscard]] virtual const ModelFile& file() const = 0;
    [[nodiscard]] const std::string& path() const { return file().path; }
    /// Plain text.
    [[nodiscard]] virtual QString title() const = 0;
    /// May be null, and its document may still be empty.
    [[nodiscard]] virtual GraphView* view() const = 0;
    /// Whether what it is to show is still being read or laid out.
    [[nodiscard]] virtual bool busy() const = 0;
    virtual void reload() = 0;

Q_SIGNALS:
    /// `view()` now returns another view.
    void viewChanged();
};

/// The one spelling by which tabs name and compare paths. It keeps the bytes: as text, two names that are not UTF-8 may
/// look the same.
[[nodiscard]] std::string absolutePathOf(const std::string& path);

} // namespace netlens::ui
