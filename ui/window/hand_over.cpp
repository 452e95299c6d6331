#include "ui/window/hand_over.h"

#include "ui/common/plain_text.h"

#include <QCryptographicHash>
#include <QRandomGenerator>
#include <QSocketNotifier>
#include <QStandardPaths>

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <map>

// Plain sockets, since loading Qt Network would slow every start. The sender writes each path with a zero byte after it
// and shuts its side; the receiver answers with one byte, and takes the files only if that byte could be sent.

namespace netlens::ui {
namespace {

namespace fs = std::filesystem;

/// Owns a socket, which layout processes do not inherit.
class LocalSocket {
public:
    explicit LocalSocket(int descriptor = ::socket(AF_UNIX, SOCK_STREAM, 0)) : m_descriptor(descriptor) {
        ::fcntl(m_descriptor, F_SETFD, FD_CLOEXEC);
    }
    ~LocalSocket() { ::close(m_descriptor); }
    LocalSocket(const LocalSocket&) = delete;
    LocalSocket& operator=(const LocalSocket&) = delete;

    [[nodiscard]] int descriptor() const { return m_descriptor; }

    /// `call` is `bind` or `connect`.
    [[nodiscard]] bool attach(decltype(&::connect) call, const fs::path& path) const {
        sockaddr_un address{.sun_family = AF_UNIX};
        errno = ENAMETOOLONG;
        return path.native().copy(address.sun_path, sizeof address.sun_path) < sizeof address.sun_path &&
               call(m_descriptor, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
    }

    [[nodiscard]] bool send(std::string_view bytes) const {
        return ::send(m_descriptor, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
    }

private:
    int m_descriptor;
};

/// A socket that the event loop watches. The socket is the first base so that it is closed last.
class WatchedSocket : public LocalSocket, public QSocketNotifier {
public:
    WatchedSocket(int socket, QObject* parent) : LocalSocket(socket), QSocketNotifier(socket, Read, parent) {
        ::fcntl(socket, F_SETFL, O_NONBLOCK);
    }
};

std::vector<std::string> pathsIn(const QByteArray& message) {
    std::vector<std::string> paths;
    for (const QByteArray& path : message.split('\0')) paths.push_back(path.toStdString());
    paths.pop_back();
    return paths;
}

bool deliver(const fs::path& mailbox, std::string_view message, std::chrono::milliseconds patience) {
    const LocalSocket socket;
    const timeval limit{patience.count() / 1000, static_cast<suseconds_t>(patience.count() % 1000 * 1000)};
    for (const int option : {SO_SNDTIMEO, SO_RCVTIMEO})
        ::setsockopt(socket.descriptor(), SOL_SOCKET, option, &limit, sizeof limit);
    if (!socket.attach(::connect, mailbox)) {
        if (errno == ECONNREFUSED) ::unlink(mailbox.c_str());
        return false;
    }
    char answer = 0;
    return socket.send(message) && ::shutdown(socket.descriptor(), SHUT_WR) == 0 &&
           ::recv(socket.descriptor(), &answer, 1, 0) == 1;
}

} // namespace

fs::path mailboxFolder() {
    const QString runtime = QStandardPaths::writableLocation(QStandardPaths::RuntimeLocation);
    if (runtime.isEmpty()) return {};
    // Hashed, since a display's name may be a long path and a socket's may not. The platform keeps an offscreen
    // window from swallowing files.
    const QByteArray display =
        qgetenv("WAYLAND_DISPLAY") + '\n' + qgetenv("DISPLAY") + '\n' + qgetenv("QT_QPA_PLATFORM");
    const QByteArray name = "netlens-" + QCryptographicHash::hash(display, QCryptographicHash::Sha1).toHex().left(8);
    return fs::path(toPath(runtime)) / name.toStdString();
}

bool handOver(const fs::path& folder, const std::vector<std::string>& paths, std::chrono::milliseconds patience) {
    std::error_code error;
    std::string message;
    for (const std::string& path : paths) {
        message += fs::absolute(path, error).native() + '\0';
        if (error) return false;
    }
    std::multimap<fs::file_time_type, fs::path, std::greater<>> mailboxes;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error))
        mailboxes.emplace(entry.last_write_time(error), entry.path());
    for (const auto& [used, mailbox] : mailboxes) {
        if (deliver(mailbox, message, patience)) return true;
    }
    return false;
}

Mailbox::Mailbox(const fs::path& folder, Receiver receiver) : m_receiver(std::move(receiver)) {
    std::error_code error;
    fs::create_directory(folder, error);
    const int descriptor = error ? -1 : ::socket(AF_UNIX, SOCK_STREAM, 0);
    if (descriptor < 0) return;
    auto listener = std::make_unique<WatchedSocket>(descriptor, this);
    const fs::path path = folder / std::to_string(QRandomGenerator::system()->generate());
    if (!listener->attach(::bind, path)) return;
    m_path = path;
    if (::listen(descriptor, SOMAXCONN) != 0) return;
    connect(listener.release(), &QSocketNotifier::activated, this, [this, descriptor] { acceptSender(descriptor); });
    markUsed();
}

Mailbox::~Mailbox() {
    ::unlink(m_path.c_str());
}

void Mailbox::markUsed() {
    std::error_code ignored;
    fs::last_write_time(m_path, fs::file_time_type::clock::now(), ignored);
}

void Mailbox::acceptSender(int listener) {
    const int descriptor = ::accept(listener, nullptr, nullptr);
    if (descriptor < 0) return;
    auto* sender = new WatchedSocket(descriptor, this);
    connect(sender, &QSocketNotifier::activated, this, [this, sender, message = QByteArray()]() mutable {
        std::array<char, 4096> block{};
        ssize_t count = 0;
        while ((count = ::recv(sender->descriptor(), block.data(), block.size(), 0)) > 0)
            message.append(block.data(), count);
        if (count < 0 && (errno == EAGAIN || errno == EINTR)) return;
        sender->setEnabled(false);
        sender->deleteLater();
        if (count == 0 && sender->send("y")) m_receiver(pathsIn(message));
    });
}

} // namespace netlens::ui
