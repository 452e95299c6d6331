#include "ui/window/actions.h"

#include "ui/window/icons.h"

#include <QMenu>

namespace netlens::ui {
namespace {

QAction* addItem(QMenu* menu, const ActionSpec& spec) {
    QAction* action = menu->addAction(spec.text);
    action->setObjectName(spec.id);
    action->setShortcuts(spec.keys);
    if (spec.icon == nullptr) return action;
    action->setIcon(tintedIcon(spec.icon));
    action->setIconVisibleInMenu(false);
    action->setToolTip(QStringLiteral("%1 (%2)").arg(commandName(*action).remove(u'…'),
                                                     action->shortcut().toString(QKeySequence::NativeText)));
    return action;
}

} // namespace

QString commandName(const QAction& action) {
    // Chinese puts the mnemonic after the text, as "(&O)".
    const QString text = action.text();
    const qsizetype key = text.indexOf(u"(&");
    if (key < 0 || text.indexOf(u')', key) != key + 3) return action.iconText();
    return QString(text).remove(key, 4);
}

QList<MenuItem> itemsOf(const QAction& menu) {
    QList<MenuItem> items;
    for (QAction* action : menu.menu()->actions()) {
        if (action->menu() != nullptr) {
            for (const MenuItem& inner : itemsOf(*action))
                items.append({inner.action, commandName(menu) + QStringLiteral(" › ") + inner.path});
        } else if (!action->isSeparator() && action->objectName() != u"recent") {
            items.append({action, commandName(menu)});
        }
    }
    return items;
}

QAction* addCommand(QMenu* menu, const ActionSpec& spec, std::function<void()> run) {
    QAction* action = addItem(menu, spec);
    QObject::connect(action, &QAction::triggered, menu, [run = std::move(run)] { run(); });
    return action;
}

QAction* addSwitch(QMenu* menu, const ActionSpec& spec, bool on, std::function<void(bool)> run) {
    QAction* action = addItem(menu, spec);
    action->setCheckable(true);
    action->setChecked(on);
    QObject::connect(action, &QAction::triggered, menu, [run = std::move(run)](bool checked) { run(checked); });
    return action;
}

} // namespace netlens::ui
