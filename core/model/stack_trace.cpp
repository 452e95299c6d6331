#include "core/model/stack_trace.h"

#include "core/base/words.h"

#include <algorithm>
#include <charconv>

namespace netlens {
namespace {

/// These do not start with "site-packages", because model files often store paths without that folder.
constexpr std::string_view kFrameworkPaths =
    "*/torch/nn/* */torch/_* */torch/ao/* */torch/amp/* */torch/autograd/* */torch/export/* */torch/fx/* */torch/jit/* "
    "*/torch/onnx/* */torch/utils/* */torch/functional.py */torch/overrides.py */executorch/exir/* /<*";
constexpr std::string_view kPackagePaths = "*/site-packages/* */dist-packages/*";

std::string_view withoutOuterBlanks(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t\r") + 1);
}

/// `File "model.py", line 12, in forward`
std::optional<SourceFrame> frameOfHeading(std::string_view line) {
    constexpr std::string_view kStart = "File \"";
    constexpr std::string_view kLine = "\", line ";
    constexpr std::string_view kFunction = ", in ";
    const std::size_t end = line.starts_with(kStart) ? line.find(kLine, kStart.size()) : std::string_view::npos;
    if (end == std::string_view::npos) return std::nullopt;
    SourceFrame frame{line.substr(kStart.size(), end - kStart.size())};
    line.remove_prefix(end + kLine.size());
    const auto [rest, error] = std::from_chars(line.data(), line.data() + line.size(), frame.line);
    if (error != std::errc()) return std::nullopt;
    line.remove_prefix(rest - line.data());
    if (line.starts_with(kFunction)) frame.function = line.substr(kFunction.size());
    return frame;
}

} // namespace

SourceFrame::Owner SourceFrame::owner() const {
    std::string path = fmt::format("/{}", file);
    std::ranges::replace(path, '\\', '/');
    if (matchesAnyWord(kFrameworkPaths, path)) return Owner::Framework;
    return matchesAnyWord(kPackagePaths, path) ? Owner::Package : Owner::User;
}

void appendFrame(std::string& trace, const SourceFrame& frame) {
    if (!trace.empty()) trace += '\n';
    trace += fmt::format("File \"{}\", line {}", frame.file, frame.line);
    if (!frame.function.empty()) trace.append(", in ").append(frame.function);
    if (const std::string_view code = withoutOuterBlanks(frame.code); !code.empty())
        trace.append("\n    ").append(code);
}

Str stackTraceOf(const Node& node) {
    const Str* trace = attributeAs<Str>(node.properties, kStackTrace.key);
    return trace != nullptr ? *trace : Str();
}

std::vector<SourceFrame> framesOf(std::string_view trace) {
    std::vector<SourceFrame> frames;
    while (!trace.empty()) {
        const std::string_view line = withoutOuterBlanks(takeUntil(trace, '\n'));
        if (const std::optional<SourceFrame> frame = frameOfHeading(line)) {
            frames.push_back(*frame);
        } else if (!frames.empty() && frames.back().code.empty()) {
            frames.back().code = line;
        }
    }
    std::ranges::reverse(frames);
    return frames;
}

} // namespace netlens
