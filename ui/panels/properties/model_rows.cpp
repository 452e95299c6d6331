#include "ui/panels/properties/model_rows.h"

#include "core/analysis/tensor/small_values.h"
#include "core/model/constants.h"
#include "core/model/describe.h"
#include "core/report/cost_report.h"
#include "ui/common/plain_text.h"
#include "ui/panels/properties/text_window.h"

#include <QLocale>
#include <QWidget>

#include <algorithm>

namespace netlens::ui {
namespace {

constexpr std::size_t kLongestRowText = 400;
constexpr std::size_t kLongestSummary = 120;
/// A list that prints shorter than this needs no rows of its own.
constexpr qsizetype kLongestInlineList = 40;
constexpr std::size_t kMostChildrenOpenAtFirst = 8;
constexpr std::size_t kLongestExcerpt = 1500;

bool isShortLeaf(const Datum& datum) {
    const Str* text = datum.as<Str>();
    if (text != nullptr) return text->find('\n') == Str::npos;
    return datum.as<DatumList>() == nullptr && datum.as<Attributes>() == nullptr && datum.as<TensorRef>() == nullptr &&
           datum.as<OpaqueBytes>() == nullptr && datum.as<Omitted>() == nullptr;
}

/// The start of a long text, cut at the end of a line if one is near, and never inside a UTF-8 character.
std::string_view excerptOf(std::string_view text) {
    if (text.size() <= kLongestExcerpt) return text.substr(0, text.find_last_not_of("\r\n") + 1);
    std::size_t end = text.rfind('\n', kLongestExcerpt);
    if (end == std::string_view::npos || end < kLongestExcerpt / 2) end = kLongestExcerpt;
    while (end > kLongestExcerpt - 3 && (text[end] & 0xC0) == 0x80) --end;
    return text.substr(0, end);
}

/// "float32[2] = [1, 2]" for a small tensor, and else the type alone. `tensor` may be `kNone`.
std::string withElements(const std::string& type, const Model& model, TensorId tensor) {
    const std::string elements = tensor != kNone ? describeSmallTensor(model, tensor) : std::string();
    return elements.empty() ? type : type + " = " + elements;
}

} // namespace

QString nameText(std::string_view name) {
    return QString::fromStdString(elided(name, kLongestRowText));
}

ModelRows::ModelRows(Document& document, QWidget* panel, std::function<void(TensorId)> showTensor)
    : m_document(&document), m_panel(panel), m_hierarchy(document.hierarchy().get()), m_model(m_hierarchy->model.get()),
      m_showTensor(std::move(showTensor)) {}

Property ModelRows::text(const QString& name, std::string_view text) const {
    if (text.size() <= kLongestRowText && text.find('\n') == std::string_view::npos) return {name, toQString(text)};
    const auto whole = [text] { return toQStringLines(text); };
    const std::string_view start =
        text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()), kLongestRowText);
    const auto part = [=, panel = m_panel](std::size_t index) -> Property {
        if (index == 0)
            return {.value = toQStringLines(excerptOf(text)), .style = Property::Style::Code, .wholeValue = whole};
        return {.value = tr("Open in a window (%1)").arg(toQString(formatBytes(text.size()))),
                .follow = [=] { showTextWindow(panel->window(), name, whole()); },
                .wholeValue = whole};
    };
    const bool fits = text.size() <= kLongestExcerpt;
    return {.name = name,
            .value = toQString(elided(start.substr(0, start.find_first_of("\r\n")), kLongestSummary)),
            .style = Property::Style::Summary,
            .wholeValue = whole,
            .childCount = fits ? 1U : 2U,
            .child = part,
            .open = fits};
}

Property ModelRows::datum(const QString& name, const Datum& datum) const {
    if (const Str* string = datum.as<Str>(); string != nullptr && !string->empty()) return text(name, *string);
    if (const auto* reference = datum.as<TensorRef>()) return tensor(name, reference->id);
    if (const auto* bytes = datum.as<OpaqueBytes>())
        return {name, tr("%1 of binary data").arg(toQString(formatBytes(bytes->content->size())))};
    if (datum.as<Omitted>() != nullptr) return {name, tr("… (too long or too deeply nested to show)")};

    Property row{name, toQString(describeDatum(*m_model, datum, kLongestSummary))};
    if (const auto* record = datum.as<Attributes>(); record != nullptr && !record->empty()) {
        row.childCount = record->size();
        row.open = record->size() <= kMostChildrenOpenAtFirst;
        row.child = attributes({}, *record).child;
    } else if (const auto* list = datum.as<DatumList>()) {
        if (row.value.size() <= kLongestInlineList && std::ranges::all_of(*list, isShortLeaf)) return row;
        row.childCount = list->size();
        row.open = list->size() <= kMostChildrenOpenAtFirst && list->front().as<Str>() != nullptr;
        row.child = [*this, list](std::size_t index) { return this->datum(QString::number(index), (*list)[index]); };
    } else {
        return row;
    }
    row.style = Property::Style::Summary;
    row.wholeValue = [model = m_model, &datum] { return toQString(describeDatum(*model, datum, SIZE_MAX)); };
    return row;
}

