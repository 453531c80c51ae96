# Stands in for ESP-IDF, which is a download. It offers a component the one call that ours makes.
set(ESP_PLATFORM 1)
enable_language(ASM)

function(idf_component_register)
  cmake_parse_arguments(GIVEN "" "" "SRCS;INCLUDE_DIRS" ${ARGN})
  add_library(component STATIC ${GIVEN_SRCS})
  target_include_directories(component PUBLIC ${GIVEN_INCLUDE_DIRS})
  add_library(nqueens::nqueens ALIAS component)
endfunction()
