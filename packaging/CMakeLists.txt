# What is installed, and the Debian package of it.
install(TARGETS netlens BUNDLE DESTINATION .)

# The file types come from the plugins: see cmake/Plugins.cmake. Every system's files are made, so that tests see them.
get_property(mime_xml GLOBAL PROPERTY NETLENS_MIME_XML)
get_property(mime_types GLOBAL PROPERTY NETLENS_MIME_TYPES)
get_property(extensions GLOBAL PROPERTY NETLENS_EXTENSIONS)
list(JOIN mime_types "</mediatype>\n    <mediatype>" media_types)
list(JOIN extensions "</string>\n        <string>" plist_extensions)
list(JOIN extensions " " windows_extensions)
foreach(file linux/netlens.desktop linux/netlens.xml linux/org.netlens.netlens.metainfo.xml macos/Info.plist
             windows/associate.cmd)
  configure_file(${file}.in ${file} @ONLY)
endforeach()

if(APPLE)
  set_target_properties(netlens PROPERTIES MACOSX_BUNDLE ON MACOSX_BUNDLE_SHORT_VERSION_STRING ${PROJECT_VERSION}
                        MACOSX_BUNDLE_INFO_PLIST ${CMAKE_CURRENT_BINARY_DIR}/macos/Info.plist)
  set_target_properties(netlens-layout netlens-hdf5 PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                        ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/netlens.app/Contents/MacOS)
elseif(WIN32)
  target_sources(netlens PRIVATE windows/netlens.rc)
  install(TARGETS netlens-layout netlens-hdf5)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/windows/associate.cmd TYPE BIN)
else()
  add_subdirectory(linux)
endif()
