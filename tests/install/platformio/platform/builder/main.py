"""Builds the project with the compiler and the flags in CC, CFLAGS and LDFLAGS."""

import os

from SCons.Script import Default, DefaultEnvironment  # type: ignore[import-untyped]

compiler, flags = os.environ["CC"], os.environ["CFLAGS"].split()
env = DefaultEnvironment()
env.Replace(
    CC=compiler,
    AR=f"{compiler}-ar",
    RANLIB=f"{compiler}-ranlib",
    CCFLAGS=flags,
    ASPPFLAGS=[*flags, "-x", "assembler-with-cpp"],
    LINKFLAGS=[*flags, *os.environ["LDFLAGS"].split()],
)
Default(env.BuildProgram())
