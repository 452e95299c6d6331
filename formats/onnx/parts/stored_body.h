#pragma once

#include "core/model/model.h"
#include "formats/common/protobuf/binary_reader.h"
#include "formats/onnx/parts/origins.h"

#include <map>

// Where the graphs, functions and nodes of a loaded model lie in its file.
namespace netlens::onnx {

using protobuf::BinaryReader;
using protobuf::Range;

/// The payloads of a message's fields of one number.
[[nodiscard]] std::vector<Range> payloadsOf(BinaryReader& file, Range message, std::uint32_t number);
/// The same, read as text.
[[nodiscard]] std::vector<std::string> textsOf(BinaryReader& file, Range message, std::uint32_t number);
/// The last of them, which is the one that counts; empty if there is none.
[[nodiscard]] std::string textOf(BinaryReader& file, Range message, std::uint32_t number);

/// A model's local functions.
class StoredFunctions {
public:
    explicit StoredFunctions(BinaryReader& file);

    /// The function that a node calls, if any.
    [[nodiscard]] std::optional<Range> calledBy(BinaryReader& file, Range node) const;

private:
    std::map<std::array<std::string, 3>, Range> m_functions; ///< by domain, name and overload
};

/// A graph, or a function as one node calls it.
struct StoredBody {
    /// An initializer, a sparse initializer or a `Constant` node. `field` says which, by its field number in a graph.
    struct Weight {
        std::uint32_t field = 0;
        Range range;
        const StoredBody* body = nullptr;
    };

    bool isFunction = false;
    const StoredBody* outer = nullptr; ///< holds the node that owns or calls this
    std::vector<BinaryReader::Field> fields;
    std::vector<Range> nodes;
    std::map<std::string, Weight> weights;

    // For a function: what the caller gives for each of its names. An operand that it leaves out is empty.
    std::map<std::string, std::string> operands;
    std::map<std::string, Range> attributes;

    /// The function that this is or lies in; null if there is none.
    [[nodiscard]] const StoredBody* call() const;
    /// The weight that a name stands for here; null if there is none.
    [[nodiscard]] const Weight* weightNamed(std::string name) const;
    /// An attribute of one of the nodes, or what it refers to. Nothing if the caller left that out.
    [[nodiscard]] std::optional<Range> resolve(BinaryReader& file, Range attribute) const;
};

/// The bodies from the main graph down to `graph`. Throws `Error`.
[[nodiscard]] std::vector<std::unique_ptr<StoredBody>> findBodies(BinaryReader& file, const StoredFunctions& functions,
                                                                  const Model& model, const Origins& origins,
                                                                  GraphId graph);

} // namespace netlens::onnx
