# Compiled by every preset, so that it is checked like all other code; linking it needs Clang and the `fuzz` preset.
add_library(netlens_fuzz_target OBJECT fuzzer.cpp)
netlens_configure(netlens_fuzz_target)
target_link_libraries(netlens_fuzz_target PUBLIC netlens_test_support protobuf::libprotobuf)

if(NETLENS_FUZZER)
  add_executable(netlens-fuzzer)
  target_link_libraries(netlens-fuzzer PRIVATE netlens_fuzz_target)
  target_link_options(netlens-fuzzer PRIVATE -fsanitize=fuzzer)
endif()
