netlens_library(netlens_ui_window QT LINK netlens_ui_activations netlens_ui_compare netlens_ui_panels netlens_ui_tensor)
qt_add_resources(icons ${PROJECT_SOURCE_DIR}/resources/icons/icons.qrc OPTIONS --no-compress)
target_sources(netlens_ui_window PRIVATE ${icons})
target_link_libraries(netlens_ui_window PRIVATE netlens_parts Qt6::Svg)
