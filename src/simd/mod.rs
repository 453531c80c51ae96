//! Which vector unit there is, and all code that speaks to one.
//!
//! `count`, `list`, `sweep` and `text` each hold a trait: what one job asks of an instruction set.
//! The other files implement the traits. They do so on a type whose values exist only where the
//! processor has the instructions, and that is what makes the methods safe to call.
//!
//! `build.rs` sets the conditions `x86_vectors` and `neon_vectors`.

/// A table of methods, one expression each. Every method is always inlined, since an intrinsic is
/// fast only inside a function that is compiled for its instruction set.
#[cfg(not(target_pointer_width = "16"))]
macro_rules! inlined {
    ($($(#[$doc:meta])* $visibility:vis fn $name:ident $(<$generic:ident>)?
        ($this:ident $(, $argument:ident: $kind:ty)*) $(-> $result:ty)? = $body:expr;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        $visibility fn $name $(<$generic>)? ($this $(, $argument: $kind)*) $(-> $result)? {
            $body
        }
    )*};
}

/// [`inlined!`] for methods that only compute in registers. A method that loads or stores through a
/// pointer needs a reason of its own, so it does not belong here.
#[cfg(any(x86_vectors, neon_vectors))]
macro_rules! in_registers {
    ($($(#[$doc:meta])* $visibility:vis fn $name:ident
        ($this:ident $(, $argument:ident: $kind:ty)*) -> $result:ty = $body:expr;)*) => {
        inlined! {$(
            $(#[$doc])*
            $visibility fn $name ($this $(, $argument: $kind)*) -> $result = {
                // SAFETY: an intrinsic that takes no pointer needs only its instruction set, and
                // `self` exists only on a processor that has it.
                unsafe { $body }
            };
        )*}
    };
}

#[cfg(not(target_pointer_width = "16"))]
pub(crate) mod count;
mod kernel;
#[cfg(not(target_pointer_width = "16"))]
pub(crate) mod list;
#[cfg(neon_vectors)]
mod neon;
#[cfg(not(target_pointer_width = "16"))]
mod portable;
#[cfg(not(target_pointer_width = "16"))]
mod prefetch;
pub(crate) mod sweep;
#[cfg(any(x86_vectors, neon_vectors))]
pub(crate) mod text;
#[cfg(x86_vectors)]
mod x86;

pub use kernel::Kernel;
#[cfg(neon_vectors)]
pub(crate) use neon::Neon;
#[cfg(not(target_pointer_width = "16"))]
pub(crate) use prefetch::prefetch;
#[cfg(x86_vectors)]
pub(crate) use x86::{Avx2, Avx512, Avx512Bw, Generation};

/// Plain integer code, for any processor.
#[derive(Clone, Copy)]
pub(crate) struct Portable;
