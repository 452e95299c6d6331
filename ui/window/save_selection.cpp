#include "ui/window/save_selection.h"

#include "core/analysis/parts/cut.h"
#include "core/analysis/parts/groups.h"
#include "core/analysis/shapes/infer.h"
#include "ui/common/plain_text.h"
#include "ui/common/save_dialog.h"
#include "ui/document/document.h"

#include <QProgressDialog>

namespace netlens::ui {
namespace {

using PartReport = std::function<void(const QString&)>;

/// The element's nodes. The simple view moves hidden nodes into groups near them, so a module's nodes are taken from
/// the stored view.
std::vector<NodeId> nodesToSave(const Hierarchy& shown, ElementId element, Progress& progress) {
    if (shown.lifting == nullptr) return nodesOfElement(shown, element);
    const auto whole = buildHierarchy(shown.model, shown.graph, {.only = shown.filter.only}, progress);
    const ElementId same = whole->elementWithKey(shown.elements[element].key);
    return same != kNone ? nodesOfElement(*whole, same) : nodesOfElement(shown, element);
}

template <typename Work>
void runSaving(Work work, QWidget* parent, const PartReport& report) {
    constexpr int kSteps = 100;
    auto* dialog = new QProgressDialog(QObject::tr("Saving the selection"), QObject::tr("Cancel"), 0, kSteps, parent);
    dialog->setMinimumDuration(500);
    dialog->setValue(0);
    auto* task = new BackgroundTask(dialog);
    QObject::connect(task, &BackgroundTask::progressed, dialog,
                     [dialog](float fraction) { dialog->setValue(static_cast<int>(fraction * (kSteps - 1))); });
    QObject::connect(task, &BackgroundTask::runningChanged, dialog, [dialog](bool running) {
        if (!running) dialog->deleteLater();
    });
    QObject::connect(dialog, &QProgressDialog::canceled, task, &BackgroundTask::cancel);
    task->start(
        std::move(work),
        [report](const std::vector<std::string>& warnings) {
            for (const std::string& warning : warnings) report(toQString(warning));
        },
        report);
}

} // namespace

void saveSelectionAs(const Document& document, QWidget* parent, const PartReport& report) {
    const std::shared_ptr<const Hierarchy> hierarchy = document.hierarchy();
    QString suffix;
    try {
        suffix = toQString(partWriterOf(*hierarchy->model).suffix());
    } catch (const Error& error) {
        return report(toQString(error.what()));
    }
    ElementId element = document.selectedElement();
    if (element == kNone && !hierarchy->filter.only.empty()) element = Hierarchy::kRoot;
    if (element == kNone || nodesOfElement(*hierarchy, element).empty())
        return report(QObject::tr("Select the node or the group to save first."));

    const bool inferred = document.model() != document.loadedModel();
    const auto save = [=](const QString& path) {
        const auto work = [=, file = toPath(path)](Progress& progress) {
            const std::shared_ptr<const Model> model =
                inferred ? hierarchy->model : inferShapes(*hierarchy->model, {}, progress);
            return savePart(*model, partOfNodes(*model, nodesToSave(*hierarchy, element, progress)), file, progress);
        };
        runSaving(work, parent, report);
    };
    askWhereToSave(parent, toQString(elementTitle(*hierarchy, element)), suffix,
                   QStringLiteral("%1 (*.%2)").arg(toQString(hierarchy->model->description), suffix), save);
}

} // namespace netlens::ui
