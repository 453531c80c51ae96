# The Rust target for a compiler that makes programs for an operating system.

# CMAKE_CROSSCOMPILING cannot say this: it is off for -m32, and without CMAKE_SYSTEM_NAME.
function(nqueens_matches_rust_host result macros)
  execute_process(COMMAND "${NQUEENS_RUSTC}" --print cfg
    OUTPUT_VARIABLE cfg COMMAND_ERROR_IS_FATAL ANY)
  foreach(key arch endian family pointer_width)
    string(REGEX MATCH "target_${key}=\"([^\"]*)\"" line "${cfg}")
    set(${key} "${CMAKE_MATCH_1}")
  endforeach()
  string(REGEX REPLACE "^x86$" "i386" arch "${arch}")
  string(REGEX REPLACE "^riscv.*" "riscv" arch "${arch}")
  string(TOUPPER "${endian}" endian)
  math(EXPR pointer_bytes "${pointer_width} / 8")
  set(c_family unix)
  if(macros MATCHES "#define _WIN32 ")
    set(c_family windows)
  endif()

  set(${result} FALSE PARENT_SCOPE)
  if(NOT CMAKE_CROSSCOMPILING AND family STREQUAL c_family
      AND macros MATCHES "#define __${arch}(__)? "
      AND macros MATCHES "__BYTE_ORDER__ __ORDER_${endian}_ENDIAN__"
      AND macros MATCHES "__SIZEOF_POINTER__ ${pointer_bytes}")
    set(${result} TRUE PARENT_SCOPE)
  endif()
endfunction()

function(nqueens_rust_host result)
  execute_process(COMMAND "${NQUEENS_RUSTC}" --print host-tuple
    OUTPUT_VARIABLE host OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(${result} "${host}" PARENT_SCOPE)
endfunction()

function(nqueens_hosted_target result macros)
  nqueens_matches_rust_host(is_host "${macros}")
  if(is_host)
    nqueens_rust_host(target)
  elseif(macros MATCHES "__MINGW64__ " AND macros MATCHES "__x86_64__ ")
    set(target x86_64-pc-windows-gnu)
  elseif(NOT macros MATCHES "__gnu_linux__ ")
    nqueens_refuse("the compiler is for neither this machine, GNU/Linux nor 64-bit MinGW.")
  elseif(macros MATCHES "__i386__ ")
    set(target i686-unknown-linux-gnu)
  elseif(macros MATCHES "__LP64__ " AND macros MATCHES "__BYTE_ORDER__ __ORDER_LITTLE_ENDIAN__"
      AND macros MATCHES "__(aarch64|x86_64)__ ")
    set(target ${CMAKE_MATCH_1}-unknown-linux-gnu)
  else()
    nqueens_refuse("the compiler is for neither this machine, x86 nor little-endian 64-bit Arm.")
  endif()
  set(${result} "${target}" PARENT_SCOPE)
endfunction()
