# netlens_plugin([FILTER name] [ALSO_OPENS extension...] [DEPENDS plugin...] [FOLDERS dir...] [LINK target...])
# Makes the current folder, formats/NAME, the library netlens_NAME. It must define netlens::NAME::addFormats.
#
# Its file_types.xml, if it has one, holds <mime-type> elements of shared-mime-info. Their globs are the extensions that
# netlens claims on every system. FILTER names the plugin's line in the file dialog, which lists those and ALSO_OPENS:
# extensions that are too common to claim. It may include the headers of the plugins that it DEPENDS on.
function(netlens_plugin)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" FILTER "ALSO_OPENS;DEPENDS;FOLDERS;LINK")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  list(TRANSFORM arg_DEPENDS PREPEND netlens_)
  netlens_library(netlens_${name} FOLDERS ${arg_FOLDERS} LINK netlens_core ${arg_DEPENDS} ${arg_LINK})
  set_property(GLOBAL APPEND PROPERTY NETLENS_PLUGINS ${name})

  set(extensions)
  file(GLOB definitions CONFIGURE_DEPENDS file_types.xml)
  if(definitions)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${definitions})
    file(READ ${definitions} xml)
    string(REGEX MATCHALL [[<glob pattern="\*\.[^"]+]] extensions "${xml}")
    list(TRANSFORM extensions REPLACE "^.*\\*\\." "")
    string(REGEX MATCHALL [[<mime-type type="[^"]+]] types "${xml}")
    list(TRANSFORM types REPLACE [[^.*"]] "")
    set_property(GLOBAL APPEND_STRING PROPERTY NETLENS_MIME_XML "${xml}")
    set_property(GLOBAL APPEND PROPERTY NETLENS_MIME_TYPES ${types})
    set_property(GLOBAL APPEND PROPERTY NETLENS_EXTENSIONS ${extensions})
  endif()
  list(APPEND extensions ${arg_ALSO_OPENS})
  set_target_properties(netlens_${name} PROPERTIES FILE_FILTER "${arg_FILTER}" FILTER_EXTENSIONS "${extensions}")
endfunction()
