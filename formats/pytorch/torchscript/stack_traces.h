#pragma once

#include "core/model/builder.h"
#include "core/model/stack_trace.h"
#include "formats/pytorch/pickle/pickle.h"
#include "formats/pytorch/torchscript/syntax/library.h"
#include "formats/pytorch/torchscript/trace/draft.h"

#include <future>

namespace netlens::torchscript {

/// Finds the Python lines that saved code was made from, in the `.debug_pkl` beside each of its files. They are
/// optional: one that is damaged, or that would take too much, costs only its stack traces.
class StackTraces {
public:
    /// Starts to read the pickles on another thread, so make it before the code is parsed.
    StackTraces(const Library& library, ModelBuilder& builder, const Progress& progress);

    /// For `kStackTrace`; empty if the file does not say.
    [[nodiscard]] Str stackTraceAt(const CodePosition& position);

private:
    struct DebugFile {
        std::optional<pickle::Pickle> content;
        pickle::Value strings; ///< since PyTorch 1.12, what the records refer to by number
        std::span<const pickle::Value> records;
        bool isDamaged = false;
    };
    using DebugFiles = std::unordered_map<const Library::DebugInfo*, DebugFile>;

    /// The frames of one record.
    struct Frames {
        std::string trace;
        bool isWholeStack = false; ///< traced code records the whole stack, and scripted code one line
    };

    /// Parses the pickles, but leaves out those that would take their total size past a limit.
    [[nodiscard]] static DebugFiles readFiles(const std::vector<const Library::DebugInfo*>& infos,
                                              const Progress& progress);
    /// Null, with a warning, if it was left out or is damaged.
    [[nodiscard]] const DebugFile* debugFileOf(const Library::DebugInfo& info);
    /// Null if there is no record.
    [[nodiscard]] const Frames* framesAt(const char* position);
    [[nodiscard]] Frames readFrames(const DebugFile& file, pickle::Value range);
    /// Counts the bytes of stack traces. False, with a warning, once they pass their limit.
    [[nodiscard]] bool spend(std::uint64_t bytes);

    const Library& m_library;
    ModelBuilder& m_builder;
    std::future<DebugFiles> m_reading;
    DebugFiles m_files;
    std::unordered_map<std::string, std::string> m_traceOfStack; ///< the layers of one kind have the same stack
    std::unordered_map<const pickle::Value*, Frames> m_framesOfRecord;
    std::uint64_t m_spent = 0;
};

} // namespace netlens::torchscript
