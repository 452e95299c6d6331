#pragma once

#include "core/model/str.h"

#include <concepts>
#include <cstdint>
#include <string>

namespace netlens {

/// Decides a node's colour.
enum class Category : std::uint8_t {
    Other,
    Layer, ///< convolution, linear, matrix product, recurrent cell
    Attention,
    Activation,
    Normalization,
    Pooling, ///< and resampling
    Embedding,
    Arithmetic, ///< element by element, comparisons too
    Reduction,
    Shape,  ///< the same data seen another way: reshape, permute, cast, format conversion
    Tensor, ///< making, joining, cutting and indexing
    Quantization,
    Dropout,
    Control,
    Delegate,
    Bookkeeping, ///< asserts and size arithmetic, which the user can hide
};

/// Which neutral operation an operator is, and how to infer its shapes and count its FLOPs; defined in core/operations.
struct OperatorRules;

struct Model;
struct Node;
struct OperatorHelp;

/// What a plugin knows about one operator.
struct OperatorInfo {
    Category category = Category::Other;
    std::string description; ///< one translated line
    const OperatorRules* rules = nullptr;
    /// Makes the rest of the help for one of its nodes. May be null.
    OperatorHelp (*help)(const Model& model, const Node& node) = nullptr;
};

/// A plugin's knowledge of its operators, asked once for each distinct name and `Operator::version` in a model. It is
/// made from a function of both, or of the name alone.
class OperatorCatalog {
public:
    using ByName = OperatorInfo (*)(std::string_view name);
    using ByVersion = OperatorInfo (*)(std::string_view name, std::int64_t version);

    /// Knows no operator.
    OperatorCatalog(std::nullptr_t) {}
    OperatorCatalog(ByVersion lookUp) : m_byVersion(lookUp) {}
    template <std::convertible_to<ByName> LookUp>
    OperatorCatalog(LookUp lookUp) : m_byName(lookUp) {}

    [[nodiscard]] OperatorInfo operator()(std::string_view name, std::int64_t version) const {
        if (m_byVersion != nullptr) return m_byVersion(name, version);
        return m_byName != nullptr ? m_byName(name) : OperatorInfo();
    }

private:
    ByName m_byName = nullptr;
    ByVersion m_byVersion = nullptr;
};

struct Operator {
    Str name; ///< "aten::add", "Conv2D"; for a module, its class
    Str overload;
    std::int64_t version = 0; ///< changes whenever the operator's meaning does; 0 if the format has no versions
    OperatorInfo info;
};

} // namespace netlens
