#pragma once

#include "core/layout/hierarchy/hierarchy.h"

#include <optional>

namespace netlens::ui {

/// Names an element in any hierarchy of one model, whatever its filter.
struct ElementRef {
    NodeId node = kNone;
    std::uint64_t key = 0; ///< its `Element::key`, if it is no node
    bool isGroup = false;

    /// Nothing for `kNone`.
    [[nodiscard]] static std::optional<ElementRef> of(const Hierarchy& hierarchy, ElementId element);
    /// `kNone` if the hierarchy does not show it.
    [[nodiscard]] ElementId findIn(const Hierarchy& hierarchy) const;

    bool operator==(const ElementRef&) const = default;
};

/// Turns the ids of what a document showed into those of what it shows now. What is gone maps to `kNone`, and so does
/// `kNone` itself. Cheap to copy.
class IdMap {
public:
    /// For an unrelated model: everything is gone.
    IdMap() = default;
    /// For the same model, or a copy of it with inferred shapes.
    [[nodiscard]] static IdMap identity();
    /// For another version of a model. Things that share a name are paired in their order.
    [[nodiscard]] static IdMap byName(const Model& from, const Model& to);

    /// A copy that also maps the elements of `from` to those of `to`. `from` may be null.
    [[nodiscard]] IdMap withHierarchies(std::shared_ptr<const Hierarchy> from,
                                        std::shared_ptr<const Hierarchy> to) const;

    /// False for an unrelated model.
    [[nodiscard]] bool related() const { return m_identity || m_tables != nullptr; }
    [[nodiscard]] GraphId graph(GraphId id) const { return lookUp(&Tables::graphs, id); }
    [[nodiscard]] NodeId node(NodeId id) const { return lookUp(&Tables::nodes, id); }
    [[nodiscard]] ValueId value(ValueId id) const { return lookUp(&Tables::values, id); }
    [[nodiscard]] TensorId tensor(TensorId id) const { return lookUp(&Tables::tensors, id); }
    [[nodiscard]] std::optional<ElementRef> elementRef(std::optional<ElementRef> ref) const;

    // These two need `withHierarchies`.
    /// Whether both hierarchies show the same graph. If they do not, every element is gone.
    [[nodiscard]] bool sameGraph() const;
    [[nodiscard]] ElementId element(ElementId id) const;

private:
    using Table = std::vector<std::uint32_t>;
    struct Tables {
        Table graphs;
        Table nodes;
        Table values;
        Table tensors;
    };

    [[nodiscard]] std::uint32_t lookUp(Table Tables::*table, std::uint32_t id) const;

    bool m_identity = false;
    std::shared_ptr<const Tables> m_tables;
    std::shared_ptr<const Hierarchy> m_from;
    std::shared_ptr<const Hierarchy> m_to;
};

} // namespace netlens::ui
