#pragma once

#include <QFileSystemWatcher>
#include <QLockFile>

#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace netlens::ui {

/// Where this user's windows on this display have their mailboxes: below the private runtime folder, or empty if there
/// is none. Needs no application object.
[[nodiscard]] std::filesystem::path mailboxFolder();

/// Offers files to the mailboxes in `folder`, the one used last first, waiting `patience` for each. False if none took
/// them; the offer is then withdrawn. Removes mailboxes whose process has gone. Needs no application object.
[[nodiscard]] bool handOver(const std::filesystem::path& folder, const std::vector<std::string>& paths,
                            std::chrono::milliseconds patience = std::chrono::seconds(2));

/// A folder through which later starts of netlens pass their files. If it cannot be made, nothing arrives.
class Mailbox {
public:
    /// Is called from the event loop, with absolute paths.
    using Receiver = std::function<void(const std::vector<std::string>&)>;

    Mailbox(const std::filesystem::path& folder, Receiver receiver);
    ~Mailbox();

    /// Puts this before the folder's other mailboxes.
    void markUsed();

private:
    void takeMessages();

    std::filesystem::path m_path;
    Receiver m_receiver;
    std::optional<QLockFile> m_owner;
    QFileSystemWatcher m_watcher;
};

} // namespace netlens::ui
