#include "ui/activations/sides_inspector.h"

#include "ui/common/plain_text.h"
#include "ui/tensor/tensor_inspector.h"

#include <QLabel>
#include <QTabBar>
#include <QVBoxLayout>

namespace netlens::ui {
namespace {

constexpr int kDifferenceTab = 2;

} // namespace

SidesInspector::SidesInspector(QWidget* parent)
    : QWidget(parent), m_choice(new QTabBar), m_failure(plainLabel()), m_inspector(new TensorInspector) {
    for (const QString& side : {QStringLiteral("A"), QStringLiteral("B"), QStringLiteral("B − A")})
        m_choice->addTab(side);
    m_choice->setObjectName("sides");
    m_choice->setAccessibleName(tr("Side to show"));
    m_choice->setDocumentMode(true);
    m_failure->setContentsMargins(6, 6, 6, 0);
    connect(m_choice, &QTabBar::currentChanged, this, [this](int tab) {
        m_wantsDifference = tab == kDifferenceTab;
        showChosen();
    });
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_choice);
    layout->addWidget(m_failure);
    layout->addWidget(m_inspector, 1);
    setSides({});
}

void SidesInspector::setSides(TensorSides sides) {
    m_sides = std::move(sides);
    const QSignalBlocker quiet(m_choice);
    const bool isPaired = m_sides.difference != nullptr;
    m_choice->setVisible(m_sides.sides.front().model != nullptr && m_sides.sides.back().model != nullptr);
    m_choice->setTabEnabled(kDifferenceTab, isPaired);
    m_choice->setCurrentIndex(isPaired && m_wantsDifference ? kDifferenceTab : static_cast<int>(m_sides.own));
    showChosen();
}

void SidesInspector::showElement(quint64 position) {
    m_choice->setCurrentIndex(static_cast<int>(m_sides.own));
    m_inspector->showElement(position);
}

void SidesInspector::showChosen() {
    const auto inspect = [this](const ModelTensor& tensor) { m_inspector->setTensor(tensor.model, tensor.id); };
    m_subtracting.cancel();
    m_failure->hide();
    if (m_choice->currentIndex() != kDifferenceTab) return inspect(m_sides.sides[m_choice->currentIndex()]);
    inspect({});
    m_subtracting.start(m_sides.difference, inspect, [this](const QString& cause) {
        m_failure->setText(cause);
        m_failure->show();
    });
}

} // namespace netlens::ui
