# Gives one of our targets the project's include root, warnings and Qt strictness.
function(netlens_configure target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  # Designated initialisers leave fields out on purpose. GCC 12 reports -Wrestrict inside std::string, and later
  # versions take every reference that a temporary handle returns for a dangling one.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                         -Wno-unknown-warning-option -Wno-restrict -Wno-dangling-reference
                         $<$<BOOL:${NETLENS_WERROR}>:-Werror>)
  target_compile_definitions(${target} PRIVATE QT_NO_CAST_FROM_ASCII QT_NO_CAST_TO_ASCII QT_NO_KEYWORDS)
endfunction()

# netlens_library(NAME [QT] [FOLDERS dir...] [LINK target...])
# A static library of the sources directly in FOLDERS (default: the current one). Its .proto and .fbs files are
# compiled too, and included as "x.pb.h" and "x_generated.h".
function(netlens_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "QT" "" "FOLDERS;LINK")
  if(NOT arg_FOLDERS)
    set(arg_FOLDERS .)
  endif()
  foreach(extension cpp h proto fbs)
    list(TRANSFORM arg_FOLDERS APPEND /*.${extension} OUTPUT_VARIABLE patterns)
    file(GLOB found_${extension} CONFIGURE_DEPENDS ${patterns})
    list(TRANSFORM found_${extension} REPLACE "/\\./" "/")
  endforeach()
  add_library(${name} STATIC ${found_cpp} ${found_h})
  netlens_configure(${name})
  target_link_libraries(${name} PUBLIC ${arg_LINK})
  set_target_properties(${name} PROPERTIES AUTOMOC ${arg_QT})
  # Otherwise moc does not run again when a header has been added.
  file(REMOVE ${CMAKE_CURRENT_BINARY_DIR}/${name}_autogen/timestamp)
  if(found_proto OR found_fbs)
    netlens_add_schemas(${name} "${found_proto}" "${found_fbs}")
  endif()
endfunction()

# Generates readers for a target's schemas. The `generated` target makes them all, for tools that only parse.
function(netlens_add_schemas target protos flatbuffers)
  set(out ${CMAKE_CURRENT_BINARY_DIR}/generated)
  file(MAKE_DIRECTORY ${out})
  foreach(schema IN LISTS protos)
    cmake_path(GET schema STEM stem)
    cmake_path(GET schema PARENT_PATH folder)
    add_custom_command(OUTPUT ${out}/${stem}.pb.cc ${out}/${stem}.pb.h DEPENDS ${schema}
                       COMMAND protobuf::protoc --cpp_out=${out} -I ${folder} ${schema})
    # Without NDEBUG, protobuf 3's readers log each name that is not UTF-8.
    set_source_files_properties(${out}/${stem}.pb.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -w
                                COMPILE_DEFINITIONS NDEBUG)
    target_sources(${target} PRIVATE ${out}/${stem}.pb.cc)
    target_link_libraries(${target} PUBLIC protobuf::libprotobuf)
    list(APPEND headers ${out}/${stem}.pb.h)
  endforeach()
  foreach(schema IN LISTS flatbuffers)
    cmake_path(GET schema STEM stem)
    add_custom_command(OUTPUT ${out}/${stem}_generated.h DEPENDS ${schema}
                       COMMAND ${FLATC} --cpp --scoped-enums --reflect-types --no-warnings -o ${out} ${schema})
    list(APPEND headers ${out}/${stem}_generated.h)
  endforeach()
  add_custom_target(${target}_schemas DEPENDS ${headers})
  add_dependencies(${target} ${target}_schemas)
  add_dependencies(generated ${target}_schemas)
  target_include_directories(${target} SYSTEM PUBLIC ${out})
endfunction()

add_custom_target(generated)

# Adds every subfolder that has a CMakeLists.txt.
function(netlens_add_subfolders)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()
