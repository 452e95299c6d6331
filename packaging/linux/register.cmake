# Runs at the end of an installation, when the prefix is known. `bin` and `data` are folders below it.
cmake_policy(VERSION 3.25)
set(prefix "${CMAKE_INSTALL_PREFIX}/")
cmake_path(ABSOLUTE_PATH prefix NORMALIZE)
cmake_path(ABSOLUTE_PATH bin BASE_DIRECTORY "${prefix}")
cmake_path(ABSOLUTE_PATH data BASE_DIRECTORY "${prefix}")

# The desktop's PATH need not reach the prefix. Quotes go only where they must: xdg-open does not understand them.
string(REPLACE "%" "%%" program "${bin}/netlens")
if(program MATCHES "[ \"'\\><~|&;$*?#()`]")
  string(REGEX REPLACE "[\"`$\\]" "\\\\\\0" program "${program}")
  string(REPLACE "\\" "\\\\" program "\"${program}\"")
endif()
set(entry_file "$ENV{DESTDIR}${data}/applications/netlens.desktop")
file(READ "${entry_file}" entry)
string(REPLACE "Exec=netlens" "Exec=${program}" entry "${entry}")
file(WRITE "${entry_file}" "${entry}")

# For a staged installation this is the package manager's job.
if("$ENV{DESTDIR}" STREQUAL "")
  execute_process(COMMAND update-mime-database "${data}/mime" RESULT_VARIABLE types_status)
  execute_process(COMMAND update-desktop-database "${data}/applications" RESULT_VARIABLE entry_status)
  if(NOT types_status EQUAL 0 OR NOT entry_status EQUAL 0)
    message(WARNING "Double-clicking will not open netlens: update-mime-database (from shared-mime-info) or "
                    "update-desktop-database (from desktop-file-utils) is missing or has failed.")
  endif()
  # An icon cache that is older than its folder is ignored.
  file(TOUCH_NOCREATE "${data}/icons/hicolor")
endif()
