#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>

#include <gtest/gtest.h>

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) qputenv("QT_QPA_PLATFORM", "offscreen");

    // Numbers are written as the locale says.
    qputenv("LC_ALL", "C.UTF-8");

    // Tests neither read nor change the user's own settings.
    const QTemporaryDir settings;
    for (const QSettings::Format format : {QSettings::NativeFormat, QSettings::IniFormat})
        QSettings::setPath(format, QSettings::UserScope, settings.path());

    const QApplication application(argc, argv);
    QApplication::setOrganizationName(QStringLiteral("netlens"));
    QApplication::setApplicationName(QStringLiteral("netlens"));
    return RUN_ALL_TESTS();
}
