# The list of formats is a library of its own, so that tests and fuzzers load files exactly as the program does.
add_library(netlens_formats STATIC formats.cpp)
netlens_configure(netlens_formats)
get_property(plugins GLOBAL PROPERTY NETLENS_PLUGINS)
target_link_libraries(netlens_formats PUBLIC netlens_core ${plugins})
