//! Prints the stack that each method of a `Puzzle<8>` takes, and fails if one takes too much.
//! Run it with `cargo run --release --bin stack`.

#![no_std]
#![no_main]

use core::arch::asm;
use core::hint::black_box;

use cortex_m_semihosting::{debug, hprintln};
use nqueens::{Puzzle, Square, play::Grade};

const BUDGET: usize = 2048;

/// The stack is filled with this, so the deepest word that differs shows how far a call went.
const PAINT: u32 = 0xA5A5_A5A5;
const PAINTED_WORDS: usize = 1024;

type Method = fn(&Puzzle<8>) -> bool;

/// Each returns whether its answer is right for a puzzle with one solution.
const METHODS: [(&str, Method); 11] = [
    ("make", |_| Puzzle::<8>::make(black_box(8), Grade::Hard, 2).unwrap().is_some()),
    ("solutions", |puzzle| puzzle.solutions().unwrap().count() == 1),
    ("complete", |puzzle| puzzle.complete().unwrap().is_some_and(|board| board.check().is_ok())),
    ("count", |puzzle| puzzle.count(&mut []) == Ok(1)),
    ("hints", |puzzle| puzzle.hints().unwrap().count() == 8),
    ("grade", |puzzle| puzzle.grade() == Ok(Some(Grade::Hard))),
    ("next_move", |puzzle| puzzle.next_move(&[Square::new(0, 0)]).unwrap().is_some()),
    ("allowed", |puzzle| black_box(puzzle.allowed_u32().unwrap()).len() == 8),
    ("clash", |puzzle| puzzle.clash().is_none()),
    ("from_masks", |puzzle| {
        Puzzle::from_masks(puzzle.queens(), puzzle.blocked()).as_ref() == Ok(puzzle)
    }),
    ("print and parse", |puzzle| {
        let text = nqueens::heapless::format!(72; "{puzzle}").unwrap();
        text.parse().as_ref() == Ok(puzzle)
    }),
];

#[inline(never)]
fn stack_of(method: Method, puzzle: &Puzzle<8>) -> usize {
    let top: *mut u32;
    // SAFETY: it only reads a register.
    unsafe { asm!("mov {}, sp", out(reg) top) };
    for below in 1..PAINTED_WORDS + 1 {
        // SAFETY: this RAM is below the stack pointer and above the variables, so nothing holds it.
        unsafe { top.wrapping_sub(below).write_volatile(PAINT) };
    }
    assert!(black_box(method)(black_box(puzzle)));
    let mut depth = PAINTED_WORDS;
    // SAFETY: these are the words that were painted.
    while depth > 0 && unsafe { top.wrapping_sub(depth).read_volatile() } == PAINT {
        depth -= 1;
    }
    depth * size_of::<u32>()
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let puzzle = Puzzle::<8>::make(8, Grade::Hard, 1).unwrap().unwrap();
    let mut most = 0;
    for (name, method) in METHODS {
        let bytes = stack_of(method, &puzzle);
        hprintln!("{}: {} bytes", name, bytes);
        most = most.max(bytes);
    }
    assert!(most > 0 && most < BUDGET);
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
