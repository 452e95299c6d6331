# Compiles each translation, and embeds it as :/translations/netlens_CODE.qm.
find_package(Qt6 REQUIRED COMPONENTS LinguistTools)

file(GLOB catalogues CONFIGURE_DEPENDS *.ts)
qt_add_translation(compiled ${catalogues} OPTIONS -silent -nounfinished)
list(TRANSFORM compiled REPLACE "^.*/(.*)$" "<file>\\1</file>")
list(JOIN compiled "" files)
file(CONFIGURE OUTPUT translations.qrc CONTENT "<RCC><qresource prefix=\"/translations\">${files}</qresource></RCC>\n")
qt_add_resources(embedded ${CMAKE_CURRENT_BINARY_DIR}/translations.qrc OPTIONS --no-compress)

add_library(netlens_translations STATIC ${embedded})
target_link_libraries(netlens_translations PRIVATE Qt6::Core)
