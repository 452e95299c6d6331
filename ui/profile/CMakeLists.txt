netlens_library(netlens_ui_profile LINK netlens_runs Qt6::Core)
