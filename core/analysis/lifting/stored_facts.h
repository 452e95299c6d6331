#pragma once

#include "core/operations/call.h"

#include <unordered_map>

namespace netlens::lifting {

/// The types and the small constants that a file stores. It runs nothing, and so costs nothing until it is asked.
class StoredFacts : public shapes::FactSource {
public:
    explicit StoredFacts(const Model& model) : FactSource(model), m_ofType(model.types.size()) {}

    [[nodiscard]] shapes::Fact factOf(ValueId value) override;
    [[nodiscard]] shapes::Fact factOfTensor(TensorId tensor) override;

private:
    std::vector<std::optional<shapes::Fact>> m_ofType;
    std::unordered_map<TensorId, std::shared_ptr<const shapes::Facts>> m_elements;
};

} // namespace netlens::lifting
