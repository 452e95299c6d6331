#include "core/system/child_process.h"

#include "core/system/windows/call.h"

#include <array>
#include <memory>

namespace netlens {
namespace {

using OwnedHandle = std::unique_ptr<void, decltype([](HANDLE handle) { ::CloseHandle(handle); })>;

struct Pipe {
    OwnedHandle reading;
    OwnedHandle writing;
};

Pipe makePipe() {
    HANDLE reading = nullptr;
    HANDLE writing = nullptr;
    check(::CreatePipe(&reading, &writing, nullptr, 0));
    return {OwnedHandle(reading), OwnedHandle(writing)};
}

HANDLE inheritable(const OwnedHandle& handle) {
    check(::SetHandleInformation(handle.get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT));
    return handle.get();
}

/// Limits a new process to these handles, of all that could be inherited. They must outlive this.
class InheritedHandles {
public:
    explicit InheritedHandles(std::span<HANDLE> handles) {
        SIZE_T size = 0;
        ::InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
        m_storage = std::make_unique<std::byte[]>(size);
        check(::InitializeProcThreadAttributeList(list(), 1, 0, &size));
        check(::UpdateProcThreadAttribute(list(), 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, handles.data(),
                                          handles.size_bytes(), nullptr, nullptr));
    }
    ~InheritedHandles() { ::DeleteProcThreadAttributeList(list()); }

    [[nodiscard]] LPPROC_THREAD_ATTRIBUTE_LIST list() const {
        return reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(m_storage.get());
    }

private:
    std::unique_ptr<std::byte[]> m_storage;
};

} // namespace

Channel Channel::toParent() {
    return {toNumber(::GetStdHandle(STD_INPUT_HANDLE)), toNumber(::GetStdHandle(STD_OUTPUT_HANDLE))};
}

std::size_t Channel::sendSome(std::span<const std::byte> bytes) const {
    DWORD count = 0;
    return ::WriteFile(toHandle(out), bytes.data(), transferSize(bytes.size()), &count, nullptr) ? count : 0;
}

std::size_t Channel::receiveSome(std::span<std::byte> bytes) const {
    DWORD count = 0;
    return ::ReadFile(toHandle(in), bytes.data(), transferSize(bytes.size()), &count, nullptr) ? count : 0;
}

/// Anonymous pipes cannot be waited on, so this polls them.
std::vector<std::size_t> awaitInput(std::span<const Channel> channels, std::chrono::milliseconds timeout) {
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    for (std::vector<std::size_t> ready;; ::SwitchToThread()) {
        for (std::size_t index = 0; index < channels.size(); ++index) {
            DWORD waiting = 0;
            if (!::PeekNamedPipe(toHandle(channels[index].in), nullptr, 0, nullptr, &waiting, nullptr) || waiting > 0)
                ready.push_back(index);
        }
        if (!ready.empty() || std::chrono::steady_clock::now() >= deadline) return ready;
    }
}

ChildProcess::ChildProcess(const std::filesystem::path& program) {
    Pipe down = makePipe();
    Pipe up = makePipe();
    std::array ends{inheritable(down.reading), inheritable(up.writing)};
    const InheritedHandles inherited(ends);
    STARTUPINFOEXW start{
        {.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdInput = ends[0], .hStdOutput = ends[1]},
        inherited.list()};
    PROCESS_INFORMATION child{};
    check(::CreateProcessW(program.c_str(), nullptr, nullptr, nullptr, TRUE,
                           DETACHED_PROCESS | EXTENDED_STARTUPINFO_PRESENT, nullptr, nullptr, &start.StartupInfo,
                           &child));
    ::CloseHandle(child.hThread);
    m_process = toNumber(child.hProcess);
    m_channel = {toNumber(up.reading.release()), toNumber(down.writing.release())};
}

ChildProcess::~ChildProcess() {
    ::TerminateProcess(toHandle(m_process), 1);
    ::WaitForSingleObject(toHandle(m_process), INFINITE);
    for (const std::intptr_t handle : {m_process, m_channel.in, m_channel.out}) ::CloseHandle(toHandle(handle));
}

} // namespace netlens
