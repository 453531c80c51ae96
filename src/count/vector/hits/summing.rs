//! The hot loops for hits.
//!
//! Hits come at random, so a branch on them would be mispredicted. Short passes do without one:
//!
//! ```text
//! match:    for each selected run, store its probes' matches, and keep them if there are any
//! enqueue:  for each of those words that is not zero, queue it with a note of where it is from
//! take:     for each queued word, add up its lowest hit, and keep what is left, if any
//! ```

use core::array::from_fn;

use super::packing::{RUN, unpack_labels};
use crate::bits::Ones;
use crate::count::vector::probes::Probes;
use crate::count::vector::simd::{BITS, Simd, Tables, WIDTH, Words, isolated};
use crate::count::vector::sums::Grid;
use crate::count::vector::tables::{Meeting, matches};

/// The runs with hits that make a batch, and its probes and words.
const BATCH_RUNS: usize = 8;
const BATCH_PROBES: usize = BATCH_RUNS * RUN;
const BATCH_WORDS: usize = BATCH_PROBES * WIDTH;

/// The words that wait before hits are taken. Reading the sums drives the tables from the nearest
/// cache, so it is done seldom.
const ENOUGH: usize = 4096;
const QUEUE: usize = ENOUGH + BATCH_WORDS + WIDTH;

/// Probes come from beyond the nearest cache, so they are asked for this many runs ahead.
const RUNS_AHEAD: usize = 5;

pub(in crate::count::vector) struct Scratch<'a> {
    /// For each position in the slab, the word at which its column of the sums starts.
    columns: &'a mut [u32; BITS],
    /// For each probe of the batch, its matches and its label.
    matches: &'a mut [Words; BATCH_PROBES],
    labels: &'a mut [u32; BATCH_PROBES],
    /// The indices of the words of `matches` that are not zero.
    found: [u16; BATCH_WORDS + 64],
    /// The queue. A note is the probe's label, plus the position of the word's first bit.
    words: &'a mut [u32; QUEUE],
    notes: &'a mut [u32; QUEUE],
}

impl<'a> Scratch<'a> {
    pub(in crate::count::vector) const WORDS: usize = BITS + BATCH_WORDS + BATCH_PROBES + 2 * QUEUE;

    fn new(free: &'a mut [u32]) -> Option<Self> {
        let (columns, free) = free.split_first_chunk_mut()?;
        let (matches, free) = free.split_at_mut_checked(BATCH_WORDS)?;
        let (labels, free) = free.split_first_chunk_mut()?;
        let (words, notes) = free.split_first_chunk_mut()?;
        let matches = matches.as_chunks_mut().0.first_chunk_mut()?;
        Some(Self {
            columns,
            matches,
            labels,
            found: [0; _],
            words,
            notes: notes.first_chunk_mut()?,
        })
    }
}

/// The worth of a slab's hits. `sums` has the weighted minor counts.
pub(in crate::count::vector) fn sum<S: Simd, const COUNT: usize, const WORDS: usize>(
    simd: S,
    meeting: Meeting<'_>,
    sums: &[Words],
    grid: Grid,
    scratch: &mut [u32],
) -> Option<u64> {
    let Meeting { tables, slab_labels, probes, mut selected, mut upcoming } = meeting;
    let scratch = &mut Scratch::new(scratch)?;
    isolated!(simd, unpack_labels(slab_labels, grid, scratch.columns))?;
    let (mut total, mut queued) = (0u64, 0);
    while !selected.is_empty() || queued > 0 {
        queued = isolated!(simd, {
            let mut queued = queued;
            while queued < ENOUGH && !selected.is_empty() {
                upcoming.prefetch_some(simd);
                let runs =
                    match_batch::<S, COUNT, WORDS>(simd, tables, probes, &mut selected, scratch)?;
                queued += enqueue(simd, scratch, runs, queued)?;
            }
            Some(queued)
        })?;
        let worth;
        (worth, queued) = take(simd, scratch, queued, sums.as_flattened())?;
        total = total.wrapping_add(worth);
    }
    Some(total)
}

