# A user's project. WAY is how it takes in the library, and FROM is where that is.
cmake_minimum_required(VERSION 3.19)
project(user LANGUAGES C)
add_compile_options("${DIRECTORY_OPTIONS}")

if(WAY STREQUAL "find_package")
  find_package(nqueens 1.0 REQUIRED PATHS "${FROM}")
elseif(WAY STREQUAL "add_subdirectory")
  add_subdirectory("${FROM}" nqueens)
else()
  include(FetchContent)
  FetchContent_Declare(nqueens GIT_REPOSITORY "${FROM}" GIT_TAG main)
  FetchContent_MakeAvailable(nqueens)
endif()

add_executable(solve solve.c)
target_compile_options(solve PRIVATE "${TARGET_OPTIONS}")
target_link_libraries(solve PRIVATE nqueens::nqueens)
