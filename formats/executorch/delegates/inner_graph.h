#pragma once

#include "formats/executorch/reading.h"

namespace netlens::executorch {

/// The graph in a delegate's blob. It is kept apart from the model, so that a damaged blob leaves nothing behind there
/// and several calls can share one graph. Every index in it is checked.
struct InnerGraph {
    struct Input {
        std::uint32_t value = 0;
        std::uint32_t argument = 0; ///< its position among the call's arguments
    };

    std::vector<Value> values; ///< only weights have names
    std::vector<Node> nodes;   ///< whose ports hold indices into `values`
    std::vector<Input> inputs;
    std::vector<std::uint32_t> outputs; ///< in the order of the call's arguments
};

/// A blob of XNNPACK's or Vulkan's: a header, a flatbuffer, and the constants.
class GraphBlob {
public:
    /// `magic` marks the header. A blob with no header, as the oldest XNNPACK ones are, is only a flatbuffer.
    GraphBlob(const Bytes& blob, std::string_view magic, std::initializer_list<flat::BulkField> bulk, Reading& reading);

    [[nodiscard]] const flat::Buffer& buffer() const { return m_buffer; }

    /// Gives `tensor` the bytes of an entry of the graph's table of constants.
    template <typename Constant>
    void locate(Tensor& tensor, const Constant& entry) const {
        locate(tensor, m_reading.intern(entry.key()), entry.offset(), entry.size());
    }

private:
    void locate(Tensor& tensor, Str key, std::uint64_t offset, std::uint64_t size) const;

    Reading& m_reading;
    Bytes m_constants;
    flat::Buffer m_buffer;
};

/// Adds `tensor` to the model, and returns a value for `InnerGraph::values` that refers to it.
[[nodiscard]] Value weightValue(Tensor tensor, ModelBuilder& builder);

// `prefix` starts the names of the weights. Both throw `Error`.
[[nodiscard]] InnerGraph readXnnpackGraph(const Bytes& blob, std::string_view prefix, Reading& reading);
[[nodiscard]] InnerGraph readVulkanGraph(const Bytes& blob, std::string_view prefix, Reading& reading);

} // namespace netlens::executorch
