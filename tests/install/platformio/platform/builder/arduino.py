"""PlatformIO takes an Arduino library only under this framework. The test needs none of it."""
