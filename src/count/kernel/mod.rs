//! What the hot loops are asked to do, and the choice of instruction set that does it.

#[cfg(all(target_arch = "x86_64", not(any(target_os = "none", target_os = "uefi"))))]
mod avx2;
#[cfg(all(target_arch = "x86_64", not(any(target_os = "none", target_os = "uefi"))))]
mod avx512;
mod hot;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod portable;

use super::buckets::Buckets;
use super::class::Row;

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
    /// As `Avx2`, with AVX-512 F, BW, VL and BITALG: Ice Lake, Zen 4 and later.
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

    /// Whether this processor can run the kernel.
    pub fn is_available(self) -> bool {
        Backend::of(self).is_some()
    }
}

/// A kernel that this processor can run, at one vector width.
#[derive(Clone, Copy)]
pub(super) struct Backend {
    pub kernel: Kernel,
    /// Words in a vector: a power of two.
    pub width: usize,
    pub run: fn(Job<'_>) -> u64,
}

impl Backend {
    /// One word wide: for microcontrollers, and for a workspace too small for wider tables.
    pub(super) const NARROW: Self = portable::NARROW;

    pub(super) fn of(kernel: Kernel) -> Option<Self> {
        let exact = |kernel| match kernel {
            Kernel::Portable => Some(portable::WIDE),
            #[cfg(all(target_arch = "x86_64", not(any(target_os = "none", target_os = "uefi"))))]
            Kernel::Avx2 => avx2::backend(),
            #[cfg(all(target_arch = "x86_64", not(any(target_os = "none", target_os = "uefi"))))]
            Kernel::Avx512 => avx512::backend(),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Kernel::Neon => Some(neon::BACKEND),
            _ => None,
        };
        if kernel != Kernel::Auto {
            return exact(kernel);
        }
        exact(Kernel::Avx512)
            .or(exact(Kernel::Avx2))
            .or(exact(Kernel::Neon))
            .or(Some(portable::WIDE))
    }
}

/// Entries in a table: the columns of two rows, a nibble each.
pub(super) const TABLE_LEN: usize = 256;

/// The tables for a list with this many rows.
pub(super) const fn table_count(rows: usize) -> usize {
    if rows == 0 { 1 } else { rows.div_ceil(2) }
}

/// Slots in the queue of hits. A long queue only pays where branches are dear.
pub(super) const fn queue_len(width: usize) -> usize {
    if width == 1 { 16 } else { 128 }
}

/// Words in the queue of hits.
pub(super) const fn queue_words(width: usize) -> usize {
    queue_len(width) * (width + 3)
}

/// A *label* is part of an index into the sums, with the ties of its set from this bit up.
/// A term's two labels add up to its whole index and its ties.
pub(super) const TIES_SHIFT: u32 = 30;

/// One slab, to be matched against one list.
pub(super) struct Job<'a> {
    pub planes: &'a [u32],
    /// The rows of the list's class, and the number of its columns.
    pub rows: &'a [Row],
    pub columns: usize,
    /// Scratch space.
    pub tables: &'a mut [u32],
    pub work: Work<'a>,
}

pub(super) enum Work<'a> {
    /// Count the matches of each of the list's groups with each of the slab's lanes.
    Count { groups: Buckets<'a>, sums: &'a mut [u32] },
    /// Find every match, and add up what it is worth.
    Sum(Hits<'a>),
}

pub(super) struct Hits<'a> {
    /// By signature, and within a bucket by group.
    pub list: Buckets<'a>,
    /// The bits of a bucket's key that stand for diagonals which not the whole slab uses.
    pub free_bits: usize,
    /// Symmetry drops the list's groups from this one on.
    pub kept_groups: u32,
    /// The label of each of the slab's placements.
    pub labels: &'a [u32],
    /// The label of each of the list's groups.
    pub lanes: &'a [u32],
    /// The minor count of each term. With at most 7 queens in each of its two classes it is at
    /// most 7!², so that 24 times as much still fits.
    pub sums: &'a [u32],
    /// By ties.
    pub weights: [u32; 4],
    /// Scratch space.
    pub queue: &'a mut [u32],
}
