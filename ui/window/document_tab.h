#pragma once

#include "ui/window/loading.h"
#include "ui/window/tab.h"

class QComboBox;
class QLabel;
class QLayout;
class QToolButton;

namespace netlens::ui {

class Banner;
class ChoiceBar;

/// One model file: its canvas with the bars above it. It follows the file on disk.
class DocumentTab : public Tab {
    Q_OBJECT

public:
    DocumentTab(const FormatRegistry& formats, std::shared_ptr<Loading> loading);

    [[nodiscard]] const ModelFile& file() const override { return m_file; }
    [[nodiscard]] QString title() const override;
    [[nodiscard]] GraphView* view() const override { return m_view; }
    [[nodiscard]] bool busy() const override;
    void reload() override;

Q_SIGNALS:
    // Exactly one of these three ends the first load.
    void opened();
    void refused(const QString& cause);
    void abandoned();

private:
    [[nodiscard]] QWidget* makeHeader();
    [[nodiscard]] QLayout* makeCanvas();
    void startReload(ModelFile file, bool asked);
    void showVersion(const FileVersion& version);
    void abandonReload(const QString& cause);
    void keepOld(const QString& cause);
    void present(Document document, bool anotherModel = false);
    void describeModel();
    void describeGraph();
    void listWarnings();

    const FormatRegistry& m_formats;
    ModelFile m_file;
    ModelFile m_nextFile; ///< has other picks than `m_file` while those are being read
    BackgroundTask m_task;
    FileWatch m_watch;
    std::uint64_t m_fileSize = 0;
    bool m_hasGraph = true;
    bool m_outdated = false; ///< the file has changed since the version on show was read
    BackgroundTask m_inference;

    GraphView* m_view;
    QComboBox* m_graphs;
    QToolButton* m_warnings;
    ChoiceBar* m_choices;
    Banner* m_notice;
    Banner* m_neighbourhood;
    Banner* m_problem;
    QLabel* m_message;
};

} // namespace netlens::ui
