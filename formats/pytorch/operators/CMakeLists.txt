netlens_library(netlens_torch FOLDERS . rules LINK netlens_shapes netlens_glossary)

# The operator table goes in as one string, which costs nothing until it is searched.
set(table_source ${CMAKE_CURRENT_BINARY_DIR}/operator_table.cpp)
file(READ operators.tsv table)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS operators.tsv)
file(CONFIGURE OUTPUT ${table_source} @ONLY CONTENT [[
#include <string_view>
namespace netlens::torch {
std::string_view operatorTable() {
    static constexpr char kTable[] = R"tsv(@table@)tsv";
    return {kTable, sizeof kTable - 1};
}
}
]])
set_source_files_properties(${table_source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -w)
target_sources(netlens_torch PRIVATE ${table_source})
