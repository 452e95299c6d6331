if(WIN32)
  netlens_library(netlens_system FOLDERS . windows)
else()
  netlens_library(netlens_system FOLDERS . posix)
endif()

# The way from the installed netlens to its helper programs is relative, so that an installation can be moved.
file(RELATIVE_PATH libexec ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/netlens)
set_source_files_properties(helper_program.cpp PROPERTIES COMPILE_DEFINITIONS
  "NETLENS_LIBEXEC_FROM_BIN=\"${libexec}\";NETLENS_PROGRAM_SUFFIX=\"${CMAKE_EXECUTABLE_SUFFIX}\"")
