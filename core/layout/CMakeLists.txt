netlens_library(netlens_layout FOLDERS . hierarchy geometry graphviz LINK netlens_core)

# Graphviz runs in a small program of its own. Linking dot in keeps Graphviz from loading its other plugins.
find_library(GRAPHVIZ_DOT_PLUGIN gvplugin_dot_layout HINTS ${Graphviz_libgvc_LIBDIR} PATH_SUFFIXES graphviz REQUIRED)
add_executable(netlens-layout worker/main.cpp worker/dot.cpp graphviz/piece.cpp)
netlens_configure(netlens-layout)
target_link_libraries(netlens-layout PRIVATE netlens_system PkgConfig::Graphviz ${GRAPHVIZ_DOT_PLUGIN})
set_target_properties(netlens-layout PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
add_dependencies(netlens_layout netlens-layout)

# The way from the installed netlens to it is relative, so that an installation can be moved.
file(RELATIVE_PATH libexec ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/netlens)
set_source_files_properties(graphviz/pool.cpp PROPERTIES COMPILE_DEFINITIONS
  "NETLENS_LIBEXEC_FROM_BIN=\"${libexec}\";NETLENS_LAYOUT_PROGRAM=\"$<TARGET_FILE_NAME:netlens-layout>\"")
