//! The kernel's interface: what it is asked to do, and what it asks of an instruction set.

use super::list::List;
use super::slab::PIECES;
use super::tables::{Tables, for_table_count};
use super::{hits, lanes, tables};
use crate::count::Kernel;
use crate::count::class::Row;

/// The words in a vector: 512 bits on every back end. Where that takes several registers, they
/// share the work of decoding a list entry.
pub(super) const WIDTH: usize = 16;

/// The pairs of words in a vector, each read as 64 bits.
pub(super) const PAIRS: usize = WIDTH / 2;

pub(super) type Words = [u32; WIDTH];

/// As many rows as a vector has words.
pub(super) type Square<'a> = [&'a Words; WIDTH];

/// All that the kernel asks of an instruction set. It may replace the methods that have a body.
pub(super) trait Vector: Copy {
    /// Runs a loop in a function of its own, where it has the registers to itself, and is
    /// compiled for this instruction set. So the closure must be `#[inline(always)]`.
    #[inline(never)]
    fn run<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    fn load(words: &Words) -> Self;
    fn store(self, words: &mut Words);
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    /// Word by word, wrapping.
    fn add(self, other: Self) -> Self;
    /// Word by word.
    fn shift_right_8(self) -> Self;
    /// Replaces each byte by the number of its set bits.
    fn count_bytes(self) -> Self;
    /// A bit for each pair, set if it is zero.
    fn zero_pairs(self) -> u8;

    /// The sum of every `a[i][j] * b[j][i]`, wrapping.
    #[inline(always)]
    fn dot_transposed(a: &Square<'_>, b: &Square<'_>) -> u64 {
        let mut total = 0u64;
        for (i, a) in a.iter().enumerate() {
            for (&a, b) in a.iter().zip(b) {
                total = total.wrapping_add(u64::from(a) * u64::from(b[i]));
            }
        }
        total
    }

    /// A hint that these words are needed soon.
    #[inline(always)]
    fn prefetch(_words: &Words) {}

    /// The vector at this offset in bytes. Only overwritten state makes that fall between two.
    #[inline(always)]
    fn look_up(tables: &Tables, offset: u16) -> Self {
        Self::load(&tables[usize::from(offset) / size_of::<Words>()])
    }

    /// Starts `list` with `first` plus the position of each set bit, and may spoil the rest.
    #[inline(always)]
    fn list_bits(mut bits: u64, first: u32, list: &mut [u32; 64]) {
        // Whole rounds keep the branch predictable.
        for round in list.as_chunks_mut::<8>().0 {
            if bits == 0 {
                break;
            }
            for slot in round {
                *slot = first.wrapping_add(bits.trailing_zeros());
                bits &= bits.wrapping_sub(1);
            }
        }
    }
}

/// [`Vector::run`] on an expression, in a function that is generic over `V`.
macro_rules! isolated {
    ($work:expr) => {
        V::run(
            #[inline(always)]
            || $work,
        )
    };
}
pub(super) use isolated;

/// The kernel: does a job, and returns what it adds to the count.
pub(super) fn run<V: Vector>(job: Job<'_>) -> u64 {
    let Some(tables) = job.tables.as_chunks_mut().0.first_chunk_mut() else { return 0 };
    let count = tables::table_count(job.rows.len());
    isolated!(tables::build::<V>(job.planes.as_chunks().0, job.rows, job.columns, tables));
    job.next.as_chunks().0.iter().for_each(V::prefetch);
    match job.work {
        Work::Count(lanes) => {
            for_table_count!(count, lanes::count::<V, COUNT, WORDS>(tables, lanes))
        }
        Work::Sum(hits) => {
            for_table_count!(count, hits::sum::<V, COUNT, WORDS>(tables, hits)).unwrap_or(0)
        }
    }
}

/// A kernel that this processor can run.
#[derive(Clone, Copy)]
pub(in crate::count) struct Backend {
    pub kernel: Kernel,
    pub(super) run: fn(Job<'_>) -> u64,
}

impl Backend {
    pub(in crate::count) fn of(kernel: Kernel) -> Option<Self> {
        let exact = |kernel| match kernel {
            Kernel::Portable => Some(super::portable::BACKEND),
            #[cfg(x86_vectors)]
            Kernel::Avx2 => super::avx2::backend(),
            #[cfg(x86_vectors)]
            Kernel::Avx512 => super::avx512::backend(),
            #[cfg(neon_vectors)]
            Kernel::Neon => Some(super::neon::BACKEND),
            _ => None,
        };
        if kernel != Kernel::Auto {
            return exact(kernel);
        }
        exact(Kernel::Avx512)
            .or(exact(Kernel::Avx2))
            .or(exact(Kernel::Neon))
            .or(Some(super::portable::BACKEND))
    }
}

/// A *label* is part of an index into the sums, shifted to leave room for a position in a slab.
/// A term's two labels add up to its whole index.
pub(super) const LABEL_SHIFT: u32 = 12;

/// One slab, to be matched against one list.
pub(super) struct Job<'a> {
    pub planes: &'a [u32],
    /// What the next job is likely to read. The panels are too large for the nearer caches.
    pub next: &'a [u32],
    /// The rows of the list's class, and the number of its columns.
    pub rows: &'a [Row],
    pub columns: usize,
    /// Scratch space.
    pub tables: &'a mut [u32],
    pub work: Work<'a>,
}

pub(super) enum Work<'a> {
    /// Count the matches of each of the list's groups with each of the slab's lanes.
    Count(Lanes<'a>),
    /// Find every match, and add up what it is worth.
    Sum(Hits<'a>),
}

pub(super) struct Lanes<'a> {
    pub groups: &'a List<'a>,
    /// The band that each of the slab's pieces belongs to.
    pub bands: [u32; PIECES],
    /// A row for each group that symmetry keeps.
    pub sums: &'a mut [u32],
    pub row_words: usize,
    pub then: Then<'a>,
}

/// What becomes of the sums after a slab.
pub(super) enum Then<'a> {
    /// The colour has more slabs.
    Continue,
    /// They are minor counts: multiply each by the weight for its term's ties. `factors` is scratch.
    Weigh { row_ties: &'a [u32], lane_ties: &'a [u32], weights: [u32; 4], factors: &'a mut [u32] },
    /// They are major counts: multiply each by its term's weighted minor count, and add up.
    Multiply { minor: &'a [u32], minor_order: &'a [u32], major_order: &'a [u32] },
}

pub(super) struct Hits<'a> {
    /// By signature, and within a bucket by group.
    pub list: &'a List<'a>,
    /// The bits of a bucket's key that stand for diagonals which not the whole slab uses.
    pub free_bits: usize,
    /// Whether hits are rare enough for a branch on them to be predicted.
    pub rare: bool,
    /// The label of each of the slab's placements.
    pub labels: &'a [u32],
    /// The label of each of the list's groups that symmetry keeps.
    pub group_labels: &'a [u32],
    /// The weighted minor count of each term. With at most 7 queens in each of its two classes,
    /// it is at most 24 × 7!², which fits.
    pub sums: &'a [u32],
    /// Scratch space.
    pub scratch: &'a mut [u32],
}
