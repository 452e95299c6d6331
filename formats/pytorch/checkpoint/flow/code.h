#pragma once

#include "core/model/builder.h"
#include "formats/pytorch/torchscript/syntax/tree.h"

namespace netlens::pytorch {

/// A `forward` as torch.fx prints it: assignments with no control flow, and a `return`. Python's operators are of
/// `Expr::Kind::Operator`, named as in ATen ("add", "matmul").
struct Code {
    struct Parameter {
        std::string_view name;
        torchscript::Expr defaultValue;
        bool isVariadic = false;

        [[nodiscard]] bool isOptional() const {
            return isVariadic || defaultValue.kind != torchscript::Expr::Kind::Absent;
        }
    };
    struct Assignment {
        std::vector<std::string_view> targets;
        bool unpacks = false;
        torchscript::Expr value;
    };

    std::vector<Parameter> parameters; ///< without `self`
    std::vector<Assignment> assignments;
    torchscript::Expr result;
};

/// Nothing if the text has no `forward`, or one with a statement that `Code` cannot hold. The text must outlive the
/// result.
[[nodiscard]] std::optional<Code> parseForward(std::string_view text, ModelBuilder& builder);

} // namespace netlens::pytorch