/// Matches runs from the front of `selected`, until a batch of them have hits or none are left.
/// Returns how many have.
#[inline(always)]
fn match_batch<S: Simd, const COUNT: usize, const WORDS: usize>(
    simd: S,
    tables: &Tables,
    probes: &Probes<'_>,
    selected: &mut &[u32],
    scratch: &mut Scratch<'_>,
) -> Option<usize> {
    let (runs, labels) = probes.by_run::<RUN, WORDS, RUN>()?;
    let (mut left, mut kept) = (*selected, 0);
    while let Some(slots) = scratch.matches.as_chunks_mut::<RUN>().0.get_mut(kept)
        && let Some(&run) = left.split_off_first()
    {
        if let Some(&ahead) = left.get(RUNS_AHEAD) {
            simd.prefetch(runs, ahead as usize);
            simd.prefetch(labels, ahead as usize);
        }
        *scratch.labels.as_chunks_mut().0.get_mut(kept)? = *labels.get(run as usize)?;
        let mut any = simd.load(&[0; _]);
        for (probe, slot) in runs.get(run as usize)?.iter().zip(slots) {
            let words = matches::<S, COUNT, WORDS>(simd, tables, probe);
            simd.store(words, slot);
            any = simd.or(any, words);
        }
        kept += usize::from(simd.nonzero_words(any) != 0);
    }
    *selected = left;
    Some(kept)
}

/// Queues the words of the batch's first `runs` that are not zero, from `at` on. Returns how many.
#[inline(always)]
fn enqueue(simd: impl Simd, scratch: &mut Scratch<'_>, runs: usize, at: usize) -> Option<usize> {
    let mut len = 0;
    for (index, four) in scratch.matches.get(..runs * RUN)?.as_chunks::<4>().0.iter().enumerate() {
        len += simd.list_nonzero(
            four,
            64 * index as u16,
            scratch.found.get_mut(len..)?.first_chunk_mut()?,
        );
    }
    let found = scratch.found.as_chunks::<WIDTH>().0.get(..len.div_ceil(WIDTH))?;
    let words = scratch.words.get_mut(at..)?.as_chunks_mut::<WIDTH>().0.get_mut(..found.len())?;
    let notes = scratch.notes.get_mut(at..)?.as_chunks_mut::<WIDTH>().0.get_mut(..found.len())?;
    for ((found, words), notes) in found.iter().zip(words).zip(notes) {
        // The last vector ends in spoilt indices, which this keeps in bounds.
        let found: Words = from_fn(|word| u32::from(found[word]) % BATCH_WORDS as u32);
        *words = simd.gather(scratch.matches.as_flattened(), &found)?;
        let labels = simd.gather(scratch.labels, &from_fn(|word| found[word] / WIDTH as u32))?;
        *notes = from_fn(|word| labels[word].wrapping_add(32 * (found[word] % WIDTH as u32)));
    }
    Some(len)
}

/// Takes a hit from each of `len` queued words. Returns their worth, and how many words are left.
///
/// Kept apart, so that it is not compiled again for each number of tables.
fn take(
    simd: impl Simd,
    scratch: &mut Scratch<'_>,
    len: usize,
    sums: &[u32],
) -> Option<(u64, usize)> {
    let position = |note: u32, bit: u32| note.wrapping_add(bit) % BITS as u32;
    let term = |note: u32, column: u32| (note / BITS as u32).wrapping_add(column);
    isolated!(simd, {
        let (mut totals, mut kept, whole) = ([0u64; WIDTH], 0, len / WIDTH * WIDTH);
        for at in (0..whole).step_by(WIDTH) {
            debug_assert!(kept <= at, "what is kept overwrites only what has been read");
            let words: Words = *scratch.words.get(at..)?.first_chunk()?;
            let notes: Words = *scratch.notes.get(at..)?.first_chunk()?;
            let rests = from_fn(|word| words[word] & words[word].wrapping_sub(1));
            let room = [
                scratch.words.get_mut(kept..)?.first_chunk_mut()?,
                scratch.notes.get_mut(kept..)?.first_chunk_mut()?,
            ];
            kept += simd.keep_nonzero([&rests, &notes], room);

            let positions = from_fn(|word| position(notes[word], words[word].trailing_zeros()));
            let columns = simd.gather(scratch.columns, &positions)?;
            let terms = from_fn(|word| term(notes[word], columns[word]));
            for (total, worth) in totals.iter_mut().zip(simd.gather(sums, &terms)?) {
                *total += u64::from(worth);
            }
        }
        // The last words are too few for a vector, and give up all their hits at once.
        let mut total = totals.into_iter().sum::<u64>();
        for (&word, &note) in
            scratch.words.get(whole..len)?.iter().zip(scratch.notes.get(whole..len)?)
        {
            for bit in Ones(word.into()) {
                let column = scratch.columns[position(note, bit as u32) as usize];
                total += u64::from(*sums.get(term(note, column) as usize)?);
            }
        }
        Some((total, kept))
    })
}
