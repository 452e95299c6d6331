netlens_library(netlens_report LINK netlens_shapes netlens_analysis netlens_compare netlens_cost netlens_deployment
                netlens_runs)
target_link_libraries(netlens_report PRIVATE nlohmann_json::nlohmann_json)
