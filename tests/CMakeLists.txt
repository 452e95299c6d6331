find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS LinguistTools Test)

add_subdirectory(bench)

# Test code is not worth optimising: it compiles several times faster without.
add_compile_options(-O0)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)

netlens_library(netlens_test_support FOLDERS support
                LINK netlens_formats netlens_lifting netlens_parts netlens_report netlens_layout GTest::gmock
                     nlohmann_json::nlohmann_json LibArchive::LibArchive)
target_compile_definitions(netlens_test_support PRIVATE NETLENS_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data"
                                                        NETLENS_PROGRAM="$<TARGET_FILE:netlens>")

# One object library a folder, so that each is a unity batch and can be linted alone; few binaries, so that linking
# stays cheap.
function(netlens_test_binary name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" SHARDS "ROOTS;LINK")
  add_executable(${name} ${name}_main.cpp)
  netlens_configure(${name})
  target_link_libraries(${name} PRIVATE netlens_test_support ${arg_LINK})
  list(TRANSFORM arg_ROOTS APPEND /*.cpp)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${arg_ROOTS})
  foreach(source IN LISTS sources)
    string(REGEX MATCH "^[^/]+(/[^/]+)?/" folder ${source})
    string(REGEX REPLACE "/$" "" folder ${folder})
    string(MAKE_C_IDENTIFIER tests_${folder} part)
    if(NOT TARGET ${part})
      add_library(${part} OBJECT)
      netlens_configure(${part})
      target_link_libraries(${part} PRIVATE netlens_test_support rapidcheck rapidcheck_gtest ${arg_LINK})
      target_link_libraries(${name} PRIVATE ${part})
    endif()
    target_sources(${part} PRIVATE ${source})
  endforeach()
  if(NOT arg_SHARDS)
    add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1" COST 2)
    return()
  endif()
  # Shards let ctest run one binary on several cores.
  math(EXPR last "${arg_SHARDS} - 1")
  foreach(shard RANGE ${last})
    add_test(NAME shard_${shard}_${name} COMMAND ${name} --gtest_brief=1)
    set_tests_properties(shard_${shard}_${name} PROPERTIES COST 1 ENVIRONMENT
                         "RC_PARAMS=seed=1;GTEST_TOTAL_SHARDS=${arg_SHARDS};GTEST_SHARD_INDEX=${shard}")
  endforeach()
endfunction()

netlens_test_binary(unit_tests SHARDS 8 ROOTS app core formats
                    LINK netlens_pickle $<TARGET_NAME_IF_EXISTS:netlens_analysis> $<TARGET_NAME_IF_EXISTS:netlens_layout>
                         $<TARGET_NAME_IF_EXISTS:netlens_report> $<TARGET_NAME_IF_EXISTS:netlens_compare> netlens_search)

get_directory_property(ui_folders DIRECTORY ${PROJECT_SOURCE_DIR}/ui SUBDIRECTORIES)
foreach(folder IN LISTS ui_folders)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  list(APPEND ui_libraries ${targets})
endforeach()
netlens_test_binary(ui_tests ROOTS ui LINK ${ui_libraries} Qt6::Test Qt6::Svg)
foreach(scale 1.5 2)
  add_test(NAME ui_at_scale_${scale} COMMAND ui_tests --gtest_brief=1)
  set_tests_properties(ui_at_scale_${scale} PROPERTIES COST 2 WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/ui ENVIRONMENT
                       "QT_SCALE_FACTOR=${scale};QT_QPA_PLATFORM=offscreen:configfile=large_screen.json")
endforeach()
add_test(NAME ui_under_wayland COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/ui/under_wayland.sh $<TARGET_FILE:ui_tests>
                                       --gtest_brief=1)
set_tests_properties(ui_under_wayland PROPERTIES SKIP_RETURN_CODE 77 COST 2)
# Links no Qt Widgets, which shows that a document needs none.
netlens_test_binary(document_tests ROOTS document LINK netlens_ui_document)

add_subdirectory(fuzz)

# The folder that holds QtCore and the other modules.
get_target_property(qt_headers Qt6::Core INTERFACE_INCLUDE_DIRECTORIES)
list(FILTER qt_headers INCLUDE REGEX "/QtCore$")
add_test(NAME layers COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/layers/test_layers.py ${qt_headers}/..)

add_test(NAME translations COMMAND python3 -B ${PROJECT_SOURCE_DIR}/translations/catalogue.py check)
set_tests_properties(translations PROPERTIES ENVIRONMENT LUPDATE=$<TARGET_FILE:Qt6::lupdate>)

# The corpus brings its own checker, which compares `netlens info --json --stats` with the facts beside each file.
add_test(NAME corpus COMMAND sh -c [[
  test -d "$NETLENS_CORPUS" || exit 77
  exec python3 -B "$NETLENS_CORPUS/../tools/check_corpus.py" "$0" "$NETLENS_CORPUS/made" "$NETLENS_CORPUS/public" \
    "$NETLENS_CORPUS/more"
]] $<TARGET_FILE:netlens>)
set_tests_properties(corpus PROPERTIES SKIP_RETURN_CODE 77)

add_test(NAME faults COMMAND sh -c [[
  test -d "$NETLENS_CORPUS/faults" || exit 77
  exec python3 -B "$NETLENS_CORPUS/../tools/check_faults.py" "$0" "$NETLENS_CORPUS/faults"
]] $<TARGET_FILE:netlens>)
set_tests_properties(faults PROPERTIES SKIP_RETURN_CODE 77)

add_test(NAME recipes COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/recipes/test_recipes.py $<TARGET_FILE:netlens>)
set_tests_properties(recipes PROPERTIES SKIP_RETURN_CODE 77)

add_test(NAME drawing COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/bench/drawing.py $<TARGET_FILE:netlens>)
set_tests_properties(drawing PROPERTIES SKIP_RETURN_CODE 77)

if(NOT APPLE)
  add_test(NAME install COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/packaging/test_install.py ${CMAKE_COMMAND}
                                ${PROJECT_BINARY_DIR})
  set_tests_properties(install PROPERTIES TIMEOUT 300)
endif()

if(NETLENS_CONDA_ENVIRONMENT AND NOT APPLE)
  add_test(NAME archive COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/packaging/test_archive.py ${PROJECT_BINARY_DIR}
                                ${NETLENS_CONDA_ENVIRONMENT})
  set_tests_properties(archive PROPERTIES COST 2)
endif()
