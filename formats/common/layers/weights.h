#pragma once

#include "core/io/load_context.h"
#include "core/model/builder.h"

namespace netlens::layers {

/// `name` without its last extension.
[[nodiscard]] std::string_view stemOf(std::string_view name);

/// The name of the file `stem` + `extension` beside the model, in whatever letter case it has. If there is no such
/// file, that name as it is.
[[nodiscard]] std::string siblingNameOf(std::string_view stem, std::string_view extension, const LoadContext& context);

struct WeightsFile {
    std::string name;
    Bytes bytes; ///< missing, with a warning, if there is no such file
};

/// Opens the file `stem` + `extension` beside the model. If there is none, the user may pick among the folder's files
/// with that extension.
[[nodiscard]] WeightsFile findWeights(std::string_view stem, std::string_view extension, LoadContext& context,
                                      ModelBuilder& builder);

/// Hands out the arrays of a weights file that has no index, in their order.
class ArrayStream {
public:
    /// `open` is called for the first array, so that a model without weights needs no file.
    ArrayStream(std::function<WeightsFile()> open, ModelBuilder& builder)
        : m_open(std::move(open)), m_builder(builder) {}

    /// The next `size` bytes, for an array of `layer`. They are missing once the file has ended.
    [[nodiscard]] Bytes take(std::uint64_t size, std::string_view layer);
    /// For a layer whose arrays are not known. It is taken to have none, and the tensors that are added from now on
    /// keep their data only if the file then ends exactly with the last of them.
    void skipUnknownLayer(std::string_view layer);
    /// Warns if the file was too short or too long.
    void finish();

private:
    std::function<WeightsFile()> m_open;
    ModelBuilder& m_builder;
    WeightsFile m_file;
    std::uint64_t m_offset = 0;
    std::optional<std::string> m_firstCutLayer;
    std::optional<std::string> m_firstUnknownLayer;
    TensorId m_firstDoubtful = kNone; ///< the first tensor after the first unknown layer
};

/// Guesses a constant's role, for formats that do not store it. Scalars, indices, masks and strings are buffers, and
/// the rest parameters.
[[nodiscard]] Tensor::Role roleOfConstant(const Tensor& tensor);

/// The shape [outputs, inputs, kernel...] of a filter with `count` elements, or [count] if they do not divide in that
/// way.
[[nodiscard]] std::vector<std::int64_t> filterShape(std::int64_t count, std::int64_t outputs,
                                                    const std::vector<std::int64_t>& kernel);

/// Adds a tensor, and a port of the node that reads it. The tensor is named "NODE.PORT".
void addWeightPort(Node& node, std::string_view port, Tensor tensor, ModelBuilder& builder);

} // namespace netlens::layers
