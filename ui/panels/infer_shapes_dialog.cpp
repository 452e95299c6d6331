#include "ui/panels/infer_shapes_dialog.h"

#include "core/analysis/shapes/infer.h"
#include "core/model/describe.h"
#include "ui/common/plain_text.h"
#include "ui/common/task_bar.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

#include <algorithm>

namespace netlens::ui {

namespace {

constexpr std::size_t kMostInputLines = 500;

QString storedInputText(const Model& model, const Graph& graph, std::size_t index) {
    const Type& stored = model.typeOf(graph.inputs[index]);
    const bool hasExample = index < graph.exampleInputs.size() && graph.exampleInputs[index] != kNone;
    const Type& type = !stored.shape && hasExample ? model.types[graph.exampleInputs[index]] : stored;
    return type.shape ? toQString(describeType(Type{type.dtype, type.shape})) : QString();
}

} // namespace

InferShapesDialog::InferShapesDialog(Document* document, QWidget* parent)
    : QDialog(parent), m_document(document), m_outcome(plainLabel()) {
    setWindowTitle(tr("Infer Shapes"));
    auto* inputs = new QScrollArea;
    inputs->setWidget(new QWidget);
    inputs->setWidgetResizable(true);
    inputs->setFrameShape(QFrame::NoFrame);
    auto* form = new QFormLayout(inputs->widget());
    form->setContentsMargins({});
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton* run = buttons->addButton(tr("&Infer"), QDialogButtonBox::ActionRole);
    connect(run, &QPushButton::clicked, this, &InferShapesDialog::infer);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(
        plainLabel(tr("Give each input's type, such as float32[1,3,224,224]. A size may be a name, a formula or “?”. "
                      "For an input that is not a tensor, give a number, true, false or none.")));
    layout->addWidget(inputs, 1);
    layout->addWidget(new TaskBar(m_task, tr("Inferring shapes")));
    layout->addWidget(m_outcome);
    layout->addWidget(buttons);
    run->setDefault(true);

    const bool hasModel = document != nullptr && document->model() != nullptr;
    run->setEnabled(hasModel);
    if (!hasModel) return;
    connect(document, &Document::closing, this, &QDialog::reject);
    if (canInferShapes(*document->model())) {
        addInputs(*form, document->hierarchy()->graph);
    } else {
        form->addRow(plainLabel(tr("netlens cannot infer shapes for this model's operators.")));
        run->setEnabled(false);
    }
    resize(500, 170 + std::min(inputs->widget()->sizeHint().height(), 400));
}

void InferShapesDialog::addInputs(QFormLayout& form, GraphId id) {
    const Model& loaded = *m_document->loadedModel();
    const auto& typed = m_document->typedInputs();
    if (id == kNone || loaded.graphs[id].inputs.empty()) return form.addRow(plainLabel(tr("The graph has no inputs.")));
    const Graph& graph = loaded.graphs[id];
    for (std::size_t index = 0; index < std::min(graph.inputs.size(), kMostInputLines); ++index) {
        const ValueId value = graph.inputs[index];
        const Input input{std::string(loaded.values[value].name), storedInputText(loaded, graph, index), new QLineEdit};
        const auto earlier = typed.find(input.name);
        input.edit->setText(earlier != typed.end() ? earlier->second : input.stored);
        input.edit->setPlaceholderText(input.stored.isEmpty() ? toQString(describeType(loaded.typeOf(value)))
                                                              : input.stored);
        QLabel* label = plainLabel(toQString(elided(input.name, 40)));
        label->setWordWrap(false);
        input.edit->setAccessibleName(label->text());
        form.addRow(label, input.edit);
        m_inputs.push_back(input);
    }
    m_inputs.front().edit->setFocus();
}

void InferShapesDialog::infer() {
    if (m_document == nullptr || m_document->model() == nullptr) return;
    m_task.cancel();
    const auto say = [this](const QString& text) { m_outcome->setText(text); };
    auto& typed = m_document->typedInputs();
    typed.clear();
    std::vector<InputSpec> specs;
    for (const Input& input : m_inputs) {
        // An unchanged type is not passed on: it may hold expressions that `parseInput` does not read.
        const QString text = input.edit->text().trimmed();
        if (text.isEmpty() || text == input.stored) continue;
        try {
            specs.push_back(parseInput(text.toStdString()));
            specs.back().name = input.name;
            typed[input.name] = text;
        } catch (const Error& error) {
            input.edit->setFocus();
            return say(toQString(error.what()));
        }
    }
    m_outcome->clear();
    m_document->inferShapes(std::move(specs), m_task, say, say);
}

void InferShapesDialog::done(int result) {
    m_task.cancel();
    QDialog::done(result);
}

} // namespace netlens::ui
