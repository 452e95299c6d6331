#include "app/qt_messages.h"

#include "app/command.h"

#include <QString>

#include <cstdlib>

namespace netlens {

void silenceQt(std::string explanation) {
    static std::string ifFatal;
    ifFatal = std::move(explanation);
    qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& message) {
        if (type != QtFatalMsg) return;
        printDiagnostic({}, ifFatal.empty() ? message.simplified().toStdString() : ifFatal);
        std::_Exit(1);
    });
}

} // namespace netlens
