//! The choice of instruction set.

use super::vector::Backend;
use crate::Error;

/// The instruction set that a count runs on. Every kernel gives the same result.
///
/// ```
/// use nqueens::count::Kernel;
///
/// assert!(Kernel::Portable.is_available());
/// assert_eq!(Kernel::Avx2.name(), "avx2");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// The fastest that this processor has.
    #[default]
    Auto = 0,
    /// Plain integer code, for any processor.
    Portable = 1,
    /// x86-64 with AVX2, BMI1, BMI2 and POPCNT.
    Avx2 = 2,
    /// As `Avx2`, with AVX-512 F, BW, VL, BITALG and VBMI2: Ice Lake, Zen 4 and later.
    Avx512 = 3,
    /// 64-bit Arm.
    Neon = 4,
}

impl Kernel {
    /// Every kernel, in the order of their values.
    pub const ALL: &[Self] = &[Self::Auto, Self::Portable, Self::Avx2, Self::Avx512, Self::Neon];

    /// The name that the command line uses.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
        }
    }

    /// The kernel, if it is available.
    pub(crate) fn require(self) -> Result<Self, Error> {
        if self.is_available() { Ok(self) } else { Err(Error::Kernel) }
    }

    /// Whether this processor can run the kernel.
    pub fn is_available(self) -> bool {
        matches!(self, Self::Auto | Self::Portable) || Backend::of(self).is_some()
    }
}
