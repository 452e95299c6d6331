# What is installed, and the Debian package of it.
install(TARGETS netlens BUNDLE DESTINATION .)

if(APPLE)
  set_target_properties(netlens PROPERTIES MACOSX_BUNDLE ON MACOSX_BUNDLE_SHORT_VERSION_STRING ${PROJECT_VERSION}
                        MACOSX_BUNDLE_INFO_PLIST ${CMAKE_CURRENT_SOURCE_DIR}/macos/Info.plist.in)
  set_target_properties(netlens-layout PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                        ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/netlens.app/Contents/MacOS)
elseif(WIN32)
  target_sources(netlens PRIVATE windows/netlens.rc)
  install(TARGETS netlens-layout)
  install(FILES windows/associate.cmd TYPE BIN)
else()
  add_subdirectory(linux)
endif()
