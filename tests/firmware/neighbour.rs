//! A second Rust static library, as Rust builds one: with its own `core` and panic handler.

#![no_std]

/// Its bounds check keeps the panic machinery in the image.
#[unsafe(no_mangle)]
extern "C" fn neighbour_column(columns: &[u8; 8], row: usize) -> u8 {
    columns[row]
}

#[panic_handler]
fn halt(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
