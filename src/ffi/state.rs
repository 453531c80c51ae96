//! The Rust value inside a C state, and the mark that tells whether this build wrote it.
//!
//! Firmware saves states to flash, and is then updated. So the first four bytes of every state are
//! a mark, made from the kind of state, the width of its masks, and a hash of this build's source,
//! compiler and target. Nobody has to remember to change it along with a layout.

use core::mem::MaybeUninit;
use core::slice;

use super::args::{require_state, required};
use super::memory::zero;
use super::status::Refusal;
use crate::bits::is_zero;

/// A type for which any bytes are a valid value. Only a test build has the crate that checks it.
#[cfg(test)]
pub(super) use zerocopy::FromBytes as AnyBytes;
#[cfg(not(test))]
pub(super) trait AnyBytes {}
#[cfg(not(test))]
impl<T> AnyBytes for T {}

/// Which job a state is for.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Search,
    List,
    Counter,
    PuzzleCounter,
    Complete,
    Maker,
    Coach,
    Explanation,
    Large,
}

/// The hash that build.rs makes.
const BUILD: u32 = match u32::from_str_radix(env!("NQUEENS_BUILD_HASH"), 16) {
    Ok(hash) => hash,
    Err(_) => panic!("build.rs gives the hash in hexadecimal"),
};

/// A C struct of opaque words, which holds a mark and then a Rust value.
///
/// The words are `MaybeUninit`, since C lets a state be uninitialised before its init call. Any
/// bytes must be a valid value. A test build has the compiler check that.
pub(super) trait State: AnyBytes + Sized {
    type Value: AnyBytes;
    const KIND: Kind;
    /// The bits in a mask under `NQ_MAX_N`, or 0 without it.
    const WIDTH: u8 = 0;
    /// Where the value starts, in bytes.
    const VALUE_AT: usize = size_of::<u32>().next_multiple_of(align_of::<Self::Value>());

    /// The top bit is set, so that zeroed memory never has it.
    const MARK: u32 = {
        assert!(Self::VALUE_AT + size_of::<Self::Value>() <= size_of::<Self>());
        assert!(align_of::<Self::Value>() <= align_of::<Self>());
        assert!(align_of::<u32>() <= align_of::<Self>());
        (BUILD | 1 << 31) ^ (Self::KIND as u32) ^ ((Self::WIDTH as u32) << 4)
    };

    /// Marks the state and zeroes the rest, for an init call that has checked its arguments and will
    /// now set it up.
    #[inline(always)]
    fn begin(&mut self) -> &mut Self::Value {
        let start = core::ptr::from_mut(self).cast::<MaybeUninit<u32>>();
        // SAFETY: the struct is an array of words, which are at least as aligned as these.
        let words = unsafe { slice::from_raw_parts_mut(start, size_of::<Self>() / 4) };
        zero_state(words);
        words[0].write(Self::MARK);
        // SAFETY: the value fits and is aligned, as `MARK` asserts, and zeros are valid for it.
        unsafe { &mut *start.byte_add(Self::VALUE_AT).cast() }
    }
}

/// A large state goes four words at a time, which halves the instructions.
#[inline(always)]
fn zero_state(words: &mut [MaybeUninit<u32>]) {
    if cfg!(all(microcontroller, target_pointer_width = "32")) && words.len() > 128 {
        let (fours, rest) = words.as_chunks_mut::<4>();
        for [a, b, c, d] in fours {
            zero(slice::from_mut(a));
            zero(slice::from_mut(b));
            zero(slice::from_mut(c));
            zero(slice::from_mut(d));
        }
        zero(rest);
    } else {
        zero(words);
    }
}

/// The value in a state, unless that is NULL or lacks this build's mark.
#[inline(always)]
pub(super) fn resume<S: State>(state: Option<&mut S>) -> Result<&mut S::Value, Refusal> {
    let state = required(state)?;
    inspect(Some(&*state))?;
    // SAFETY: as in `inspect`.
    Ok(unsafe { &mut *core::ptr::from_mut(state).byte_add(S::VALUE_AT).cast() })
}

/// [`resume`], for a call that only reads the state.
#[inline(always)]
pub(super) fn inspect<S: State>(state: Option<&S>) -> Result<&S::Value, Refusal> {
    let start = core::ptr::from_ref(required(state)?);
    // SAFETY: the header asks for a state that an init call or the caller has written.
    let mark = unsafe { start.cast::<u32>().read() };
    require_state(is_zero(mark ^ S::MARK))?;
    // SAFETY: the mark shows that `begin` wrote all of the value, and any bytes are valid for it.
    Ok(unsafe { &*start.byte_add(S::VALUE_AT).cast() })
}
