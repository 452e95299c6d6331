#pragma once

#include "core/base/progress.h"
#include "core/layout/hierarchy/lists.h"
#include "core/model/lifting.h"
#include "core/model/weights.h"

#include <deque>

namespace netlens {

using ElementId = std::uint32_t;
using NetId = std::uint32_t;

/// A box or a group of a diagram. Elements are numbered in preorder, which is also the order of execution: a group is
/// the run of elements from itself to `end`, so folding it never makes a cycle.
struct Element {
    enum class Kind : std::uint8_t {
        Node,
        Input,
        Output,
        Scope,    ///< a module or name scope; also the root
        Owner,    ///< a node with its subgraphs
        Subgraph, ///< a branch or a body
        Repeat,   ///< blocks in a row that are alike
        Block,    ///< one of those where the file gives it no scope, a run of loose nodes, or a section of a long group
        Ports,    ///< all but the first few of very many inputs or outputs, such as caches; their edges are tags
        Unit,     ///< in the simple view, the stored nodes of one box; it stays closed until the user opens it
    };

    Kind kind = Kind::Node;
    std::uint16_t depth = 0; ///< 0 for the root
    ElementId parent = kNone;
    ElementId end = 0;
    std::uint32_t childIndex = 0; ///< its position in the parent
    std::uint32_t rank = 0;       ///< its row in the parent, the same however the diagram is folded

    NodeId node = kNone;   ///< Node and Owner
    ValueId value = kNone; ///< Input and Output
    UnitId unit = kNone;   ///< Unit; also a Node that is all of one
    ScopeId scope = kNone; ///< Scope; also a Node or an Owner that is all that its scope holds
    std::string_view name; ///< relative to the parent; for a Node, that of `scope`
    std::string_view className;
    std::uint32_t repeats = 0; ///< how many alike children make up the group, or 0
    std::uint32_t nodeCount = 0;
    std::uint32_t boxCount = 0; ///< the same, but with each unit as one
    WeightTotals weights;
    std::uint64_t key = 0; ///< identifies it across hierarchies of this model, and of later versions of the file

    bool onMainPath = false; ///< it lies on the main path of its parent
    // The nets by which the main path enters and leaves it: its parent's path if it is on that, and else its own.
    NetId mainInput = kNone;
    NetId mainOutput = kNone;

    [[nodiscard]] bool isGroup() const { return kind >= Kind::Scope; }
    /// Whether it is a group that is opened along with others, which a unit is not.
    [[nodiscard]] bool unfoldsWithOthers() const { return isGroup() && kind != Kind::Unit; }
};

/// One value, or one node's control dependents, with every box that it reaches.
struct Net {
    struct Use {
        ElementId target = kNone;
        bool tag = false;     ///< shown as a named stub at the target, not as a line
        bool guessed = false; ///< the node at one end has `Node::edgesGuessed`
        bool hidden = false;  ///< no edge of the simple view: a tag that shows only inside an open unit
    };

    ValueId value = kNone; ///< `kNone` for control edges
    ElementId source = kNone;
    SmallVector<Use> uses; ///< by ascending target
    bool hasGuessedUse = false;
};

/// Which nodes a hierarchy gives a box of their own.
struct NodeFilter {
    bool simple = false;      ///< the simple view, in which a box is a `Unit`
    std::vector<NodeId> only; ///< if not empty, all others are left out

    bool operator==(const NodeFilter&) const = default;
};

/// A tensor's elements as text, or nothing if they are too many. It gives the same text each time.
using TensorText = std::function<std::string(const Model& model, TensorId tensor)>;

/// Which groups a hierarchy has besides the model's own.
enum class Grouping : std::uint8_t {
    Plain,
    Overview, ///< also those that it takes to fold the model to one screen: sections, and the rest of a long repeat
};

/// One top-level graph, subgraphs included, as a tree of groups with nets between its leaves. It does not depend on
/// folding or sizes. Immutable.
struct Hierarchy {
    static constexpr ElementId kRoot = 0;

    std::shared_ptr<const Model> model;
    GraphId graph = kNone; ///< `kNone` if the model has no graph; the root is then the only element
    NodeFilter filter;
    std::shared_ptr<const Lifting> lifting; ///< null unless this is the simple view of a graph of operators
    TensorText tensorText;                  ///< for the boxes; without it they show only shapes
    Grouping grouping = Grouping::Plain;
    bool hasSections = false; ///< `Grouping::Overview` has added sections, or a group of ports

    std::vector<Element> elements;
    std::vector<Net> nets;
    std::vector<ElementId> elementOfNode; ///< its box, or a wrapper's group; `kNone` if it is not shown
    std::vector<NetId> netOfValue;        ///< by resolved value; `kNone` if it has no edge

    // For each element, the nets that cross its border as lines and as tags, in ascending order.
    IndexLists entering;
    IndexLists leaving;
    IndexLists tagsIn;
    IndexLists tagsOut;
    // Lines and tags together, without the back edges: all that puts one element below another.
    IndexLists enteringInOrder;
    IndexLists leavingInOrder;

    std::deque<std::string> generatedNames; ///< what `Element::name` points to where the file has no such name

    /// The graph that is shown; an empty one if `graph` is `kNone`.
    [[nodiscard]] const Graph& rootGraph() const;
    [[nodiscard]] bool contains(ElementId group, ElementId element) const {
        return element >= group && element < elements[group].end;
    }
    /// Whether the element is a group in a neighbourhood, whose totals may leave out some of its nodes.
    [[nodiscard]] bool isPartial(ElementId element) const {
        return !filter.only.empty() && elements[element].isGroup();
    }
    /// Null unless the element is drawn as a unit.
    [[nodiscard]] const Unit* unitOf(ElementId element) const {
        return elements[element].unit == kNone ? nullptr : &lifting->units[elements[element].unit];
    }
    /// The group of the unit that the element is one of the stored nodes of, or else the element itself.
    [[nodiscard]] ElementId unitAround(ElementId element) const;
    /// Whether the element is a stored node that the simple view gives no box, because it is no operation.
    [[nodiscard]] bool isHidden(ElementId element) const;
    [[nodiscard]] std::vector<ElementId> children(ElementId group) const;
    /// The box where a value is best seen: its producer or input, or for a weight its first user. May be `kNone`.
    [[nodiscard]] ElementId elementOfValue(ValueId value) const;
    /// The element with this `Element::key`, or `kNone`. It takes linear time.
    [[nodiscard]] ElementId elementWithKey(std::uint64_t key) const;
};

/// The graph to show first, or `kNone` if the model has none.
[[nodiscard]] GraphId mainGraphOf(const Model& model);

/// The simple view needs the graph's `lifting`.
[[nodiscard]] std::shared_ptr<const Hierarchy> buildHierarchy(std::shared_ptr<const Model> model, GraphId graph,
                                                              NodeFilter filter, Progress& progress,
                                                              TensorText tensorText = {},
                                                              std::shared_ptr<const Lifting> lifting = nullptr,
                                                              Grouping grouping = Grouping::Plain);

} // namespace netlens
