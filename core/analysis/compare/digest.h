#pragma once

#include "core/analysis/compare/matching.h"
#include "core/base/progress.h"
#include "core/model/model.h"

#include <map>
#include <unordered_map>

namespace netlens::compare {

/// Hashes of one node, each of other properties. Nodes are paired by them.
struct Labels {
    Key op = 0;            ///< its operator's name
    Key exact = 0;         ///< also its attributes, types and subgraphs; no names
    Key content = 0;       ///< the first elements of its weights; 0 if it has none to read
    Key name = 0;          ///< its weights' names; without weights, its module's path or else its own name
    Key role = 0;          ///< its category and the type of its first result; 0 if the category is not known
    bool weighted = false; ///< whether it has weights
};

/// The hashes by which one model is compared. Making it reads the first elements of each weight.
class Digest {
public:
    Digest(const Model& model, const Progress& progress);

    [[nodiscard]] const Model& model() const { return m_model; }
    [[nodiscard]] const Labels& labels(NodeId node) const { return m_labels[node]; }
    /// A hash of the tensor's first elements; 0 if it is no weight or cannot be read.
    [[nodiscard]] Key sample(TensorId tensor) const { return m_samples[tensor]; }
    /// Numbered symbols count by their order of appearance, so that `s0` equals another export's `s77`.
    [[nodiscard]] Key shapeKey(ValueId value) const;
    [[nodiscard]] Key typeKey(ValueId value) const;
    /// A hash of all of the bytes, which are read only the first time. Not thread-safe.
    [[nodiscard]] Key contentKey(const Bytes& bytes) const;

private:
    void labelGraph(GraphId graph);
    void labelNode(NodeId id);

    const Model& m_model;
    const Progress& m_progress;
    /// The bytes are kept so that their store's address is not used again.
    mutable std::map<std::tuple<const ByteStore*, std::uint64_t, std::uint64_t>, std::pair<Bytes, Key>> m_contents;
    std::vector<Key> m_shapes; ///< by type
    std::vector<Key> m_samples;
    std::vector<Labels> m_labels;
};

using Digests = std::array<Digest, 2>;

/// Hashes the attributes of one node. Where one names an input or a subgraph of the node, the position counts instead.
class AttributeHasher {
public:
    /// `node` is null for the attributes of anything else.
    AttributeHasher(const Digest& digest, const Node* node) : m_digest(digest), m_model(digest.model()), m_node(node) {}

    /// 0 for `None`, which equals an attribute that is left out.
    [[nodiscard]] Key hash(const Datum& datum);
    /// The order of the attributes does not count.
    [[nodiscard]] Key hash(const Attributes& attributes);

private:
    [[nodiscard]] Key hashText(std::string_view text);

    const Digest& m_digest;
    const Model& m_model;
    const Node* m_node;
    std::unordered_map<std::string_view, std::size_t> m_inputPositions;
};

/// The tensor that a value stands for, or `kNone`.
[[nodiscard]] TensorId tensorOf(const Model& model, ValueId value);
[[nodiscard]] std::vector<TensorId> tensorsIn(const Attributes& attributes);
/// The tensors among a node's inputs, and then those in its attributes.
[[nodiscard]] std::vector<TensorId> weightsOf(const Model& model, const Node& node);
/// Whether a part of the datum cannot be compared: it was left out with no hash, or only its size in bytes is known.
[[nodiscard]] bool holdsUnknownContent(const Datum& datum);
/// Neither a sample input nor a part of another tensor.
[[nodiscard]] bool isWeight(const Tensor& tensor);

} // namespace netlens::compare
