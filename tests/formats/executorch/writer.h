#pragma once

#include "et_program_generated.h"

#include <string>
#include <vector>

namespace netlens::executorch {

/// Writes a program of one method, for what the exporter's files do not show.
class Writer {
public:
    using Slots = std::vector<std::int32_t>;

    struct TensorSpec {
        std::vector<std::int32_t> sizes = {4};
        std::int64_t offset = -1; ///< in arena 1; negative if it is not planned
        std::uint32_t data = 0;
        std::string name;
    };

    // Each adds a value, and returns its index among the method's values.
    int tensor(const TensorSpec& spec);
    /// Four floats at an address of their own.
    int planned() { return tensor({.offset = 16 * static_cast<std::int64_t>(m_values.size())}); }
    int integer(std::int64_t value);
    int boolean(bool value);
    int list(const Slots& tensors);

    void kernel(const std::string& name, const std::string& overload, const Slots& arguments);
    /// Calls the "out" overload of an operator that has one input.
    void unary(const std::string& name, int input, int out) { kernel(name, "out", {input, out, out}); }
    void delegate(const std::string& backend, const std::string& blob, const Slots& arguments);
    void move(int from, int to);
    void jumpFalse(int condition, int destination);
    void unknownInstruction();

    /// Gives its `TensorSpec::data`.
    std::uint32_t inlineConstant(const std::string& bytes);
    /// Puts the constants in a segment of `size` bytes, which starts at `kSegmentBase` and is for the caller to write.
    void constantSegment(std::uint64_t size, std::vector<std::uint64_t> offsets);
    static constexpr std::uint64_t kSegmentBase = 4096;

    std::string finish(const Slots& inputs, const Slots& outputs, std::int64_t arenaSize = 1 << 20);

private:
    template <typename T>
    using Tables = std::vector<flatbuffers::Offset<T>>;

    int add(pte::Content kind, flatbuffers::Offset<void> content);
    void add(pte::Action kind, flatbuffers::Offset<void> action);
    flatbuffers::Offset<pte::Blob> blob(const std::string& bytes);

    flatbuffers::FlatBufferBuilder m_out;
    Tables<pte::EValue> m_values;
    Tables<pte::Instruction> m_instructions;
    Tables<pte::Operator> m_operators;
    Tables<pte::Delegate> m_delegates;
    Tables<pte::Blob> m_blobs;
    Tables<pte::Blob> m_constants;
    Tables<pte::Segment> m_segments;
    std::vector<std::uint64_t> m_constantOffsets;
};

/// The bytes of a finished builder.
std::string contentOf(const flatbuffers::FlatBufferBuilder& builder);

template <typename T>
std::string bytesOf(T number) {
    return {reinterpret_cast<const char*>(&number), sizeof number};
}

} // namespace netlens::executorch
