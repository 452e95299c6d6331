#pragma once

#include <QString>

#include <functional>

class QWidget;

namespace netlens::ui {

class Document;

/// Asks for a file, and saves the selected node or group there as a model of its own, off the GUI thread. Without a
/// selection it saves the neighbourhood, if one is shown. `report` gets errors and warnings while `parent` lives.
void saveSelectionAs(const Document& document, QWidget* parent, const std::function<void(const QString&)>& report);

} // namespace netlens::ui
