netlens_library(netlens_layout FOLDERS . hierarchy geometry graphviz LINK netlens_core)

# Graphviz runs in a small program of its own. Linking dot in keeps Graphviz from loading its other plugins.
find_library(GRAPHVIZ_DOT_PLUGIN gvplugin_dot_layout HINTS ${Graphviz_libgvc_LIBDIR} PATH_SUFFIXES graphviz REQUIRED)
add_executable(netlens-layout worker/main.cpp worker/dot.cpp graphviz/piece.cpp)
netlens_configure(netlens-layout)
target_link_libraries(netlens-layout PRIVATE netlens_system PkgConfig::Graphviz ${GRAPHVIZ_DOT_PLUGIN})
set_target_properties(netlens-layout PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
add_dependencies(netlens_layout netlens-layout)
