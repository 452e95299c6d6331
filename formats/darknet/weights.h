#pragma once

#include "core/io/source.h"
#include "formats/common/layers/weights.h"

namespace netlens::darknet {

/// Whether a file starts with one of the version numbers that Darknet writes. A .weights file has no other signature.
[[nodiscard]] bool startsLikeWeights(const Source& file);

/// Cuts the .weights file into the arrays of one layer after the other.
class WeightReader {
public:
    /// The sizes that a layer's arrays follow from; 0 where one is not known.
    struct Extent {
        std::int64_t channels = 0;
        std::int64_t height = 0;
        std::int64_t width = 0;
    };

    WeightReader(layers::WeightsFile file, ModelBuilder& builder);

    /// Adds a port to the node for each array.
    void addArrays(std::string_view type, Node& node, const Extent& input);
    void finish() { m_stream.finish(); }

private:
    void addRecurrent(std::string_view type, Node& node, const Extent& input);
    void addConvolution(Node& node, std::string_view prefix, std::int64_t inputs, std::int64_t outputs,
                        std::int64_t size);
    void addConnected(Node& node, std::string_view prefix, std::int64_t inputs, std::int64_t outputs);
    void addStatistics(Node& node, std::string_view prefix, std::int64_t count);
    void addArray(Node& node, std::string_view prefix, std::string_view name, std::vector<std::int64_t> shape);

    ModelBuilder& m_builder;
    layers::ArrayStream m_stream;
    bool m_transposesMatrices = false;
};

} // namespace netlens::darknet
