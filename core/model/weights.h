#pragma once

#include "core/model/model.h"

namespace netlens {

struct WeightTotals {
    std::uint64_t parameters = 0;
    std::uint64_t bytes = 0;
    bool countsPackedElements = false; ///< `parameters` is of stored elements, some of which hold several weights
};

/// The bits that the file spends on each weight, scales included; nothing if there are no weights.
[[nodiscard]] std::optional<double> bitsPerWeight(const WeightTotals& totals);
[[nodiscard]] std::optional<double> bitsPerWeight(const Tensor& tensor);

/// Whether some tensor is decoded as it is read, so that its type does not tell its size.
[[nodiscard]] bool hasEncodedWeights(const Model& model);

/// Adds up the weights of sets of nodes, counting a weight that is shared or tied once in each set. Bytes are
/// those that are stored: the views of a storage take no more than it does, and a sparse tensor takes what it holds.
class WeightCounter {
public:
    explicit WeightCounter(const Model& model);

    /// Starts the next set, in constant time.
    void reset();
    void addTensor(TensorId tensor);
    /// The weights among the node's inputs; not those of its subgraphs' nodes.
    void addNode(NodeId node);
    [[nodiscard]] WeightTotals totals() const { return m_totals; }

private:
    struct Entry {
        TensorId tiedTo = kNone;  ///< the first tensor that views the same elements of the same bytes; may be this one
        TensorId storage = kNone; ///< the first tensor that lies in the same bytes
        // Used in the entry that `tiedTo` names: the last set that counted its parameters, and its bytes.
        std::uint32_t parametersInSet = 0;
        std::uint32_t bytesInSet = 0;
        // Used in the entry that `storage` names: the last set that counted any of it, and what that has not counted.
        std::uint32_t storageSet = 0;
        std::uint64_t storageBytesLeft = 0;
    };

    void addParameters(TensorId tensor);
    void addBytes(TensorId tensor);

    const Model& m_model;
    std::vector<Entry> m_entries; ///< by tensor
    std::uint32_t m_set = 1;
    WeightTotals m_totals;
};

} // namespace netlens
