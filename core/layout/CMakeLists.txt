netlens_library(netlens_layout FOLDERS . hierarchy geometry graphviz LINK netlens_core)

# Graphviz runs in a small program of its own.
add_executable(netlens-layout worker/main.cpp worker/dot.cpp graphviz/piece.cpp)
netlens_configure(netlens-layout)
target_link_libraries(netlens-layout PRIVATE netlens_system PkgConfig::Graphviz)
add_dependencies(netlens_layout netlens-layout)
