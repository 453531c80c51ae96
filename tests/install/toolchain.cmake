# A bare-metal toolchain. The environment gives the compiler and its flags: CC, CFLAGS, LDFLAGS.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
