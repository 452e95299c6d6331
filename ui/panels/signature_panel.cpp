#include "ui/panels/signature_panel.h"

#include "core/model/describe.h"
#include "core/model/notes.h"
#include "ui/common/compact_tree.h"
#include "ui/common/plain_text.h"
#include "ui/panels/item_views.h"
#include "ui/panels/properties/model_rows.h"

#include <QLocale>
#include <QScopedValueRollback>

#include <algorithm>

namespace netlens::ui {
namespace {

constexpr Str kUserInput = "user_input";
constexpr Str kUserOutput = "user_output";

QString titleOfKind(Str kind) {
    if (kind == kUserInput) return SignaturePanel::tr("Inputs");
    if (kind == kUserOutput) return SignaturePanel::tr("Outputs");
    if (kind == "parameter") return SignaturePanel::tr("Parameters");
    if (kind == "buffer") return SignaturePanel::tr("Buffers");
    if (kind == "buffer_mutation") return SignaturePanel::tr("Changed buffers");
    if (kind == "tensor_constant") return SignaturePanel::tr("Constants");
    if (kind == "custom_obj") return SignaturePanel::tr("Custom objects");
    if (kind == "token") return SignaturePanel::tr("Effect tokens");
    if (kind == "loss_output") return SignaturePanel::tr("Loss");
    if (kind == "parameter_mutation") return SignaturePanel::tr("Changed parameters");
    if (kind == "user_input_mutation") return SignaturePanel::tr("Changed inputs");
    if (kind == "gradient_to_parameter") return SignaturePanel::tr("Gradients of parameters");
    if (kind == "gradient_to_user_input") return SignaturePanel::tr("Gradients of inputs");
    return nameText(kind);
}

/// An entry's three columns: its name in the user's code, details such as its default, and its type.
QStringList textsOfEntry(const Model& model, const SignatureEntry& entry) {
    Str name = entry.target.empty() ? entry.name : entry.target;
    if (entry.kind == kUserOutput && entry.value != kNone) name = outputNameOf(model, entry.value);
    QStringList details;
    if (entry.defaultValue) details << QStringLiteral("= ") + toQString(describeDatum(model, *entry.defaultValue));
    if (entry.persistent == false) details << SignaturePanel::tr("not persistent");
    if (name != entry.name) details << nameText(entry.name);
    QString type;
    if (entry.constant) {
        type = SignaturePanel::tr("%1 (constant)").arg(toQString(describeDatum(model, *entry.constant)));
    } else if (entry.value != kNone) {
        type = nameText(describeType(model.typeOf(entry.value)));
    }
    return {nameText(name), details.join(QStringLiteral(" · ")), type};
}

} // namespace

SignaturePanel::SignaturePanel(QWidget* parent)
    : DocumentPanel(parent), m_rows(new GroupedRows(this)), m_tree(new CompactTree(m_rows)) {
    m_tree->setSelectionMode(QAbstractItemView::ExtendedSelection);
    offerCopyOfRows(m_tree);
    connect(m_tree->selectionModel(), &QItemSelectionModel::currentChanged, this, &SignaturePanel::goToRow);
    connect(m_tree, &QTreeView::clicked, this, &SignaturePanel::goToRow);
    connect(m_tree, &QTreeView::activated, this, &SignaturePanel::goToRow);
    setContent(m_tree, tr("Signature"));
}

void SignaturePanel::showHierarchy() {
    m_rows->setGroups({});
    m_kinds = {{kUserInput}, {kUserOutput}};
    if (hierarchy() == nullptr) return;
    std::map<std::pair<Str, bool>, std::size_t> indices{{{kUserInput, false}, 0}, {{kUserOutput, true}, 1}};
    for (const bool isOutput : {false, true}) {
        const Signature& signature = hierarchy()->rootGraph().signature;
        for (const SignatureEntry& entry : isOutput ? signature.outputs : signature.inputs) {
            // A constant input is an argument of the user's that the export has fixed.
            const Str kind = entry.kind == "constant_input" ? kUserInput : entry.kind;
            const auto [index, isNew] = indices.try_emplace({kind, isOutput}, m_kinds.size());
            if (isNew) m_kinds.push_back({kind});
            m_kinds[index->second].entries.push_back(&entry);
        }
    }
    std::vector<GroupedRows::Group> groups;
    groups.reserve(m_kinds.size());
    for (const Kind& kind : m_kinds) {
        const auto count = static_cast<int>(kind.entries.size());
        groups.push_back(
            {{titleOfKind(kind.name), {}, QLocale().toString(count)},
             count,
             [&model = *hierarchy()->model, &kind](int row) { return textsOfEntry(model, *kind.entries[row]); }});
    }
    m_rows->setGroups(std::move(groups));
    // The first two groups are the user's inputs and outputs.
    for (const int group : {0, 1}) m_tree->expand(m_rows->index(group, 0));
}

void SignaturePanel::showSelection() {
    if (m_syncing) return;
    const QScopedValueRollback syncing(m_syncing, true);
    const auto [element, chosen] = document()->selection();
    const ValueId value = chosen != kNone || element == kNone ? chosen : hierarchy()->elements[element].value;
    for (int group = 0; group < std::ssize(m_kinds) && value != kNone; ++group) {
        const std::vector<const SignatureEntry*>& entries = m_kinds[group].entries;
        const auto found = std::ranges::find(entries, value, &SignatureEntry::value);
        if (found == entries.end()) continue;
        const QModelIndex row = m_rows->index(static_cast<int>(found - entries.begin()), 0, m_rows->index(group, 0));
        m_tree->selectionModel()->setCurrentIndex(row, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
        return m_tree->scrollTo(row);
    }
    m_tree->clearSelection();
}

void SignaturePanel::goToRow(const QModelIndex& index) {
    if (m_syncing || !index.parent().isValid()) return;
    const QScopedValueRollback syncing(m_syncing, true);
    document()->goTo({kNone, m_kinds[GroupedRows::groupOf(index)].entries[index.row()]->value});
}

} // namespace netlens::ui
