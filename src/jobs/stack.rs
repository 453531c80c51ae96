//! Workspaces on the stack, for the methods of a puzzle.
//!
//! Stable Rust cannot size an array from a puzzle's capacity, and a large capacity should cost a
//! small puzzle nothing. So there are a few sizes, each in a function of its own, and a job gets
//! the least that serves its rows.

use crate::complete::{best_words, min_words};

/// Lends `work` a workspace for the exact solver on n rows.
#[inline(always)]
pub(super) fn for_solver<R>(n: usize, mut work: impl FnMut(&mut [u64]) -> R) -> R {
    match n {
        ..=16 => lend::<{ min_words(16) }, R>(&mut work),
        17..=32 => lend::<{ min_words(32) }, R>(&mut work),
        _ => lend::<{ min_words(64) }, R>(&mut work),
    }
}

/// [`for_solver`], but on a desktop the vector search also fits.
#[inline(always)]
pub(super) fn for_lister<R>(n: usize, work: impl FnMut(&mut [u64]) -> R) -> R {
    #[cfg(not(microcontroller))]
    {
        use crate::wave::least_words;
        let mut work = work;
        match n {
            ..=8 => lend::<{ least_words(8) }, R>(&mut work),
            9..=24 => lend::<{ least_words(24) }, R>(&mut work),
            25..=32 => lend::<{ least_words(32) }, R>(&mut work),
            _ => for_solver(n, work),
        }
    }
    #[cfg(microcontroller)]
    for_solver(n, work)
}

/// [`for_lister`], for a job that the vector search helps only above 8 rows.
#[inline(always)]
pub(super) fn for_helped_solver<R>(n: usize, work: impl FnMut(&mut [u64]) -> R) -> R {
    if best_words(n) > min_words(n) { for_lister(n, work) } else { for_solver(n, work) }
}

/// Inlined, every size would be part of the caller's frame.
#[inline(never)]
fn lend<const WORDS: usize, R>(work: &mut dyn FnMut(&mut [u64]) -> R) -> R {
    work(&mut [0; WORDS])
}