Property ModelRows::ownedAttributes(const QString& title, Attributes attributes) const {
    ModelRows owner = *this;
    owner.m_owned = std::make_shared<const Attributes>(std::move(attributes));
    return owner.attributes(title, *owner.m_owned);
}

Property ModelRows::attributes(const QString& title, const Attributes& attributes, bool open) const {
    const auto row = [*this, &attributes](std::size_t index) {
        return datum(nameText(attributes[index].displayName()), attributes[index].value);
    };
    return heading(title, attributes.size(), row, open);
}

std::function<void()> ModelRows::linkTo(Selection selection) const {
    if (selection.empty()) return {};
    return [document = m_document, selection] { document->goTo(selection); };
}

Property ModelRows::element(const QString& name, ElementId element) const {
    const Element& found = m_hierarchy->elements[element];
    if (found.node != kNone) return node(name, found.node);
    return {.name = name,
            .value = found.scope != kNone && element != Hierarchy::kRoot
                         ? nameText(m_model->scopes[found.scope].path)
                         : toQString(elementTitle(*m_hierarchy, element)),
            .detail = nameText(found.className),
            .follow = linkTo({element})};
}

Property ModelRows::node(const QString& name, NodeId node) const {
    const Node& found = m_model->nodes[node];
    const QString op = nameText(shortOperatorName(m_model->operatorOf(found).name));
    QStringList details;
    if (!found.name.empty()) details << op;
    if (found.scope != kNone) details << nameText(m_model->scopes[found.scope].path);
    details.removeAll(QString());
    return {.name = name,
            .value = found.name.empty() ? op : nameText(found.name),
            .detail = details.join(QStringLiteral(" · ")),
            .follow = linkTo({m_hierarchy->elementOfNode[node]})};
}

Property ModelRows::nodes(const QString& title, std::span<const NodeId> nodes) const {
    return heading(title, nodes.size(), [*this, nodes](std::size_t index) { return node({}, nodes[index]); });
}

Property ModelRows::tensor(const QString& name, TensorId tensor) const {
    return {.name = name,
            .value = toQString(withElements(describeType(m_model->tensors[tensor]), *m_model, tensor)),
            .follow = [show = m_showTensor, tensor] { show(tensor); }};
}

Property ModelRows::value(const QString& name, ValueId value, ElementId user) const {
    const bool isWeight = m_model->values[m_model->resolve(value)].tensor != kNone;
    const Str own = m_model->values[value].name;
    return {.name = name,
            .value = own.empty() ? tr("(unnamed)") : nameText(own),
            .detail =
                nameText(withElements(describeType(m_model->typeOf(value)), *m_model, constantOf(*m_model, value))),
            .follow = linkTo({isWeight ? user : kNone, value})};
}

Property ModelRows::values(const QString& title, std::span<const ValueId> values) const {
    return heading(title, values.size(), [*this, values](std::size_t index) { return value({}, values[index]); });
}

Property ModelRows::count(const QString& name, std::uint64_t count) {
    constexpr std::uint64_t kMostAtAGlance = 999'999;
    const QString exact = QLocale().toString(static_cast<qulonglong>(count));
    return {.name = name,
            .value =
                count <= kMostAtAGlance ? exact : QStringLiteral("%1 (%2)").arg(toQString(formatCount(count)), exact),
            .wholeValue = [count] { return QString::number(count); }};
}

void ModelRows::addBits(Properties& rows, std::optional<double> bits) {
    if (bits) rows.push_back({tr("Bits per weight"), QLocale().toString(*bits, 'f', 2)});
}

Properties ModelRows::cost(const Cost& cost) {
    Properties rows;
    if (cost.parameters > 0) rows.push_back(count(tr("Parameters"), cost.parameters));
    const auto add = [&](const QString& name, const CostFigure& figure, auto format) {
        if (figure.value == 0 && figure.bound == CostFigure::Bound::Exact) return;
        const bool oneUnknown = figure.value == 0 && cost.operators == 1 && figure.formula.formula() == nullptr;
        rows.push_back({name, oneUnknown ? tr("unknown") : toQString(describeTotal(figure, format))});
    };
    add(tr("Weights"), {cost.weightBytes}, formatBytes);
    add(tr("FLOPs"), cost.flopsFigure(), formatCount);
    add(tr("Activations"), cost.activationsFigure(), formatBytes);
    return rows;
}

} // namespace netlens::ui
