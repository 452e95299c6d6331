#pragma once

#include <QWidget>

class QLabel;

namespace netlens::ui {

/// A tinted strip with a plain-text message, hidden while it has none.
class Banner : public QWidget {
    Q_OBJECT

public:
    enum class Tone : std::uint8_t { Note, Problem };

    /// The button's text, if any, stands in place of the cross.
    explicit Banner(Tone tone, const QString& button = {});

    [[nodiscard]] QString text() const;
    void setText(const QString& text);

    /// Paints a banner's background, from the `paintEvent` of any widget.
    static void paintTint(QWidget& widget, Tone tone);

Q_SIGNALS:
    /// The user has pressed the button, and the message has gone.
    void dismissed();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void build();

    Tone m_tone;
    QString m_button;
    QLabel* m_label = nullptr; ///< made with the first message
};

} // namespace netlens::ui
