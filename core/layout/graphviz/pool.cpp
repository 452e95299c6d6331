#include "core/layout/graphviz/pool.h"

#include "core/layout/graphviz/process.h"

#include <poll.h>

#include <algorithm>
#include <filesystem>
#include <thread>

namespace netlens {
namespace {

constexpr unsigned kMostProcesses = 4;
constexpr std::size_t kMostRememberedPieces = 20'000;
constexpr std::chrono::milliseconds kCancelCheck{10};

} // namespace

GraphvizPool::GraphvizPool(std::string program)
    : m_program(std::move(program)), m_processes(std::clamp(std::thread::hardware_concurrency(), 1U, kMostProcesses)) {}

GraphvizPool::~GraphvizPool() = default;

GraphvizPool& GraphvizPool::shared() {
    static GraphvizPool pool([] {
        const std::filesystem::path folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
        const std::filesystem::path beside = folder / "netlens-layout";
        return std::filesystem::exists(beside) ? beside : folder / NETLENS_LIBEXEC_FROM_BIN / beside.filename();
    }());
    return pool;
}

void GraphvizPool::warmUp() {
    const std::unique_lock turn(m_turn, std::try_to_lock);
    if (!turn || m_stopped || m_processes.front() != nullptr) return;
    try {
        m_processes.front() = std::make_unique<LayoutProcess>(m_program);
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
    // A failure may have been a process killed from outside, so it is not held against the piece.
    for (const Answers::iterator job : jobs) {
        if (job->second.empty()) m_answers.erase(job);
    }
    return answers;
}

void GraphvizPool::solve(const std::vector<Answers::iterator>& jobs, const Progress& progress) {
    std::vector<pollfd> busy(m_processes.size(), {-1, POLLIN, 0});
    std::vector<std::size_t> jobOf(m_processes.size());
    for (std::size_t next = 0, finished = 0; finished < jobs.size();) {
        if (m_stopped) throw Cancelled();
        progress.checkCancelled();
        for (std::size_t index = 0; index < busy.size() && next < jobs.size(); ++index) {
            if (busy[index].fd >= 0) continue;
            std::unique_ptr<LayoutProcess>& process = m_processes[index];
            if (process == nullptr || !sendMessage(process->socket(), jobs[next]->first)) {
                process = std::make_unique<LayoutProcess>(m_program);
                // If this fails too, the poll below finds the socket closed.
                sendMessage(process->socket(), jobs[next]->first);
            }
            busy[index].fd = process->socket();
            jobOf[index] = next++;
        }
        if (::poll(busy.data(), busy.size(), kCancelCheck.count()) <= 0) continue;
        for (std::size_t index = 0; index < busy.size(); ++index) {
            if (busy[index].fd < 0 || busy[index].revents == 0) continue;
            auto& [piece, answer] = *jobs[jobOf[index]];
            std::optional<Message> middles = receiveMessage(busy[index].fd);
            if (middles && std::ssize(*middles) == piece.front()) {
                answer = std::move(*middles);
            } else {
                m_processes[index].reset();
            }
            busy[index].fd = -1;
            ++finished;
        }
    }
}

} // namespace netlens
