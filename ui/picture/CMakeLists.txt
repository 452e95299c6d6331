netlens_library(netlens_ui_picture LINK netlens_layout Qt6::Gui)
target_link_libraries(netlens_ui_picture PRIVATE netlens_cost netlens_lifting netlens_report ZLIB::ZLIB)
