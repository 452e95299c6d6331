#pragma once

#include "et_program_generated.h"
#include "formats/common/flatbuffer/flatbuffer.h"
#include "formats/executorch/budget.h"
#include "formats/executorch/files/external_data.h"
#include "formats/executorch/files/segments.h"

namespace netlens::executorch {

/// A .pte file: its verified tables, and where the bytes that they point to are. Everything throws `Error` if the file
/// is damaged.
class ProgramFile {
public:
    ProgramFile(const Bytes& file, LoadContext& context);

    [[nodiscard]] const pte::Program& root() const { return m_root; }
    [[nodiscard]] const flat::Buffer& buffer() const { return m_buffer; }
    /// Whether the sizes of a bounded tensor are its bounds. Releases before 0.4 wrote those of the example.
    [[nodiscard]] bool statesBounds() const { return m_statesBounds; }

    [[nodiscard]] Bytes blobOf(const pte::Delegate& delegate) const;
    /// From the program's named data, or else from a .ptd file. Missing if neither has it.
    [[nodiscard]] Bytes namedData(std::string_view key, std::uint64_t size);
    /// The `size` bytes of a tensor for which `hasStoredData` holds. Missing if they are in a file that is not there.
    [[nodiscard]] Bytes dataOf(const pte::Tensor& tensor, std::uint64_t size);

    /// Call last. Says which external files were used, and notes what was not read. A delegate whose graph is not shown
    /// may use any named data.
    void report(bool hasOpaqueDelegate, ModelBuilder& builder);

private:
    [[nodiscard]] Bytes bytesAt(const pte::SegmentOffsets& table, std::uint32_t index) const;

    Bytes m_flatbuffer;
    flat::Buffer m_buffer;
    const pte::Program& m_root;
    Segments m_segments;
    bool m_statesBounds = true;
    std::unordered_map<std::string_view, Bytes> m_namedData;
    std::unordered_set<std::string_view> m_askedKeys;
    ExternalData m_external;
};

/// Whether it is a constant, or a mutable buffer with an initial value.
[[nodiscard]] bool hasStoredData(const pte::Tensor& tensor);

/// Empty for most tensors.
[[nodiscard]] std::string_view storedName(const pte::Tensor& tensor);

} // namespace netlens::executorch
