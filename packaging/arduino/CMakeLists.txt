# A component for ESP-IDF. In any other project, add_subdirectory offers nqueens::nqueens.
if(ESP_PLATFORM)
  idf_component_register(SRCS src/nqueens.S INCLUDE_DIRS src)
  return()
endif()

cmake_minimum_required(VERSION 3.19...3.25)
project(nqueens LANGUAGES C)

# The C compiler assembles the file, since it is the C flags that name the processor.
add_library(nqueens STATIC src/nqueens.S)
set_source_files_properties(src/nqueens.S PROPERTIES
  LANGUAGE C COMPILE_OPTIONS "-x;assembler-with-cpp")
target_include_directories(nqueens INTERFACE src)
add_library(nqueens::nqueens ALIAS nqueens)
