# Offers nqueens::nqueens to add_subdirectory and FetchContent. It needs cargo on the PATH.
cmake_minimum_required(VERSION 3.19...3.25)
project(nqueens LANGUAGES C)

find_program(NQUEENS_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_program(NQUEENS_RUSTC rustc HINTS "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH REQUIRED)
include(packaging/nqueensTarget.cmake)
include(packaging/nqueensHost.cmake)

set(include "${PROJECT_SOURCE_DIR}/include")
if(NQUEENS_RUST_TARGET)
  set(target "${NQUEENS_RUST_TARGET}")
elseif(MSVC AND NOT CMAKE_CROSSCOMPILING)
  # It cannot list its macros.
  nqueens_rust_host(target)
else()
  nqueens_predefined_macros(macros)
  nqueens_is_hosted(hosted "${macros}")
  if(hosted)
    nqueens_hosted_target(target "${macros}")
  else()
    nqueens_bare_metal_target(target needs "${macros}")
    nqueens_checked_header(include "${include}/nqueens.h" ${target} "${needs}")
  endif()
endif()
message(STATUS "nqueens: Rust target ${target}")

# An archive of the bundle has a row, which gives its Rust target and perhaps a flag.
set(rust_target ${target})
set(environment "")
file(STRINGS packaging/targets.txt row REGEX "^${target} ")
if(row MATCHES "^[^ ]+ +([^ ]+) +(-C[^ ]+)")
  set(rust_target ${CMAKE_MATCH_1})
  set(environment "RUSTFLAGS=${CMAKE_MATCH_2} $ENV{RUSTFLAGS}")
endif()

# `cargo archive` is defined in .cargo/config.toml. The host's target is named too, or a
# `[build] target` in a parent folder's configuration would apply.
set(profile archive)
if(rust_target MATCHES "-none")
  set(profile firmware)
endif()
set(cargo_dir "${PROJECT_BINARY_DIR}/cargo")
set(cargo "${NQUEENS_CARGO}" archive --profile ${profile} --target ${rust_target} --target-dir "${cargo_dir}")

if(rust_target MATCHES "^xtensa")
  nqueens_refuse_xtensa()
elseif(rust_target STREQUAL "avr-none")
  execute_process(COMMAND "${NQUEENS_RUSTC}" -vV OUTPUT_VARIABLE about COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "LLVM version: ([0-9]+)" about "${about}")
  if(CMAKE_MATCH_1 LESS 22)
    message(FATAL_ERROR "AVR needs Rust 1.95 or later: a link with -mrelax corrupts the code of an older one.")
  endif()
endif()

if(rust_target MATCHES "^(avr-none|msp430-none|riscv32e)")
  # Rust ships no `core` for these, and building one takes an unstable flag.
  list(APPEND environment RUSTC_BOOTSTRAP=1)
  list(APPEND cargo -Zbuild-std=core)
else()
  execute_process(COMMAND "${NQUEENS_RUSTC}" --print target-libdir --target ${rust_target}
    OUTPUT_VARIABLE libdir OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  if(NOT IS_DIRECTORY "${libdir}")
    message(FATAL_ERROR "The Rust target is missing. Add it with:\n  rustup target add ${rust_target}")
  endif()
endif()

set(library "${cargo_dir}/${rust_target}/${profile}/libnqueens.a")
if(rust_target MATCHES "-msvc")
  set(library "${cargo_dir}/${rust_target}/${profile}/nqueens.lib")
endif()
set(object "${PROJECT_BINARY_DIR}/nqueens-${target}.o")
add_custom_target(nqueens_cargo
  COMMAND "${CMAKE_COMMAND}" -E env ${environment} ${cargo}
  COMMAND "${CMAKE_COMMAND}" "-DLIBRARY=${library}" "-DOBJECT=${object}" -P packaging/extract.cmake
  BYPRODUCTS "${object}" WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" VERBATIM)
set_property(TARGET nqueens_cargo PROPERTY ADDITIONAL_CLEAN_FILES "${cargo_dir}")

add_library(nqueens STATIC "${object}")
add_library(nqueens::nqueens ALIAS nqueens)
add_dependencies(nqueens nqueens_cargo)
set_target_properties(nqueens PROPERTIES LINKER_LANGUAGE C)
target_include_directories(nqueens INTERFACE "${include}")
