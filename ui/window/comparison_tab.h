#pragma once

#include "ui/common/background_task.h"
#include "ui/window/loading.h"
#include "ui/window/tab.h"

namespace netlens::ui {

class Banner;
class CompareView;
class Preferences;

/// Two files, read afresh and compared.
class ComparisonTab : public Tab {
    Q_OBJECT

public:
    /// `formats` and `preferences` outlive the tab's use.
    ComparisonTab(const FormatRegistry& formats, const Preferences& preferences, std::array<std::string, 2> paths);

    [[nodiscard]] const std::string& path() const override { return m_paths.front(); }
    [[nodiscard]] QString title() const override;
    [[nodiscard]] GraphView* view() const override;
    [[nodiscard]] bool busy() const override;
    void reload() final;

Q_SIGNALS:
    /// The first comparison has failed, or with no message was cancelled, so there is nothing to show.
    void abandoned(const QString& message);

private:
    struct Result;
    void present(const Result& result);

    const FormatRegistry& m_formats;
    const Preferences& m_preferences;
    std::array<std::string, 2> m_paths;
    BackgroundTask m_task;
    Banner* m_problem;
    Banner* m_notice;
    QWidget* m_canvas;
    CompareView* m_view = nullptr;
};

} // namespace netlens::ui
