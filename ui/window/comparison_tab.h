#pragma once

#include "ui/base/background_task.h"
#include "ui/document/loading.h"
#include "ui/window/tab.h"

namespace netlens::ui {

class Banner;
class ChoiceBar;
class CompareView;
class Preferences;

/// Two files, read afresh and compared.
class ComparisonTab : public Tab {
    Q_OBJECT

public:
    /// `formats` and `preferences` outlive the tab's use.
    ComparisonTab(const FormatRegistry& formats, const Preferences& preferences, std::array<ModelFile, 2> files);

    [[nodiscard]] const ModelFile& file() const override { return m_files.front(); }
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
    /// Fills the choice bars. A pick that has not been loaded is dropped.
    void showChoices();

    const FormatRegistry& m_formats;
    const Preferences& m_preferences;
    std::array<ModelFile, 2> m_files;
    std::array<ModelFile, 2> m_nextFiles; ///< have other picks than `m_files` while those are being read
    BackgroundTask m_task;
    std::array<ChoiceBar*, 2> m_choices;
    Banner* m_problem;
    Banner* m_notice;
    QWidget* m_canvas;
    CompareView* m_view = nullptr;
};

} // namespace netlens::ui
