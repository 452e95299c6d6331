# Built by the `fuzz` preset only: it needs Clang.
add_executable(netlens-fuzzer fuzzer.cpp)
netlens_configure(netlens-fuzzer)
target_link_libraries(netlens-fuzzer PRIVATE netlens_test_support protobuf::libprotobuf)
target_link_options(netlens-fuzzer PRIVATE -fsanitize=fuzzer)
