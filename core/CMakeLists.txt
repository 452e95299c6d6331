netlens_library(netlens_core FOLDERS base model io LINK netlens_system fmt::fmt Threads::Threads)
target_link_libraries(netlens_core PRIVATE LibArchive::LibArchive ZLIB::ZLIB simdjson::simdjson PkgConfig::XxHash)

netlens_add_subfolders()
