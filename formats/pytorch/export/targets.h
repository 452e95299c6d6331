#pragma once

#include "core/model/builder.h"

namespace netlens::pytorch {

/// What is known of a node's `target`.
struct Target {
    OperatorId op = kNone;
    /// Whether it only runs its one subgraph once and returns the subgraph's results, as `wrap_with_autocast` does.
    bool isRegion = false;
    /// Names, by position, for the arguments that the file leaves unnamed. The last one serves all further arguments.
    std::vector<Str> argumentNames;
    std::vector<Str> resultNames;
    std::vector<Str> writtenArguments; ///< those that it changes in place
    bool isView = false;

    [[nodiscard]] Str argumentName(std::size_t index) const {
        return argumentNames[std::min(index, argumentNames.size() - 1)];
    }
    [[nodiscard]] Str resultName(std::size_t index) const {
        return index < resultNames.size() && !resultNames[index].empty() ? resultNames[index] : Str("output");
    }
};

/// Looks each distinct target up once.
class Targets {
public:
    explicit Targets(ModelBuilder& builder) : m_builder(builder) {}
    /// The reference lasts as long as this does.
    [[nodiscard]] const Target& find(std::string_view target);

private:
    ModelBuilder& m_builder;
    std::unordered_map<std::string_view, Target> m_known;
};

} // namespace netlens::pytorch
