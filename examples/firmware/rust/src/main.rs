//! Rust firmware for a Cortex-M0. `cargo run --release` in this directory runs it in QEMU.

#![no_std]
#![no_main]

use cortex_m_semihosting::{debug, hprintln};
use nqueens::{Board, heapless::Vec};

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut boards: Vec<Board<8>, 92> = Vec::new();
    nqueens::solve(8, &mut boards).expect("the vector holds every board");
    hprintln!("{}\n{} boards in {} bytes", boards[0], boards.len(), size_of_val(&boards));
    exit(debug::EXIT_SUCCESS)
}

#[panic_handler]
fn report(panic: &core::panic::PanicInfo) -> ! {
    hprintln!("{}", panic);
    exit(debug::EXIT_FAILURE)
}

fn exit(status: debug::ExitStatus) -> ! {
    loop {
        debug::exit(status);
    }
}
