#include "core/layout/graphviz/pool.h"

#include "core/base/error.h"
#include "core/system/helper_program.h"

#include <algorithm>
#include <thread>
#include <utility>

namespace netlens {
namespace {

constexpr unsigned kMostProcesses = 4;
constexpr std::size_t kMostRememberedPieces = 20'000;
constexpr std::chrono::milliseconds kCancelCheck{10};

std::unique_ptr<ChildProcess> startLayoutProgram(const std::string& program) {
    try {
        return std::make_unique<ChildProcess>(program);
    } catch (const std::system_error& error) {
        throw Error(Text::tr("The layout program {0} cannot be started: {1}.", program, error.code().message()));
    }
}

/// Starts `process`, or starts it again, if that is needed.
void sendPiece(std::unique_ptr<ChildProcess>& process, const std::string& program, const Message& piece) {
    if (process != nullptr && sendMessage(process->channel(), piece)) return;
    process = startLayoutProgram(program);
    // If this fails too, reading the answer fails, and the failure is handled there.
    sendMessage(process->channel(), piece);
}

} // namespace

GraphvizPool::GraphvizPool(std::string program)
    : m_program(std::move(program)), m_processes(std::clamp(std::thread::hardware_concurrency(), 1U, kMostProcesses)) {}

GraphvizPool::~GraphvizPool() = default;

GraphvizPool& GraphvizPool::shared() {
    static GraphvizPool pool(helperProgram("netlens-layout").string());
    return pool;
}

void GraphvizPool::warmUp() {
    const std::unique_lock turn(m_turn, std::try_to_lock);
    if (!turn || m_stopped || m_processes.front() != nullptr) return;
    try {
        m_processes.front() = startLayoutProgram(m_program);
    } catch (const Error&) {
        return;
    }
}

void GraphvizPool::stop() {
    m_stopped = true;
    const std::lock_guard turn(m_turn);
    for (auto& process : m_processes) process.reset();
}

std::vector<Message> GraphvizPool::place(const std::vector<Message>& pieces, const Progress& progress) {
    if (pieces.empty()) return {};
    std::unique_lock turn(m_turn, std::defer_lock);
    while (!turn.try_lock_until(std::chrono::system_clock::now() + kCancelCheck)) progress.checkCancelled();
    if (m_answers.size() > kMostRememberedPieces) m_answers.clear();

    std::vector<Answers::iterator> entries;
    std::vector<Answers::iterator> jobs;
    for (const Message& piece : pieces) {
        const auto [entry, added] = m_answers.try_emplace(piece);
        entries.push_back(entry);
        if (added) jobs.push_back(entry);
    }
    try {
        solve(jobs, progress);
    } catch (...) {
        for (auto& process : m_processes) process.reset();
        for (const Answers::iterator job : jobs) m_answers.erase(job);
        throw;
    }
    std::vector<Message> answers;
    answers.reserve(entries.size());
    for (const Answers::iterator entry : entries) answers.push_back(entry->second);
    // A failure is not cached, because the process may have been killed from outside.
    for (const Answers::iterator job : jobs) {
        if (job->second.empty()) m_answers.erase(job);
    }
    return answers;
}

void GraphvizPool::solve(const std::vector<Answers::iterator>& jobs, const Progress& progress) {
    std::vector<std::optional<Answers::iterator>> jobOf(m_processes.size());
    for (std::size_t next = 0, finished = 0; finished < jobs.size();) {
        if (m_stopped) throw Cancelled();
        progress.checkCancelled();
        std::vector<std::size_t> busy;
        std::vector<Channel> channels;
        for (std::size_t index = 0; index < jobOf.size(); ++index) {
            if (!jobOf[index] && next < jobs.size()) {
                sendPiece(m_processes[index], m_program, jobs[next]->first);
                jobOf[index] = jobs[next++];
            }
            if (!jobOf[index]) continue;
            busy.push_back(index);
            channels.push_back(m_processes[index]->channel());
        }
        for (const std::size_t ready : awaitInput(channels, kCancelCheck)) {
            const Answers::iterator job = *std::exchange(jobOf[busy[ready]], std::nullopt);
            auto& [piece, answer] = *job;
            std::optional<Message> xs = receiveMessage(channels[ready]);
            if (xs && std::ssize(*xs) == piece.front()) {
                answer = std::move(*xs);
            } else {
                m_processes[busy[ready]].reset();
            }
            ++finished;
        }
    }
}

} // namespace netlens
