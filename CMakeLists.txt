# Offers nqueens::nqueens to add_subdirectory and FetchContent. It needs cargo on the PATH.
cmake_minimum_required(VERSION 3.19...3.25)
project(nqueens LANGUAGES C)

set(NQUEENS_RUST_TARGET "" CACHE STRING "Rust target triple; empty derives it from the C compiler")
find_program(NQUEENS_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_program(NQUEENS_RUSTC rustc HINTS "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH REQUIRED)

# The macros that the C compiler predefines under the project's flags.
function(nqueens_predefined_macros result)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
  separate_arguments(flags NATIVE_COMMAND
    "${CMAKE_C_COMPILER_ARG1} ${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}}")
  get_directory_property(options COMPILE_OPTIONS)
  list(FILTER options INCLUDE REGEX "^-m")
  if(CMAKE_C_COMPILER_TARGET)
    list(APPEND options "${CMAKE_C_COMPILE_OPTIONS_TARGET}${CMAKE_C_COMPILER_TARGET}")
  endif()
  file(WRITE "${PROJECT_BINARY_DIR}/empty.c" "")
  execute_process(COMMAND "${CMAKE_C_COMPILER}" ${flags} ${options} -dM -E "${PROJECT_BINARY_DIR}/empty.c"
    OUTPUT_VARIABLE macros ERROR_QUIET)
  set(${result} "${macros}" PARENT_SCOPE)
endfunction()

# The Rust target that matches the C compiler, or nothing for the host's own.
function(nqueens_derive_target result)
  nqueens_predefined_macros(macros)
  set(abi eabi)
  if(macros MATCHES "__ARM_PCS_VFP ")
    set(abi eabihf)
  endif()

  if(macros MATCHES "__ARM_ARCH_6M__ ")
    set(target thumbv6m-none-eabi)
  elseif(macros MATCHES "__ARM_ARCH_7M__ ")
    set(target thumbv7m-none-eabi)
  elseif(macros MATCHES "__ARM_ARCH_7EM__ ")
    set(target thumbv7em-none-${abi})
  elseif(macros MATCHES "__ARM_ARCH_8M_BASE__ ")
    set(target thumbv8m.base-none-eabi)
  elseif(macros MATCHES "__ARM_ARCH_8(_1)?M_MAIN__ ")
    set(target thumbv8m.main-none-${abi})
  elseif(macros MATCHES "__riscv_xlen 32" AND NOT macros MATCHES "__riscv_(32e|float_abi_double) ")
    if(macros MATCHES "__riscv_float_abi_single ")
      set(target riscv32imafc-unknown-none-elf)
    elseif(macros MATCHES "__riscv_div " AND macros MATCHES "__riscv_compressed ")
      set(target riscv32imc-unknown-none-elf)
    else()
      set(target riscv32i-unknown-none-elf)
    endif()
  elseif(NOT CMAKE_CROSSCOMPILING)
    set(target "")
  elseif(macros MATCHES "__gnu_linux__ " AND macros MATCHES "__(aarch64|x86_64)__ ")
    set(target ${CMAKE_MATCH_1}-unknown-linux-gnu)
  else()
    message(FATAL_ERROR "nqueens cannot tell the Rust target from the C compiler's flags. "
      "Name it with -DNQUEENS_RUST_TARGET=<triple>; docs/embedded.md lists them.")
  endif()
  set(${result} "${target}" PARENT_SCOPE)
endfunction()

set(rust_target "${NQUEENS_RUST_TARGET}")
if(NOT rust_target)
  nqueens_derive_target(rust_target)
endif()

set(cargo_flags --profile archive)
if(rust_target MATCHES "-none")
  set(cargo_flags --profile firmware)
endif()
if(rust_target)
  message(STATUS "nqueens: Rust target ${rust_target}")
  execute_process(COMMAND "${NQUEENS_RUSTC}" --print target-libdir --target ${rust_target}
    OUTPUT_VARIABLE libdir OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  if(NOT IS_DIRECTORY "${libdir}")
    message(FATAL_ERROR "The Rust target is missing. Add it with:\n  rustup target add ${rust_target}")
  endif()
  list(APPEND cargo_flags --target ${rust_target})
endif()

# `cargo archive` is defined in .cargo/config.toml. Cargo does not notice that the object is
# gone, so a clean removes its directory too.
set(cargo_dir "${PROJECT_BINARY_DIR}/cargo")
set(object "${PROJECT_BINARY_DIR}/nqueens${rust_target}.o")
add_custom_target(nqueens_cargo
  COMMAND "${NQUEENS_CARGO}" archive ${cargo_flags} --target-dir "${cargo_dir}" -- "--emit=obj=${object}"
  BYPRODUCTS "${object}" WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" VERBATIM)
set_property(TARGET nqueens_cargo PROPERTY ADDITIONAL_CLEAN_FILES "${cargo_dir}")

add_library(nqueens STATIC "${object}")
add_library(nqueens::nqueens ALIAS nqueens)
add_dependencies(nqueens nqueens_cargo)
set_target_properties(nqueens PROPERTIES LINKER_LANGUAGE C)
target_include_directories(nqueens INTERFACE "${PROJECT_SOURCE_DIR}/include")
