#include "ui/panels/infer_shapes_dialog.h"

#include "core/analysis/shapes/infer.h"
#include "core/model/describe.h"
#include "ui/common/plain_text.h"
#include "ui/common/task_bar.h"
#include "ui/panels/view_panel.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

#include <algorithm>
#include <map>

namespace netlens::ui {

/// What a view remembers of inference between dialogs. Each result keeps the model that it came from alive.
class InferenceRecord : public QObject {
public:
    struct Result {
        std::shared_ptr<const Model> loaded;
        std::shared_ptr<const Model> inferred;
    };

    static InferenceRecord& of(GraphView& view) {
        for (QObject* child : view.children()) {
            if (auto* record = dynamic_cast<InferenceRecord*>(child)) return *record;
        }
        return *new InferenceRecord(&view);
    }

    [[nodiscard]] std::shared_ptr<const Model> add(Result result) {
        const auto kept = std::make_shared<Result>(std::move(result));
        std::erase_if(m_results, [](const auto& old) { return old.expired(); });
        m_results.push_back(kept);
        return {kept, kept->inferred.get()};
    }

    /// The model itself unless it is a result.
    [[nodiscard]] std::shared_ptr<const Model> loadedBehind(std::shared_ptr<const Model> model) const {
        for (const auto& weak : m_results) {
            if (const auto result = weak.lock(); result != nullptr && result->inferred == model) return result->loaded;
        }
        return model;
    }

    std::map<std::string, QString> typed; ///< by the input's name

private:
    using QObject::QObject;

    std::vector<std::weak_ptr<Result>> m_results;
};

namespace {

constexpr std::size_t kMostInputLines = 500;

QString storedInputText(const Model& model, const Graph& graph, std::size_t index) {
    const Type& stored = model.typeOf(graph.inputs[index]);
    const bool hasExample = index < graph.exampleInputs.size() && graph.exampleInputs[index] != kNone;
    const Type& type = !stored.shape && hasExample ? model.types[graph.exampleInputs[index]] : stored;
    return type.shape ? toQString(describeType(Type{type.dtype, type.shape})) : QString();
}

/// Counts the results of the graph's nodes that are tensors, or may be.
QString summarizeInference(const Model& loaded, const Model& result, GraphId root) {
    qulonglong values = 0;
    qulonglong shaped = 0;
    qulonglong gained = 0;
    for (ValueId id = 0; id < result.values.size(); ++id) {
        const NodeId producer = result.values[id].producer;
        const Type& type = result.typeOf(id);
        if (producer == kNone || !type.other.empty() || result.rootOf(producer) != root) continue;
        ++values;
        shaped += type.shape ? 1 : 0;
        gained += type.shape != loaded.typeOf(id).shape ? 1 : 0;
    }
    QStringList lines{InferShapesDialog::tr("Values that got a shape: %L1. Now %L2 of %L3 have one.")
                          .arg(gained)
                          .arg(shaped)
                          .arg(values)};
    constexpr std::size_t kMostWarnings = 5;
    const auto added = std::span(result.warnings).subspan(loaded.warnings.size());
    for (const std::string& warning : added.first(std::min(added.size(), kMostWarnings)))
        lines << toQString(elided(warning, 300));
    return lines.join(u'\n');
}

} // namespace

InferShapesDialog::InferShapesDialog(GraphView* view, QWidget* parent)
    : QDialog(parent), m_view(view), m_outcome(plainLabel()) {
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
        plainLabel(tr("Give each input's type, such as float32[1,3,224,224]. A size may be a name or “?”. "
                      "For an input that is not a tensor, give a number, true, false or none.")));
    layout->addWidget(inputs, 1);
    layout->addWidget(new TaskBar(m_task, tr("Inferring shapes")));
    layout->addWidget(m_outcome);
    layout->addWidget(buttons);
    run->setDefault(true);

    const std::shared_ptr<const Hierarchy> hierarchy = hierarchyOf(view);
    run->setEnabled(hierarchy != nullptr);
    if (hierarchy == nullptr) return;
    connect(view, &QObject::destroyed, this, &QDialog::reject);
    m_record = &InferenceRecord::of(*view);
    m_loaded = m_record->loadedBehind(hierarchy->model);
    m_graph = hierarchy->graph;
    addInputs(*form);
    resize(500, 170 + std::min(inputs->widget()->sizeHint().height(), 400));
}

void InferShapesDialog::addInputs(QFormLayout& form) {
    const Graph& graph = m_loaded->graphs[m_graph];
    if (graph.inputs.empty()) form.addRow(plainLabel(tr("The graph has no inputs.")));
    for (std::size_t index = 0; index < std::min(graph.inputs.size(), kMostInputLines); ++index) {
        const Str name = m_loaded->values[graph.inputs[index]].name;
        const Input input{graph.inputs[index], storedInputText(*m_loaded, graph, index), new QLineEdit};
        const auto typed = m_record->typed.find(std::string(name));
        input.edit->setText(typed != m_record->typed.end() ? typed->second : input.stored);
        input.edit->setPlaceholderText(input.stored.isEmpty() ? toQString(describeType(m_loaded->typeOf(input.value)))
                                                              : input.stored);
        QLabel* label = plainLabel(toQString(elided(name, 40)));
        label->setWordWrap(false);
        input.edit->setAccessibleName(label->text());
        form.addRow(label, input.edit);
        m_inputs.push_back(input);
    }
    if (!m_inputs.empty()) m_inputs.front().edit->setFocus();
}

void InferShapesDialog::infer() {
    if (m_loaded == nullptr || m_view == nullptr) return;
    m_task.cancel();
    m_record->typed.clear();
    std::vector<InputSpec> specs;
    for (const Input& input : m_inputs) {
        // What the file says needs no repeating, and may hold expressions that cannot be typed.
        const QString text = input.edit->text().trimmed();
        if (text.isEmpty() || text == input.stored) continue;
        try {
            specs.push_back(parseInput(text.toStdString()));
        } catch (const Error& error) {
            input.edit->setFocus();
            return m_outcome->setText(toQString(error.what()));
        }
        specs.back().name = m_loaded->values[input.value].name;
        m_record->typed[specs.back().name] = text;
    }
    m_outcome->clear();
    m_task.start(
        [loaded = m_loaded, specs, graph = m_graph](Progress& progress) {
            std::shared_ptr<const Model> result = inferShapes(*loaded, specs, progress, graph);
            return std::pair(result, summarizeInference(*loaded, *result, graph));
        },
        [this](auto found) { present(std::move(found.first), found.second); },
        [this](const QString& message) { m_outcome->setText(message); });
}

void InferShapesDialog::present(std::shared_ptr<const Model> model, const QString& summary) {
    const std::shared_ptr<const Hierarchy> shown = hierarchyOf(m_view);
    if (shown == nullptr || m_record->loadedBehind(shown->model) != m_loaded)
        return m_outcome->setText(toQString(FileChanged().what()));
    m_view->showModel(m_record->add({m_loaded, std::move(model)}));
    m_outcome->setText(summary);
}

void InferShapesDialog::done(int result) {
    m_task.cancel();
    QDialog::done(result);
}

} // namespace netlens::ui
