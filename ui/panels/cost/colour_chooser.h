#pragma once

#include "ui/panels/cost/colouring.h"
#include "ui/panels/cost/profile.h"
#include "ui/panels/document_panel.h"

#include <QPointer>

class QComboBox;
class QLabel;
class QPushButton;

namespace netlens::ui {

class LegendView;

/// "Colour by", with its legend. It keeps its document coloured also while it is hidden, and takes the colours off a
/// document that it leaves. One that has another overlay, as in a comparison, stays as it is.
class ColourChooser : public DocumentPanel {
    Q_OBJECT

public:
    explicit ColourChooser(QWidget* parent = nullptr);

    void setColourBy(ColourBy what);
    /// The list of what there is to colour by, for the toolbar to offer too.
    [[nodiscard]] QComboBox& choices() const { return *m_choice; }
    /// Reads it in the background and colours by it. Where the legend is, a failure says why.
    void loadProfile(const QString& path);

private:
    struct Result {
        Colouring colouring;
        std::shared_ptr<const ProfileMatch> match;
    };

    void documentReplaced() override;
    void showDiagram() override;
    void changeEvent(QEvent* event) override;

    [[nodiscard]] ColourBy colourBy() const;
    void askForProfile();
    void recolour();
    [[nodiscard]] std::function<Result(Progress&)> workFor(ColourBy what);
    void present(Result result);
    void showMatch(const ProfileMatch& match);
    void clearColours(const QString& note);

    QComboBox* m_choice;
    QComboBox* m_column;
    QPushButton* m_open;
    LegendView* m_legend;
    QLabel* m_note;

    QPointer<Document> m_coloured;
    std::weak_ptr<const Overlay> m_overlay;
    std::shared_ptr<const ProfileTable> m_profile;
    QString m_profileName;
    std::optional<std::size_t> m_wantedColumn;
    BackgroundTask m_loading;
    BackgroundTask m_colouring;
};

} // namespace netlens::ui
