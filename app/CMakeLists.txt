# The list of formats is a library of its own, so that tests and fuzzers load files exactly as the program does.
add_library(netlens_formats STATIC formats.cpp)
netlens_configure(netlens_formats)
get_property(plugins GLOBAL PROPERTY NETLENS_PLUGINS)
target_link_libraries(netlens_formats PUBLIC netlens_core ${plugins})

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/formats\\.cpp$")
add_executable(netlens ${sources})
netlens_configure(netlens)
target_compile_definitions(netlens PRIVATE NETLENS_VERSION="${PROJECT_VERSION}")
target_link_libraries(netlens PRIVATE netlens_formats netlens_compare netlens_report Qt6::Core)
target_link_libraries(netlens PRIVATE netlens_ui_window)
