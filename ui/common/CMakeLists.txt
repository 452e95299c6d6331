netlens_library(netlens_ui_common QT LINK netlens_core Qt6::Widgets)
