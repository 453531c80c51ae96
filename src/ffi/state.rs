//! The Rust value inside a C state, and the mark that tells whether this build wrote it.
//!
//! Firmware saves states to flash, and is then updated. So the first four bytes of every state are
//! a mark, made from the kind of state, the width of its masks, and a hash of this build's source,
//! compiler and target. Nobody has to remember to change it along with a layout.

use super::args::{require_state, required};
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
/// Any bytes must be a valid value of both. A test build has the compiler check that.
pub(super) trait State: AnyBytes + Sized {
    type Value: AnyBytes;
    const KIND: Kind;
    /// The bits in a mask under `NQ_MAX_N`, or 0 without it.
    const WIDTH: u8 = 0;
    /// Where the value starts, in bytes. It may be 0 if the value never writes its first four.
    const VALUE_AT: usize = size_of::<u32>().next_multiple_of(align_of::<Self::Value>());

    /// The two bits that are set keep it apart from zeroed memory, and from the small numbers that
    /// open a state of a release without marks.
    const MARK: u32 = {
        assert!(Self::VALUE_AT + size_of::<Self::Value>() <= size_of::<Self>());
        assert!(align_of::<Self::Value>() <= align_of::<Self>());
        assert!(align_of::<u32>() <= align_of::<Self>());
        (BUILD | 0x8000_8000) ^ (Self::KIND as u32) ^ ((Self::WIDTH as u32) << 4)
    };

    /// Marks the state, for an init call that has checked its arguments and will now set it up.
    #[inline(always)]
    fn begin(&mut self) -> &mut Self::Value {
        let start = core::ptr::from_mut(self);
        // SAFETY: the mark and the value fit and are aligned, as `MARK` asserts, and any bytes are
        // valid for them.
        unsafe {
            start.cast::<u32>().write(Self::MARK);
            &mut *start.byte_add(Self::VALUE_AT).cast()
        }
    }
}

/// The value in a state, unless that is NULL or lacks this build's mark.
#[inline(always)]
pub(super) fn resume<S: State>(state: Option<&mut S>) -> Result<&mut S::Value, Refusal> {
    let state = required(state)?;
    inspect(Some(&*state))?;
    // SAFETY: as in `begin`.
    Ok(unsafe { &mut *core::ptr::from_mut(state).byte_add(S::VALUE_AT).cast() })
}

/// [`resume`], for a call that only reads the state.
#[inline(always)]
pub(super) fn inspect<S: State>(state: Option<&S>) -> Result<&S::Value, Refusal> {
    let start = core::ptr::from_ref(required(state)?);
    // SAFETY: as in `begin`.
    let (mark, value) =
        unsafe { (start.cast::<u32>().read(), &*start.byte_add(S::VALUE_AT).cast()) };
    require_state(is_zero(mark ^ S::MARK)).map(|()| value)
}
