netlens_library(netlens_ui_base QT LINK netlens_core Qt6::Core)
