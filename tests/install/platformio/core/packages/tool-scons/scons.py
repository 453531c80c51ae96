"""Runs the SCons of .ci/requirements.txt, so that PlatformIO downloads none."""

from SCons.Script import main  # type: ignore[import-untyped]

main()
