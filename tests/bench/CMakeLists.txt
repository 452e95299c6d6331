# Built only by `./dev bench`.
add_executable(empty_window EXCLUDE_FROM_ALL empty_window.cpp)
netlens_configure(empty_window)
target_link_libraries(empty_window PRIVATE Qt6::Widgets)

add_executable(window_timing EXCLUDE_FROM_ALL panel_timing.cpp timed_window.cpp window_timing.cpp)
netlens_configure(window_timing)
target_link_libraries(window_timing PRIVATE netlens_formats netlens_ui_window netlens_ui_panels netlens_ui_tensor Qt6::Test)
