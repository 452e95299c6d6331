#pragma once

#include "core/base/shared_vector.h"
#include "core/model/operator.h"
#include "core/model/tensor.h"
#include "core/model/type.h"

#include <memory>

namespace netlens {

/// What some files say of a value besides its type, and analyses rely on.
struct ValueFacts {
    /// real = (stored - zero point) * scale
    struct Scaling {
        float scale = 1;
        std::int64_t zeroPoint = 0;
    };

    std::optional<Datum> literal;   ///< of a constant that is no tensor
    std::optional<Datum> object;    ///< the content of a stored object
    std::optional<Scaling> scaling; ///< of a quantized result
    /// The shape and layout before a compiler gave the value a device's layout; empty if none did.
    std::vector<std::int64_t> originalShape;
    Str originalLayout;
    /// Of a weight in such a layout: gives its elements in the original shape. Throws `Error`. May be null.
    Tensor (*original)(const Model& model, ValueId value) = nullptr;

    /// The facts as labelled properties, to show or to compare.
    [[nodiscard]] Attributes asProperties() const;
};

/// Something that flows along edges, or a weight. It has at most one producer. Nodes of a subgraph may read the values
/// of the graphs around it directly.
struct Value {
    Str name;
    TypeId type = kNone;
    TensorId tensor = kNone; ///< set for weights and constants, even if their bytes are missing
    /// What this stands for across a graph's border: for a subgraph's input the owner's operand, and for a `Wrapper`'s
    /// output the result inside.
    ValueId boundTo = kNone;
    std::shared_ptr<const ValueFacts> facts; ///< null for most values
    Attributes properties;

    NodeId producer = kNone; ///< filled in by the builder
    IdList consumers;        ///< likewise: ascending, each once

    void setFacts(ValueFacts known) { facts = std::make_shared<const ValueFacts>(std::move(known)); }
    /// Its facts, and then its properties.
    [[nodiscard]] Attributes shownProperties() const;
};

/// A named argument or result of a node. Several values make a list.
struct Port {
    Str name;
    IdList values;
};

/// The values of all ports, in order.
[[nodiscard]] std::vector<ValueId> valuesOf(const std::vector<Port>& ports);

struct Node {
    enum class Kind : std::uint8_t {
        Operator, ///< with subgraphs (if, loop), drawn as a box that takes their results
        Wrapper,  ///< only holds a subgraph (a delegate, a no_grad region): drawn as the frame around it
        Module,   ///< a holder of weights in a module tree; with outputs, one call of it
    };

    Str name;
    OperatorId op = kNone;
    ScopeId scope = kNone;
    Kind kind = Kind::Operator;
    bool edgesGuessed = false; ///< the file does not say which values it reads and which it writes
    GraphId graph = kNone;     ///< filled in by the builder
    Str backend;               ///< where it runs, if the file says
    std::vector<Port> inputs;
    std::vector<Port> outputs;
    std::vector<NodeId> controlInputs; ///< nodes of the same graph that must run first
    std::vector<GraphId> subgraphs;
    Attributes attributes; ///< the operator's own arguments
    Attributes properties; ///< facts about the node: stack trace, engine, what it was fused from
    Attributes internals;  ///< compiler bookkeeping, shown in a closed section
};

/// A module or name scope. A subgraph's nodes may repeat their owner's scopes or start from the top.
struct Scope {
    Str name; ///< relative to the parent; may hold dots ("layers.3")
    Str path; ///< from the top, as the file spells it
    Str className;
    ScopeId parent = kNone;
    Attributes properties;
    bool forwardUnknown = false; ///< the file does not say how the modules in it are connected
};

struct SignatureEntry {
    Str kind; ///< "user_input", "parameter", "buffer_mutation", ...: see docs/json.md
    Str name;
    Str target;
    ValueId value = kNone;
    std::optional<bool> persistent;
    std::optional<Datum> constant;     ///< the literal, where the entry is one
    std::optional<Datum> defaultValue; ///< of an argument that a caller may leave out
};

struct Signature {
    std::vector<SignatureEntry> inputs;
    std::vector<SignatureEntry> outputs;
};

/// Where a compiler placed values ahead of time.
struct MemoryPlan {
    struct Arena {
        Str name;
        std::uint64_t size = 0;
    };
    struct Block {
        ValueId value = kNone;
        std::uint32_t arena = 0; ///< index into `arenas`
        std::uint64_t offset = 0;
        std::uint64_t size = 0;
        std::uint32_t firstStep = 0; ///< both are indices into `steps`, and inclusive
        std::uint32_t lastStep = 0;
    };
    std::vector<Arena> arenas;
    std::vector<Block> blocks;
    std::vector<NodeId> steps; ///< one for each instruction; `kNone` where it is not a node
};

/// The sizes that a symbol, or an expression of symbols, may take.
struct SymbolRange {
    Str symbol; ///< as `Dim::symbol` spells it
    std::int64_t min = 0;
    std::int64_t max = INT64_MAX;
};

struct Graph {
    Str name;
    std::vector<ValueId> inputs; ///< of a top-level graph, the user's only
    std::vector<ValueId> outputs;
    std::vector<TypeId> exampleInputs;     ///< empty, or one for each input: what the graph was traced with
    Signature signature;                   ///< if left empty, the builder lists `inputs` and `outputs` as the user's
    std::vector<SymbolRange> symbolRanges; ///< of a top-level graph
    MemoryPlan memoryPlan;
    Attributes attributes; ///< what it means besides its nodes, such as how its outputs nest. These are compared
    Attributes properties; ///< facts about it, which are not
    /// How often a subgraph runs each time that its owner does, where inference could tell.
    std::optional<std::uint64_t> runs;
    /// It lists a checkpoint's modules. Its edges, inputs and operators, if any, follow from the modules' classes and
    /// attributes, and so are not compared.
    bool isModuleTree = false;
    /// The edition of the format's standard operators that its nodes are written in; 0 if there is no such thing.
    std::int64_t operatorSet = 0;

