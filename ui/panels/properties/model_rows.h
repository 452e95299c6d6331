#pragma once

#include "core/analysis/cost/cost.h"
#include "ui/document/document.h"
#include "ui/panels/properties/property.h"

#include <QCoreApplication>

class QWidget;

namespace netlens::ui {

/// Makes the rows for parts of a model. Cheap to copy; the document's present hierarchy and the panel must outlive the
/// rows.
class ModelRows {
    Q_DECLARE_TR_FUNCTIONS(ModelRows)

public:
    ModelRows(Document& document, QWidget* panel, std::function<void(TensorId)> showTensor);

    /// For a datum of any depth and length: what does not fit on its row goes into child rows.
    [[nodiscard]] Property datum(const QString& name, const Datum& datum) const;
    [[nodiscard]] Property text(const QString& name, std::string_view text) const;
    [[nodiscard]] Property attributes(const QString& title, const Attributes& attributes, bool open = true) const;
    /// The same for attributes that the model does not hold. The rows keep them alive.
    [[nodiscard]] Property ownedAttributes(const QString& title, Attributes attributes) const;

    // These rows are links, unless the diagram does not show their target.
    [[nodiscard]] Property element(const QString& name, ElementId element) const;
    [[nodiscard]] Property node(const QString& name, NodeId node) const;
    [[nodiscard]] Property nodes(const QString& title, std::span<const NodeId> nodes) const;
    [[nodiscard]] Property tensor(const QString& name, TensorId tensor) const;
    /// The value's name and type. For a weight, the link also selects the box `user`, if that is given.
    [[nodiscard]] Property value(const QString& name, ValueId value, ElementId user = kNone) const;
    [[nodiscard]] Property values(const QString& title, std::span<const ValueId> values) const;

    [[nodiscard]] static Property count(const QString& name, std::uint64_t count);
    /// Adds a row of bits per weight, if there is such a figure.
    static void addBits(Properties& rows, std::optional<double> bits);
    /// A row for each figure of the cost that is not zero.
    [[nodiscard]] static Properties cost(const Cost& cost);

private:
    [[nodiscard]] std::function<void()> linkTo(Selection selection) const;

    Document* m_document;
    QWidget* m_panel;
    const Hierarchy* m_hierarchy;
    const Model* m_model;
    std::shared_ptr<const Attributes> m_owned; ///< kept alive by the rows, which hold copies of this
    std::function<void(TensorId)> m_showTensor;
};

/// A name from a file, whole unless it is absurdly long.
[[nodiscard]] QString nameText(std::string_view name);

} // namespace netlens::ui
