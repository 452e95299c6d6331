#pragma once

#include "core/model/model.h"

// Properties that several formats give and that analyses read. Readers use these keys, and analyses these functions.
namespace netlens {

class ModelBuilder;

/// Of a node: the operators of which a compiler made it. A list of names, or a record of each name's type.
constexpr Label kFusedFrom = Label::of("Fused from");
/// Of a value that is an output: what the caller knows it as.
constexpr Label kOutputName = Label::of("Output name");
/// In a section of the model: for each backend whose operators are all known, the `OperationName::kind` of every
/// operation that it can run.
constexpr Label kBackendOperations = Label::of("Operations");

struct FusedMember {
    std::string_view name;
    std::string_view type;
};

/// The operators in the node's `kFusedFrom`. Where that lists only names, each type is taken from the name, since
/// frameworks name nodes after their operator: "stem/Relu_1" is a "Relu".
[[nodiscard]] std::vector<FusedMember> fusedMembersOf(const Node& node);

/// An output's `kOutputName`, or else the value's own name.
[[nodiscard]] Str outputNameOf(const Model& model, ValueId value);

// The way to an output through the dicts and tuples that a model returns: "logits", "aux.boxes[2]", "output[0]".
[[nodiscard]] std::string pathToKey(std::string_view container, std::string_view key);
[[nodiscard]] std::string pathToItem(std::string_view container, std::size_t index);
/// Does nothing for an empty path or `kNone`. A value that is returned twice keeps its first name.
void nameOutput(ValueId value, std::string_view path, ModelBuilder& builder);

/// Null if the backend's operations are not known.
[[nodiscard]] const DatumList* operationsOfBackend(const Model& model, std::string_view backend);

} // namespace netlens
