#pragma once

#include "core/base/hash.h"
#include "formats/pytorch/pickle/content_hash.h"

namespace netlens::pickle {

/// Turns pickled values into data to show. However they are shared, the result stays small: what is very long, very
/// deep or inside itself ends in an ellipsis, which keeps a hash of what it stands for.
class Describer {
public:
    explicit Describer(TensorReader& tensors) : m_tensors(tensors), m_builder(tensors.builder()) {}

    /// An object is its class and content. A tensor that the reader has not added yet is added as a buffer of `name`.
    [[nodiscard]] Datum describe(Value value, std::string_view name);
    /// A dictionary's key as a part of a name.
    [[nodiscard]] std::string keyText(Value key);
    /// Stands for values that are not shown.
    [[nodiscard]] Omitted omit(std::span<const Value> values) {
        return {hashCombine(values.size(), m_hasher.hash(values))};
    }
    /// Like `TensorReader::add`, but for a subclass that wraps other tensors it also adds those, and the subclass's
    /// settings.
    TensorId addWeight(Value value, std::string_view name, Tensor::Role role);
    /// Adds a hash of `root` to `Model::unparsed`, so that a comparison sees what the descriptions leave out. Call it
    /// last.
    void addUnparsed(Value root);

private:
    void addWrapped(Value state, const std::string& prefix, TensorId wrapper, int depth);
    Datum convert(Value value);
    Datum convertObject(Value object);
    Datum convertBytes(Value bytes);
    DatumList convertItems(std::span<const Value> items);
    void appendEntries(std::span<const Entry> entries, Attributes& record);
    std::string textOf(Value key);
    [[nodiscard]] bool exhausted() const { return m_left <= 0; }

    TensorReader& m_tensors;
    ModelBuilder& m_builder;
    ContentHasher m_hasher{m_tensors};
    std::string_view m_name;
    std::vector<const void*> m_open;      ///< the containers that are being converted, from the outermost in
    std::int64_t m_left = 0;              ///< values that the present call may still convert
    std::int64_t m_leftInAll = 4'000'000; ///< past this, each call gets only a few
};

} // namespace netlens::pickle
