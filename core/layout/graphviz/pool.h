#pragma once

#include "core/base/progress.h"
#include "core/layout/graphviz/piece.h"

#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace netlens {

class ChildProcess;

/// A few long-lived layout programs, and a cache of their answers. Safe on several threads, which take turns.
class GraphvizPool {
public:
    explicit GraphvizPool(std::string program);
    ~GraphvizPool();

    /// The pool of this process, which runs the `netlens-layout` beside its executable, or else the one in libexec.
    static GraphvizPool& shared();

    /// Starts the first program ahead of need, so that it loads while other work goes on. Failures are left to `place`.
    void warmUp();

    /// Ends the programs for good, before this process exits without destructors. A layout under way is cancelled.
    void stop();

    /// For each encoded piece the x of its columns, or no numbers if Graphviz failed, crashed or ran out of time on it.
    /// Equal pieces are placed once. Throws `Cancelled`, or `Error` if the program cannot be started.
    [[nodiscard]] std::vector<Message> place(const std::vector<Message>& pieces, const Progress& progress);

private:
    using Answers = std::map<Message, Message>;
    void solve(const std::vector<Answers::iterator>& jobs, const Progress& progress);

    std::string m_program;
    std::timed_mutex m_turn;
    std::atomic<bool> m_stopped = false;
    std::vector<std::unique_ptr<ChildProcess>> m_processes; ///< null until needed, and after a failure
    Answers m_answers;
};

} // namespace netlens
