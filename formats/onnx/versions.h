#pragma once

#include "onnx.pb.h"

#include <string_view>
#include <unordered_map>

namespace netlens::onnx {

constexpr std::int64_t kNewestKnownSet = 26;

/// The operator sets that a model or a function imports. It points into the parsed model.
class OperatorSets {
public:
    explicit OperatorSets(const google::protobuf::RepeatedPtrField<pb::OperatorSet>& imports);

    /// For `Operator::version`: the operator set in which the node's meaning last changed, or 0 if it never did. For
    /// an operator whose history is not known, that is the imported set itself.
    [[nodiscard]] std::int64_t versionOf(const pb::Node& node) const;
    /// The imported version of the default domain; 0 if it is not imported.
    [[nodiscard]] std::int64_t standardVersion() const;

private:
    std::unordered_map<std::string_view, std::int64_t> m_versions; ///< by domain
};

[[nodiscard]] bool inDefaultDomain(const pb::Node& node);

} // namespace netlens::onnx
