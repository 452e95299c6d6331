#pragma once

#include "core/base/flat_map.h"
#include "core/operations/call.h"

namespace netlens::lifting {

/// The types and the small constants that a file stores. It runs nothing, and so costs nothing until it is asked.
class StoredFacts : public shapes::FactSource {
public:
    explicit StoredFacts(const Model& model) : FactSource(model), m_ofType(model.types.size()) {}

    [[nodiscard]] shapes::Fact factOf(ValueId value) override;
    [[nodiscard]] shapes::Fact factOfTensor(TensorId tensor) override;

private:
    std::vector<std::optional<shapes::Fact>> m_ofType;
    FlatMap<std::uint64_t, std::shared_ptr<const shapes::Facts>> m_elements; ///< by tensor
};

} // namespace netlens::lifting
