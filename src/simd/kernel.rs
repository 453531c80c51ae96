//! The instruction sets that a caller can ask for by name.

#[cfg(x86_vectors)]
use super::{Avx2, Avx512};
use crate::Error;

/// The instruction set that a count or a listing runs on. Every kernel gives the same result.
///
/// ```
/// use nqueens::Kernel;
///
/// assert!(Kernel::Portable.is_available());
/// assert_eq!(Kernel::Avx2.name(), "avx2");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// The fastest that this processor has. Skylake and Cascade Lake have too little of AVX-512 for
    /// `Avx512`, but with `Auto` a listing uses what they have.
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

    /// The kernel with this value.
    pub(crate) fn numbered(value: u32) -> Option<Self> {
        // A match compiles to a comparison, where indexing `ALL` would keep it in flash.
        Some(match value {
            0 => Self::Auto,
            1 => Self::Portable,
            2 => Self::Avx2,
            3 => Self::Avx512,
            4 => Self::Neon,
            _ => return None,
        })
    }

    /// The kernel, or [`Error::Kernel`] if this processor cannot run it.
    pub(crate) fn require(self) -> Result<Self, Error> {
        if self.is_available() { Ok(self) } else { Err(Error::Kernel) }
    }

    /// Whether this processor can run the kernel.
    pub fn is_available(self) -> bool {
        match self {
            Self::Auto | Self::Portable => true,
            #[cfg(x86_vectors)]
            Self::Avx2 => Avx2::detect().is_some(),
            #[cfg(x86_vectors)]
            Self::Avx512 => Avx512::detect().is_some(),
            _ => self == Self::Neon && cfg!(neon_vectors),
        }
    }

    /// The kernel itself, or for `Auto` the one that it stands for here.
    pub(crate) fn resolve(self) -> Self {
        if self != Self::Auto {
            return self;
        }
        let fastest_first = [Self::Avx512, Self::Avx2, Self::Neon];
        fastest_first.into_iter().find(|kernel| kernel.is_available()).unwrap_or(Self::Portable)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kernel_has_its_number() {
        assert!((0..).map_while(Kernel::numbered).eq(Kernel::ALL.iter().copied()));
        assert!((0..).zip(Kernel::ALL).all(|(number, &kernel)| kernel as u32 == number));
    }
}
