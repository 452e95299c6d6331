#pragma once

#include "core/base/progress.h"
#include "core/model/model.h"

namespace netlens {

/// Nodes of one operator that no delegate took, or that run on the CPU beside an accelerator, and what the file tells
/// about them. No file says why: a difference is something to look at, and need not be the reason.
struct Fallback {
    enum class Finding : std::uint8_t {
        NoSuchOperator, ///< the backend has no operator of this kind
        Differs,        ///< one of its traits differs from that of every delegated node of this kind
        LikeDelegated,  ///< each of its traits is also that of some delegated node of this kind
        NoneDelegated,  ///< no delegated node is of this kind
        Unreadable,     ///< likewise as far as can be seen, but some delegates cannot be opened
    };

    /// A trait whose value no delegated node of this kind has. All texts are printable.
    struct Difference {
        std::string trait;
        std::string value;
        std::vector<std::string> delegated; ///< the first few values, and "…" if there are more

        auto operator<=>(const Difference&) const = default;
    };

    Str op;
    Finding finding = Finding::NoneDelegated;
    std::vector<Difference> differences;
    std::vector<NodeId> nodes;
};

struct BackendShare {
    Str backend;
    std::vector<NodeId> nodes;
};

/// What runs where. In each list, the row with the most nodes comes first.
struct BackendSummary {
    std::vector<BackendShare> backends;
    std::vector<Fallback> fallbacks;

    /// Null if the node did not fall back.
    [[nodiscard]] const Fallback* fallbackOf(NodeId node) const;
};

/// Safe on any thread. Throws `Cancelled`.
[[nodiscard]] BackendSummary summarizeBackends(const Model& model, GraphId graph, Progress& progress);

/// Printable, with a line for each difference.
[[nodiscard]] std::string describeFinding(const Fallback& fallback);

} // namespace netlens
