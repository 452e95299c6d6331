#include "ui/common/language.h"

#include "core/base/text.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QTranslator>

#include <memory>
#include <utility>

// Q_INIT_RESOURCE works only outside namespaces.
static void linkTranslations() {
    Q_INIT_RESOURCE(translations);
}

namespace netlens::ui {
namespace {

/// One of our translations. All its strings are in one context, so a term is the same wherever it appears.
class Catalogue : public QTranslator {
public:
    [[nodiscard]] QString translate(const char* /*context*/, const char* source, const char* comment,
                                    int count) const override {
        return QTranslator::translate("netlens", source, comment, count);
    }

    [[nodiscard]] std::string translateText(const char* source) const {
        const QString text = translate(nullptr, source, nullptr, -1);
        return text.isEmpty() ? source : text.toStdString();
    }
};

/// Null for English. Lives until the next `useLanguage`, so threads may translate while the program exits.
Catalogue*& catalogueInUse() {
    static Catalogue* catalogue = nullptr;
    return catalogue;
}

/// Numbers follow the system's locale if that has the language's decimal mark, and else the language's own locale.
void useNumbersOf(const QLocale& language) {
    const QLocale system = QLocale::system();
    QLocale::setDefault(system.decimalPoint() == language.decimalPoint() ? system : language);
}

} // namespace

std::vector<Language> languages() {
    return {
        {QStringLiteral("en"), QStringLiteral("English")},
        {QStringLiteral("de"), QStringLiteral("Deutsch")},
        {QStringLiteral("zh_CN"), QStringLiteral("简体中文")},
    };
}

QString bestLanguage(const QStringList& wanted) {
    const std::vector<Language> all = languages();
    for (const QString& name : wanted) {
        const QLocale theirs(name);
        for (const Language& language : all) {
            const QLocale ours(language.code);
            if (ours.language() == theirs.language() && ours.script() == theirs.script()) return language.code;
        }
    }
    return all.front().code;
}

QString systemLanguage() {
    // Scripts ask for English with LC_ALL=C, which Qt would let LANGUAGE overrule.
    return bestLanguage(qgetenv("LC_ALL") == "C" ? QStringList() : QLocale::system().uiLanguages());
}

void useLanguage(const QString& code) {
    Text::setTranslator({});
    delete std::exchange(catalogueInUse(), nullptr);
    useNumbersOf(QLocale(languages().front().code));
    if (code == languages().front().code) return;
    auto catalogue = std::make_unique<Catalogue>();
    linkTranslations();
    if (!catalogue->load(QStringLiteral(":/translations/netlens_%1.qm").arg(code))) return;
    catalogueInUse() = catalogue.release();
    useNumbersOf(QLocale(code));
    Text::setTranslator([](const char* source) { return catalogueInUse()->translateText(source); });
}

void translateWidgets() {
    Catalogue* ours = catalogueInUse();
    if (ours == nullptr) return;
    QCoreApplication::installTranslator(ours);
    // Qt's own translator is installed last and so asked first, which keeps our terms out of Qt's dialogs.
    auto* qtTranslator = new QTranslator(ours);
    if (qtTranslator->load(QStringLiteral("qtbase_") + ours->language(),
                           QLibraryInfo::path(QLibraryInfo::TranslationsPath)))
        QCoreApplication::installTranslator(qtTranslator);
}

} // namespace netlens::ui
