//! x86-64, where a program has to ask which extensions the processor has.
#![allow(unsafe_code)]

/// Picks the 16-bit or the 32-bit form of an intrinsic, by the lane type `L`.
macro_rules! by_width {
    ($narrow:ident | $wide:ident ($($argument:expr),*)) => {
        if L::BITS == 16 { $narrow($($argument as _),*) } else { $wide($($argument as _),*) as _ }
    };
}

mod avx2;
mod avx512;
mod skylake;
mod sweep;
mod text;

pub(crate) use avx512::Generation;

/// Defines a type whose values prove that the processor has some extensions. One list says both
/// what is detected and what is used, so the two cannot differ.
macro_rules! proof {
    ($(#[$doc:meta])* $name:ident in $cache:ident: $($extension:tt),+) => {
        // This asks the processor once, and keeps the answer.
        cpufeatures::new!($cache, $($extension),+);

        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub(crate) struct $name(());

        impl $name {
            pub(crate) fn detect() -> Option<Self> {
                $cache::get().then_some(Self(()))
            }

            /// Runs a closure in a function that is compiled for these extensions. Only inlined
            /// code gains by that, so the closure must be `#[inline(always)]`.
            #[inline(always)]
            pub(crate) fn run<R>(self, work: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $extension)])+
                #[inline(never)]
                fn with_extensions<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: `self` exists only if `detect` found each extension.
                unsafe { with_extensions(work) }
            }
        }
    };
}

proof! {
    /// Haswell and later.
    Avx2 in has_avx2: "avx2", "bmi1", "bmi2", "popcnt"
}
proof! {
    /// Skylake's server processors and later.
    Avx512Bw in has_avx512bw: "avx2", "bmi1", "bmi2", "popcnt", "avx512f", "avx512bw", "avx512vl"
}
proof! {
    /// Ice Lake, Zen 4 and later.
    Avx512 in has_avx512: "avx2", "bmi1", "bmi2", "popcnt", "avx512f", "avx512bw", "avx512vl",
        "avx512bitalg", "avx512vbmi2"
}
