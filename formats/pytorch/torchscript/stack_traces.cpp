#include "formats/pytorch/torchscript/stack_traces.h"

#include "core/base/load_budget.h"
#include "core/base/parse_number.h"
#include "core/base/saturate.h"
#include "core/base/words.h"

#include <algorithm>

// A record is (offset in the saved code, ((text, file, first line), start, end), ...), and holds up to the next one.
// The text is the Python function, in which start and end mark the expression, or for traced code the tracer's stack.
namespace netlens::torchscript {
namespace {

/// The limit on the debug pickles, and also on the stack traces made from them. It is below the smallest `LoadBudget`.
constexpr std::uint64_t kMostDebugBytes = std::uint64_t{32} << 20U;
constexpr std::size_t kMostFrames = 32;
constexpr std::size_t kLongestFrameText = 400;

/// `model.py(12): forward`
std::optional<SourceFrame> tracedFrame(std::string_view line) {
    const std::size_t close = line.rfind("): ");
    const std::size_t open = close == std::string_view::npos ? close : line.rfind('(', close);
    if (open == std::string_view::npos) return std::nullopt;
    SourceFrame frame{.file = line.substr(0, open), .function = line.substr(close + 3)};
    frame.line = parseNumber<decltype(frame.line)>(line.substr(open + 1, close - open - 1)).value_or(0);
    if (frame.line == 0) return std::nullopt;
    return frame;
}

/// A stack trace from the tracer's stack, which has the innermost frame first. The tracer itself, its callers, and
/// PyTorch's wrappers around each module's `forward` are left out.
std::string traceOfStack(std::string_view stack) {
    std::vector<SourceFrame> frames;
    while (!stack.empty() && frames.size() < kMostFrames) {
        const std::optional<SourceFrame> frame = tracedFrame(takeUntil(stack, '\n').substr(0, kLongestFrameText));
        if (!frame) continue;
        const bool isTracer = frame->function == "trace" || frame->function == "trace_module";
        if (isTracer && frame->owner() == SourceFrame::Owner::Framework) break;
        if (frame->function == "_slow_forward" || frame->function.ends_with("_call_impl")) continue;
        frames.push_back(*frame);
    }
    std::string trace;
    for (auto frame = frames.rbegin(); frame != frames.rend(); ++frame) appendFrame(trace, *frame);
    return trace;
}

std::string traceOfFunction(std::string_view text, std::string_view file, std::int64_t firstLine, std::size_t start) {
    const std::string_view before = text.substr(0, start);
    std::string_view code = text.substr(before.rfind('\n') + 1);
    const std::size_t definition = text.find("def ");
    std::string_view function = definition == std::string_view::npos ? "" : text.substr(definition + 4);
    std::string trace;
    appendFrame(trace,
                {file.substr(0, kLongestFrameText),
                 static_cast<std::uint32_t>(firstLine) + static_cast<std::uint32_t>(std::ranges::count(before, '\n')),
                 function.substr(0, std::min(function.find_first_of("(\n"), kLongestFrameText)),
                 takeUntil(code, '\n').substr(0, kLongestFrameText)});
    return trace;
}

std::string debugInfoTooLarge() {
    return Text::tr("The debug information is too large to read in full, so some nodes have no source line.");
}

} // namespace

StackTraces::StackTraces(const Library& library, ModelBuilder& builder, const Progress& progress)
    : m_library(library), m_builder(builder),
      m_reading(std::async(std::launch::async, readFiles, library.debugInfos(), std::cref(progress))) {}

StackTraces::DebugFiles StackTraces::readFiles(const std::vector<const Library::DebugInfo*>& infos,
                                               const Progress& progress) {
    // A budget counts only what its own thread spends.
    const LoadBudget budget(0);
    DebugFiles files;
    std::uint64_t room = kMostDebugBytes;
    for (const Library::DebugInfo* info : infos) {
        if (info->pickle.size() > room || LoadBudget::isRunningLow()) continue;
        room -= info->pickle.size();
        DebugFile& file = files[info];
        try {
            const pickle::Value root = file.content.emplace(info->pickle, progress).root();
            const bool hasTable = root[0].text() == "FORMAT_WITH_STRING_TABLE";
            if (hasTable) file.strings = root[1];
            file.records = (hasTable ? root[2] : root).items();
        } catch (const Error&) {
            file.isDamaged = true;
        }
    }
    return files;
}

bool StackTraces::spend(std::uint64_t bytes) {
    m_spent = saturatingAdd(m_spent, bytes);
    if (m_spent <= kMostDebugBytes && !LoadBudget::isRunningLow()) return true;
    m_builder.remark(debugInfoTooLarge());
    return false;
}

const StackTraces::DebugFile* StackTraces::debugFileOf(const Library::DebugInfo& info) {
    if (m_reading.valid()) m_files = m_reading.get();
    const auto found = m_files.find(&info);
    if (found != m_files.end() && !found->second.isDamaged) return &found->second;
    m_builder.remark(found == m_files.end()
                         ? debugInfoTooLarge()
                         : Text::tr("The debug information is damaged, so some nodes have no source line."));
    return nullptr;
}

StackTraces::Frames StackTraces::readFrames(const DebugFile& file, pickle::Value range) {
    constexpr std::size_t kLongestSource = std::size_t{1} << 20U;
    const auto textOf = [&](pickle::Value value) {
        return value.integer() ? file.strings[static_cast<std::size_t>(*value.integer())].text() : value.text();
    };
    const pickle::Value source = range[0];
    std::string text(source[0].text());
    for (const pickle::Value line : source[0].items()) {
        if (text.size() < kLongestSource) text += textOf(line);
    }
    LoadBudget::spendWork(text.size() + source[0].items().size());
    std::string_view lines = text;
    if (tracedFrame(takeUntil(lines, '\n'))) {
        if (const auto known = m_traceOfStack.find(text); known != m_traceOfStack.end()) return {known->second, true};
        if (!spend(text.size())) return {};
        return {m_traceOfStack.emplace(text, traceOfStack(text)).first->second, true};
    }
    const std::string_view name = textOf(source[1]);
    const std::int64_t start = range[1].integer().value_or(-1);
    // A module that was loaded and saved again may refer to its own saved code.
    if (name.empty() || name.starts_with("code/") || start < 0 || start >= std::ssize(text)) return {};
    return {traceOfFunction(text, name, source[2].integer().value_or(0), start)};
}

const StackTraces::Frames* StackTraces::framesAt(const char* position) {
    const Library::DebugInfo* info = m_library.debugInfoAt(position);
    const DebugFile* file = info != nullptr ? debugFileOf(*info) : nullptr;
    if (file == nullptr) return nullptr;
    const auto next = std::ranges::upper_bound(file->records, position - info->code.data(), {},
                                               [](pickle::Value record) { return record[0].integer().value_or(0); });
    if (next == file->records.begin()) return nullptr;
    const pickle::Value& record = *std::prev(next);
    const auto [entry, isNew] = m_framesOfRecord.try_emplace(&record);
    if (isNew) entry->second = readFrames(*file, record[1]);
    return &entry->second;
}

Str StackTraces::stackTraceAt(const CodePosition& position) {
    if (m_spent > kMostDebugBytes) return {};
    std::string trace;
    const CodePosition* call = &position;
    for (std::size_t depth = 0; call != nullptr && depth < kMostFrames; ++depth, call = call->caller) {
        const Frames* frames = framesAt(call->at);
        if (frames == nullptr || frames->trace.empty()) continue;
        trace.insert(0, trace.empty() ? frames->trace : frames->trace + "\n");
        if (frames->isWholeStack) break;
    }
    return !trace.empty() && spend(trace.size()) ? m_builder.intern(trace) : Str();
}

} // namespace netlens::torchscript
