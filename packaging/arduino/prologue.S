/*
 * The library for AVR, as the Rust compiler wrote it. Every Arduino tool can assemble this, while
 * only the newer ones link an archive. An Arm board takes its archive from a folder beside it.
 */
#if __AVR_ARCH__ != 5
#error "nqueens has no build for this board's processor"
#endif

