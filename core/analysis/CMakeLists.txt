netlens_library(netlens_analysis FOLDERS memory tensor LINK netlens_core)
target_link_libraries(netlens_analysis PRIVATE netlens_operations PkgConfig::Highway)
# Highway includes these files again for each instruction set.
set_source_files_properties(tensor/health_kernel.cpp tensor/vector_kernel.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

netlens_add_subfolders()
