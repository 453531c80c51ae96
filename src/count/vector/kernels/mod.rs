//! The instruction sets, each as a [`Simd`](super::simd::Simd).

#[cfg(x86_vectors)]
mod avx2;
#[cfg(x86_vectors)]
mod avx512;
#[cfg(neon_vectors)]
mod neon;
mod portable;

#[cfg(neon_vectors)]
pub(super) use neon::Neon;
pub(super) use portable::Portable;
