# cmake -S . -B build -DCMAKE_TOOLCHAIN_FILE=<your toolchain file> && cmake --build build
cmake_minimum_required(VERSION 3.19)
project(solve LANGUAGES C)

# Toolchain files often confine find_package to the compiler's own folders.
find_package(nqueens REQUIRED PATHS "${PROJECT_SOURCE_DIR}/.." NO_CMAKE_FIND_ROOT_PATH)

add_executable(solve solve.c)
target_link_libraries(solve PRIVATE nqueens::nqueens)
target_link_options(solve PRIVATE -Wl,--gc-sections)
