#include "ui/window/language_menu.h"

#include "ui/base/qt_strings.h"
#include "ui/common/language.h"
#include "ui/window/actions.h"
#include "ui/window/document_tab.h"
#include "ui/window/main_window.h"

#include <QActionGroup>
#include <QCoreApplication>
#include <QMenu>
#include <QMessageBox>
#include <QProcess>
#include <QPushButton>

namespace netlens::ui {
namespace {

class LanguageMenu {
    Q_DECLARE_TR_FUNCTIONS(LanguageMenu)

public:
    static void add(QMenu* parent, MainWindow& window, Preferences& preferences) {
        QMenu* menu = parent->addMenu(tr("Lan&guage"));
        menu->setObjectName("languages");
        auto* group = new QActionGroup(menu);
        const auto offer = [&](const Language& language) {
            const auto choose = [&window, &preferences, code = language.code](bool) {
                if (preferences.language == code) return;
                preferences.language = code;
                offerRestart(window);
            };
            group->addAction(
                addSwitch(menu, {"language", language.name}, preferences.language == language.code, choose));
        };
        offer({{}, tr("As the &System")});
        for (const Language& language : languages()) offer(language);
    }

private:
    static void offerRestart(MainWindow& window) {
        auto* box = new QMessageBox(QMessageBox::Question, QStringLiteral("netlens"),
                                    tr("The language changes when netlens restarts. Restart now, with the same files?"),
                                    QMessageBox::NoButton, &window);
        box->setAttribute(Qt::WA_DeleteOnClose);
        QPushButton* now = box->addButton(tr("&Restart"), QMessageBox::AcceptRole);
        box->addButton(tr("&Later"), QMessageBox::RejectRole);
        box->setDefaultButton(now);
        QObject::connect(now, &QPushButton::clicked, &window, [&window] { restart(window); });
        box->open();
    }

    static void restart(MainWindow& window) {
        QStringList arguments{QStringLiteral("--")};
        for (const DocumentTab* tab : window.documents()) {
            arguments.append(fromPath(tab->path()));
            for (const std::string& pick : tab->file().picks)
                arguments.prepend(QStringLiteral("--pick=") + fromPath(pick));
        }
        // Closing writes the preferences, which the new process reads.
        window.close();
        if (!QProcess::startDetached(QCoreApplication::applicationFilePath(), arguments)) return window.show();
        QCoreApplication::quit();
    }
};

} // namespace

void addLanguageMenu(QMenu* parent, MainWindow& window, Preferences& preferences) {
    LanguageMenu::add(parent, window, preferences);
}

} // namespace netlens::ui