    std::vector<NodeId> nodes; ///< filled in by the builder, in the order added, which need not be topological
    NodeId owner = kNone;      ///< likewise; `kNone` for a top-level graph

    /// Whether it is a module tree with no known flow from an input.
    [[nodiscard]] bool onlyListsModules() const { return isModuleTree && inputs.empty(); }
};

/// Files of which only one can be shown at a time, such as the models in an archive. Loading again with another of them
/// among the picks shows that one.
struct Choice {
    Str label; ///< translated
    std::vector<Str> files;
    Str picked; ///< empty if none is taken until the user picks
};

/// A place where inference knew the shapes that go in, and could not tell those that come out.
struct ShapeLoss {
    enum class Cause : std::uint8_t {
        OpenInput,   ///< the value is an input of the model
        NoRule,      ///< netlens has no rule for the operator
        Misfit,      ///< the operator cannot take its arguments
        Data,        ///< the sizes depend on elements or arguments that are not known
        ControlFlow, ///< branches or iterations differ, or the number of iterations is not known
    };

    ValueId value = kNone; ///< the first result of its producer that lacks a shape or a size
    Cause cause = Cause::Data;
};

class PartWriter;

/// A loaded file, the same for every format. Built by `ModelBuilder`, then immutable and shared between threads.
struct Model {
    Str format;      ///< "pytorch-export": see docs/json.md
    Str description; ///< for people: "torch.export program, PyTorch 2.10"
    Str notice;      ///< one sentence to show above the diagram, such as that the file holds no graph
    std::vector<Section> sections;
    std::vector<std::string> warnings;
    bool partial = false; ///< whether some warning says that part of the file is not shown
    /// What the reader passed over and does not know to be harmless, each as `OpaqueBytes` or `Omitted`. Two models
    /// are the same only if these are equal.
    Attributes unparsed;
    /// Functions that find more entries like those of `unparsed`. They read the file again, so only a comparison calls
    /// them. They may throw `Error`.
    std::vector<std::function<Attributes()>> unparsedSearches;
    std::vector<Choice> choices;
    std::vector<ShapeLoss> shapeLosses;           ///< filled in by `inferShapes`
    std::shared_ptr<const PartWriter> partWriter; ///< null if the format cannot save a part of a model

    std::vector<GraphId> roots; ///< the methods or top-level graphs, the main one first; filled in by the builder
    std::vector<Graph> graphs;
    SharedVector<Node> nodes; ///< shared with the copy that has inferred types
    std::vector<Value> values;
    std::vector<Tensor> tensors;
    std::vector<Type> types;
    std::vector<Operator> operators;
    std::vector<Scope> scopes;

    std::shared_ptr<StringPool> strings;

    [[nodiscard]] const Operator& operatorOf(const Node& node) const { return operators[node.op]; }
    /// Whether the file holds a graph of operators, and not only modules and weights.
    [[nodiscard]] bool hasOperators() const;
    /// An empty type if nothing is known.
    [[nodiscard]] const Type& typeOf(ValueId value) const;
    /// Follows `Value::boundTo` to its end.
    [[nodiscard]] ValueId resolve(ValueId value) const;
    /// The top-level graph that a node lies in.
    [[nodiscard]] GraphId rootOf(NodeId node) const;
};

} // namespace netlens
