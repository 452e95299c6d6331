#pragma once

#include "core/analysis/runs/profile.h"
#include "ui/panels/cost/colouring.h"
#include "ui/panels/document_panel.h"

#include <QPointer>

class QComboBox;
class QLabel;
class QPushButton;

namespace netlens::ui {

class LegendView;
class Recordings;

/// The "Colour by" list, with its legend. It sets its document's overlay, also while it is hidden, and removes it when
/// it is given another document. A document with an overlay from elsewhere, as in a comparison, keeps that, unless the
/// colours come from recordings; those are put on both sides.
class ColourChooser : public DocumentPanel {
    Q_OBJECT

public:
    explicit ColourChooser(QWidget* parent = nullptr);

    void setColourBy(ColourBy what);
    /// The list of what there is to colour by, for the toolbar to offer too.
    [[nodiscard]] QComboBox& choices() const { return *m_choice; }
    /// Reads the profile in the background and colours by it. A failure is shown in place of the legend.
    void loadProfile(const QString& path);

private:
    struct Result {
        Colouring colouring;
        std::shared_ptr<const ProfileMatch> match;
        std::shared_ptr<const Overlay> otherSide; ///< of a comparison
    };
    /// A document that has been given colours.
    struct Coloured {
        QPointer<Document> document;
        std::weak_ptr<const Overlay> overlay;

        /// Gives `target` the overlay. If `colours` is null, removes the overlay that was last set, if it is still
        /// there.
        void set(Document* target, const std::shared_ptr<const Overlay>& colours);
    };

    void documentReplaced() override;
    void showDiagram() override;
    void changeEvent(QEvent* event) override;

    [[nodiscard]] ColourBy colourBy() const;
    void askForProfile();
    void recolour();
    [[nodiscard]] std::function<Result(Progress&)> workFor(ColourBy what);
    [[nodiscard]] std::function<Result(Progress&)> workForRecordings(ColourBy what);
    /// The other side of a comparison, or null.
    [[nodiscard]] Document* otherDocument() const;
    void present(Result result);
    void showMatch(const ProfileMatch& match);
    void clearColours(const QString& note);

    QComboBox* m_choice;
    QComboBox* m_column;
    QPushButton* m_open;
    LegendView* m_legend;
    QLabel* m_note;

    Coloured m_own;
    Coloured m_other;
    QPointer<Recordings> m_recordings;
    QMetaObject::Connection m_otherChanged;
    std::shared_ptr<const Profile> m_profile;
    QString m_profileName;
    std::optional<std::size_t> m_wantedColumn;
    BackgroundTask m_loading;
    BackgroundTask m_colouring;
};

} // namespace netlens::ui
