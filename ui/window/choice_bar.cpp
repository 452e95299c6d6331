#include "ui/window/choice_bar.h"

#include "core/base/text.h"
#include "ui/common/plain_text.h"
#include "ui/window/banner.h"

#include <QAccessible>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>

#include <algorithm>

namespace netlens::ui {

class ChoiceBar::Row : public QWidget {
public:
    Row() : m_label(plainLabel()), m_files(new QComboBox), m_hint(plainLabel()) {
        m_label->setWordWrap(false);
        m_files->setObjectName("choice");
        m_files->setPlaceholderText(ChoiceBar::tr("Choose a file…"));
        m_files->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        // A long name must not widen the window.
        m_files->setMinimumWidth(kNarrowestList);
        m_files->setMaximumWidth(kWidestList);
        m_hint->setMinimumWidth(1);
        auto* layout = new QHBoxLayout(this);
        layout->setContentsMargins(12, 4, 6, 4);
        layout->setSpacing(10);
        layout->addWidget(m_label);
        layout->addWidget(m_files);
        layout->addWidget(m_hint, 1);
    }

    [[nodiscard]] QComboBox* files() const { return m_files; }

    void setChoice(const Choice& choice, const QString& owner) {
        const QString label = toQString(choice.label);
        m_label->setText(owner.isEmpty() ? label : owner + QStringLiteral(" · ") + label);
        m_files->setAccessibleName(m_label->text());
        m_files->clear();
        for (const Str file : choice.files) m_files->addItem(toQString(elided(file, kLongestName)));
        m_answered = !choice.picked.empty();
        const auto index = std::ranges::find(choice.files, choice.picked) - choice.files.begin();
        m_files->setCurrentIndex(m_answered ? static_cast<int>(index) : -1);
        m_files->setToolTip(m_answered ? plainToolTip(m_files->currentText()) : QString());
        m_hint->setText(
            m_answered ? ChoiceBar::tr("%L1 of %L2").arg(index + 1).arg(choice.files.size())
                       : ChoiceBar::tr("It is not clear which file belongs here. None is used until you choose one."));
        setAccessibleName(m_hint->text());
        QAccessibleEvent alert(this, QAccessible::Alert);
        if (!m_answered) QAccessible::updateAccessibility(&alert);
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        Banner::paintTint(*this, m_answered ? Banner::Tone::Note : Banner::Tone::Problem);
    }

private:
    static constexpr int kNarrowestList = 120;
    static constexpr int kWidestList = 480;
    static constexpr std::size_t kLongestName = 400;

    QLabel* m_label;
    QComboBox* m_files;
    QLabel* m_hint;
    bool m_answered = false;
};

ChoiceBar::ChoiceBar(QWidget* parent) : QWidget(parent) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    hide();
}

void ChoiceBar::setChoices(const std::vector<Choice>& choices, const QString& owner) {
    for (std::size_t index = m_rows.size(); index < choices.size(); ++index) {
        m_rows.push_back(new Row);
        layout()->addWidget(m_rows.back());
        connect(m_rows.back()->files(), &QComboBox::activated, this,
                [this, index](int file) { Q_EMIT picked(index, file); });
    }
    for (std::size_t index = 0; index < m_rows.size(); ++index) {
        if (index < choices.size()) m_rows[index]->setChoice(choices[index], owner);
        m_rows[index]->setVisible(index < choices.size());
    }
    setVisible(!choices.empty());
}

} // namespace netlens::ui
