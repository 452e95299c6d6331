#pragma once

#include "core/model/model.h"

namespace netlens {

/// The property of a node that holds the Python calls that made it, as a traceback prints them: the outermost first.
constexpr Label kStackTrace = Label::of("Stack trace");

/// One call of a stack trace. Its texts are the file's, and last as long as the trace.
struct SourceFrame {
    /// Whose code it is, from the most useful to show to the least.
    enum class Owner : std::uint8_t {
        User,
        Package,   ///< an installed one, such as a library of models
        Framework, ///< the layers, the tracer and generated code
    };

    std::string_view file;
    std::uint32_t line = 0;
    std::string_view function; ///< these two may be empty
    std::string_view code;

    [[nodiscard]] Owner owner() const;
    /// "path/model.py:12"
    [[nodiscard]] std::string location() const { return fmt::format("{}:{}", file, line); }
};

void appendFrame(std::string& trace, const SourceFrame& frame);

/// Empty if the node has none.
[[nodiscard]] Str stackTraceOf(const Node& node);
/// The innermost first. Lines that are no frames are skipped.
[[nodiscard]] std::vector<SourceFrame> framesOf(std::string_view trace);

} // namespace netlens
