netlens_library(netlens_ui_window QT LINK netlens_ui_activations netlens_ui_compare netlens_ui_panels netlens_ui_tensor)
qt_add_resources(icons ${PROJECT_SOURCE_DIR}/resources/icons/icons.qrc OPTIONS --no-compress)

# The manual and the sample, under their paths in the source tree.
file(GLOB_RECURSE bundled CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/docs/*.md
     ${PROJECT_SOURCE_DIR}/docs/*.png ${PROJECT_SOURCE_DIR}/resources/samples/sample.*)
list(TRANSFORM bundled REPLACE "^.+$" "<file alias=\"\\0\">${PROJECT_SOURCE_DIR}/\\0</file>")
list(JOIN bundled "\n" bundled)
file(CONFIGURE OUTPUT bundle.qrc CONTENT "<RCC><qresource>\n@bundled@\n</qresource></RCC>\n" @ONLY)
qt_add_resources(bundle ${CMAKE_CURRENT_BINARY_DIR}/bundle.qrc OPTIONS --compress-algo zlib)
set_source_files_properties(${bundle} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

target_sources(netlens_ui_window PRIVATE ${icons} ${bundle})
target_link_libraries(netlens_ui_window PRIVATE netlens_parts Qt6::Svg)
