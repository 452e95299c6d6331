cmake_minimum_required(VERSION 3.25)
project(netlens VERSION 0.2.0 DESCRIPTION "A viewer for neural-network model files" LANGUAGES CXX)

option(NETLENS_TESTS "Build the tests" ON)
option(NETLENS_FUZZER "Build the fuzzer, with the tests; needs Clang" OFF)
option(NETLENS_WERROR "Treat warnings as errors" OFF)
set(NETLENS_CONDA_ENVIRONMENT "" CACHE PATH "The environment that ./dev made, if the libraries are from there")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# For a search path that changes on installing, CMake leaves an empty entry, which stands for the working folder: a
# library beside a model could then be loaded.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

if(NETLENS_CONDA_ENVIRONMENT)
  # The assertions in a library's headers name their files, and the archive must not tell where it was built.
  add_compile_options(-fmacro-prefix-map=${NETLENS_CONDA_ENVIRONMENT}/=)
endif()

if(WIN32)
  enable_language(RC)
endif()

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)
include(cmake/Plugins.cmake)

add_subdirectory(core)
add_subdirectory(formats)
add_subdirectory(translations)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(packaging)

if(NETLENS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
