//! Proof that an x86-64 processor has a set of extensions. `cpufeatures` asks once and keeps the
//! answer.
#![allow(unsafe_code)]

cpufeatures::new!(avx2, "avx2", "bmi1", "bmi2", "popcnt");
cpufeatures::new!(avx512bw, "avx512f", "avx512bw", "avx512vl");
cpufeatures::new!(avx512, "avx512f", "avx512bw", "avx512vl", "avx512bitalg", "avx512vbmi2");

/// Exists only where the processor has AVX2, and the BMI1, BMI2 and POPCNT that came with it.
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(crate) fn detect() -> Option<Self> {
        avx2::get().then_some(Self(()))
    }

    /// Runs a closure in a function of its own that is compiled for these extensions. Only what is
    /// inlined gains by them, so the closure must be `#[inline(always)]`.
    #[inline(always)]
    pub(crate) fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        #[inline(never)]
        fn with_extensions<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` proves that the processor has each extension that is enabled above.
        unsafe { with_extensions(work) }
    }
}

/// Exists only where the processor has all of [`Avx2`], and AVX-512 F, BW, VL, BITALG and VBMI2.
#[derive(Clone, Copy)]
pub(crate) struct Avx512(());

impl Avx512 {
    pub(crate) fn detect() -> Option<Self> {
        (avx2::get() && avx512::get()).then_some(Self(()))
    }

    /// As [`Avx2::run`].
    #[inline(always)]
    pub(crate) fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512bitalg,avx512vbmi2")]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        #[inline(never)]
        fn with_extensions<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` proves that the processor has each extension that is enabled above.
        unsafe { with_extensions(work) }
    }
}

/// Exists only where the processor has all of [`Avx2`], and AVX-512 F, BW and VL. Skylake and
/// Cascade Lake have these, but not the rest of [`Avx512`].
#[derive(Clone, Copy)]
pub(crate) struct Avx512Bw(());

impl Avx512Bw {
    pub(crate) fn detect() -> Option<Self> {
        (avx2::get() && avx512bw::get()).then_some(Self(()))
    }

    /// The proof of what this one includes.
    #[inline(always)]
    pub(crate) fn avx2(self) -> Avx2 {
        Avx2(())
    }

    /// As [`Avx2::run`].
    #[inline(always)]
    pub(crate) fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512bw,avx512vl")]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        #[inline(never)]
        fn with_extensions<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` proves that the processor has each extension that is enabled above.
        unsafe { with_extensions(work) }
    }
}
