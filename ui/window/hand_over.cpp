#include "ui/window/hand_over.h"

#include "ui/common/plain_text.h"

#include <QCryptographicHash>
#include <QRandomGenerator>
#include <QStandardPaths>

#include <fstream>
#include <map>
#include <thread>

// Files and not QLocalSocket, since loading Qt Network would slow every start. A mailbox is a folder with its owner's
// lock in it. A message there holds paths, each with a zero byte after it. Only one process can remove a message,
// so either the receiver takes it or the sender withdraws it, never both.

namespace netlens::ui {
namespace {

namespace fs = std::filesystem;

constexpr const char* kOwnerFile = "owner";
/// Other versions of netlens that are running look for this ending too.
constexpr const char* kMessageEnding = ".letter";

fs::path newNameIn(const fs::path& folder) {
    return folder / std::to_string(QRandomGenerator::system()->generate64());
}

QString qtPath(const fs::path& path) {
    return fromPath(path.string());
}

bool isAbandoned(const fs::path& mailbox) {
    QLockFile owner(qtPath(mailbox / kOwnerFile));
    owner.setStaleLockTime(0);
    return owner.tryLock();
}

bool deliver(const fs::path& mailbox, std::string_view content, std::chrono::milliseconds patience) {
    const fs::path draft = newNameIn(mailbox);
    const fs::path message = fs::path(draft).replace_extension(kMessageEnding);
    if (!(std::ofstream(draft, std::ios::binary) << content << std::flush)) return false;
    std::error_code error;
    fs::rename(draft, message, error);
    if (error) return false;
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (fs::exists(message, error) && std::chrono::steady_clock::now() < deadline)
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    const bool withdrawn = fs::remove(message, error);
    // A closing window also removes its messages, unread. It gives up its lock first, which tells the two cases apart.
    return !withdrawn && fs::exists(mailbox / kOwnerFile, error);
}

std::vector<std::string> pathsIn(const fs::path& message) {
    std::vector<std::string> paths;
    std::ifstream stream(message, std::ios::binary);
    for (std::string path; std::getline(stream, path, '\0');) paths.push_back(path);
    return paths;
}

} // namespace

fs::path mailboxFolder() {
    const QString runtime = QStandardPaths::writableLocation(QStandardPaths::RuntimeLocation);
    if (runtime.isEmpty()) return {};
    // Hashed, since a display's name may be a path. The platform keeps an offscreen window from swallowing files.
    const QByteArray display =
        qgetenv("WAYLAND_DISPLAY") + '\n' + qgetenv("DISPLAY") + '\n' + qgetenv("QT_QPA_PLATFORM");
    const QByteArray name = "netlens-" + QCryptographicHash::hash(display, QCryptographicHash::Sha1).toHex().left(8);
    return fs::path(toPath(runtime)) / name.toStdString();
}

bool handOver(const fs::path& folder, const std::vector<std::string>& paths, std::chrono::milliseconds patience) {
    std::error_code error;
    std::string message;
    for (const std::string& path : paths) {
        message += fs::absolute(path, error).string() + '\0';
        if (error) return false;
    }
    std::multimap<fs::file_time_type, fs::path, std::greater<>> mailboxes;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        const fs::file_time_type used = fs::last_write_time(entry.path() / kOwnerFile, error);
        if (!error) mailboxes.emplace(used, entry.path());
    }
    for (const auto& [used, mailbox] : mailboxes) {
        if (isAbandoned(mailbox)) {
            fs::remove_all(mailbox, error);
        } else if (deliver(mailbox, message, patience)) {
            return true;
        }
    }
    return false;
}

Mailbox::Mailbox(const fs::path& folder, Receiver receiver) : m_receiver(std::move(receiver)) {
    const fs::path path = newNameIn(folder);
    std::error_code error;
    if (folder.empty() || !fs::create_directories(path, error)) return;
    m_path = path;
    QObject::connect(&m_watcher, &QFileSystemWatcher::directoryChanged, [this] { takeMessages(); });
    if (!m_watcher.addPath(qtPath(m_path))) return;
    m_owner.emplace(qtPath(m_path / kOwnerFile));
    if (m_owner->tryLock()) markUsed();
}

Mailbox::~Mailbox() {
    m_owner.reset();
    std::error_code ignored;
    if (!m_path.empty()) fs::remove_all(m_path, ignored);
}

void Mailbox::markUsed() {
    std::error_code ignored;
    if (m_owner) fs::last_write_time(m_path / kOwnerFile, fs::file_time_type::clock::now(), ignored);
}

void Mailbox::takeMessages() {
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(m_path, error)) {
        if (entry.path().extension() != kMessageEnding) continue;
        const std::vector<std::string> paths = pathsIn(entry.path());
        if (fs::remove(entry.path(), error)) m_receiver(paths);
    }
}

} // namespace netlens::ui
