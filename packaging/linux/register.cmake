# Runs at the end of an installation, when the prefix is known. `bin` and `data` are folders below it.
cmake_policy(VERSION 3.25)
set(prefix "${CMAKE_INSTALL_PREFIX}/")
cmake_path(ABSOLUTE_PATH prefix NORMALIZE)
cmake_path(ABSOLUTE_PATH bin BASE_DIRECTORY "${prefix}")
cmake_path(ABSOLUTE_PATH data BASE_DIRECTORY "${prefix}")
# A server has no desktop, so the script's complaint does not fail the installation.
execute_process(COMMAND sh "${CMAKE_CURRENT_LIST_DIR}/register.sh" "${data}" "${bin}/netlens")
