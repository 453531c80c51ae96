//! Taking the matches of a crowded colour, its *hits*, one by one. Each adds its term's weighted
//! minor count to the total. Slabs and runs mix their groups freely, so as to share more diagonals.
//!
//! Hits come at random, so a branch on them would be mispredicted. Three passes do without one:
//!
//! ```text
//! match:    for each selected run, store its probes' matches, and keep them if there are any
//! enqueue:  for each of those words that is not zero, queue it with a note of where it is from
//! take:     for each queued word, add up its lowest hit, and keep what is left, if any
//! ```

use core::array::from_fn;

use super::entry::{self, Entry};
use super::panel::Records;
use super::probes::Probes;
use super::slab;
use super::sums::SumsShape;
use super::tables::{Meeting, matches, prefetch_some};
use crate::bits::Ones;
use crate::simd::count::{BITS, Simd, Tables, WIDTH, Words, isolated};

/// The probes in a run.
pub(super) const RUN: usize = 8;

/// The runs with hits that make a batch, and its probes and words.
const BATCH_RUNS: usize = 8;
const BATCH_PROBES: usize = BATCH_RUNS * RUN;
const BATCH_WORDS: usize = BATCH_PROBES * WIDTH;

/// Hits are taken once this many words are queued. Taking them reads the sums, which drives the
/// tables out of the nearest cache, so it is done seldom.
const ENOUGH: usize = 4096;
const QUEUE: usize = ENOUGH + BATCH_WORDS + WIDTH;

/// Probes come from beyond the nearest cache, so they are asked for this many runs ahead.
const RUNS_AHEAD: usize = 5;

/// The workspace of a [`Scratch`].
pub(super) const SCRATCH_WORDS: usize = BITS + BATCH_WORDS + BATCH_PROBES + 2 * QUEUE;

struct Scratch<'a> {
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
    fn new(free: &'a mut [u32]) -> Option<Self> {
        let (columns, free) = free.split_first_chunk_mut()?;
        let (labels, free) = free.split_first_chunk_mut()?;
        let (words, free) = free.split_first_chunk_mut()?;
        let (notes, free) = free.split_first_chunk_mut()?;
        let matches = free.as_chunks_mut().0.first_chunk_mut()?;
        Some(Self { columns, matches, labels, found: [0; _], words, notes })
    }
}

/// Gives each probe a label: the word at which its row starts in a strip of the sums. That is
/// multiplied by [`BITS`], to leave room for a position in the slab.
#[inline(always)]
pub(super) fn label_probes(runs: &[[Entry; RUN]], labels: &mut [u32]) -> Option<()> {
    for (entry, label) in runs.as_flattened().iter().zip(labels.get_mut(..runs.len() * RUN)?) {
        *label = (entry::group(entry) * WIDTH * BITS) as u32;
    }
    Some(())
}

/// Writes a record for each slab. A placement's label is its group, in half a word: on large boards
/// the panels fill the workspace, and the more of them fit, the fewer lists are made twice.
#[inline(always)]
pub(super) fn pack_slabs(slabs: &[[Entry; BITS]], records: &mut Records<'_>) -> Option<()> {
    for entries in slabs {
        let record = records.next()?;
        *record.signature = entry::shared_signature(entries);
        // Neighbours tend to be hit together, which is cheapest when they lie in different words.
        let entry = |word: usize, bit: usize| &entries[(bit * WIDTH + word) % BITS];
        let group = |position: usize| entry::group(entry(position / 32, position % 32)) as u32;
        for (position, both) in record.labels.iter_mut().enumerate() {
            *both = group(position) | group(position + BITS / 2) << 16;
        }
        slab::slice(record.planes, entry)?;
    }
    Some(())
}

/// What a slab's hits add to the total. `sums` has the weighted minor counts.
pub(super) fn sum<S: Simd, const COUNT: usize, const WORDS: usize>(
    simd: S,
    meeting: Meeting<'_>,
    sums: &[Words],
    shape: SumsShape,
    scratch: &mut [u32],
) -> Option<u64> {
    let Meeting { tables, slab_labels, probes, mut selected, mut upcoming } = meeting;
    let scratch = &mut Scratch::new(scratch)?;
    let (low, high) = scratch.columns.split_at_mut(BITS / 2);
    let columns = low.iter_mut().zip(high).zip(slab_labels.get(..BITS / 2)?);
    isolated!(simd, {
        for ((low, high), both) in columns {
            (*low, *high) = (shape.top_of(both & 0xffff), shape.top_of(both >> 16));
        }
    });
    let (mut total, mut queued) = (0u64, 0);
    while !selected.is_empty() || queued > 0 {
        queued = isolated!(simd, {
            let mut queued = queued;
            while queued < ENOUGH && !selected.is_empty() {
                prefetch_some(simd, &mut upcoming);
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
        // The last vector ends in leftover indices. The remainder keeps them in bounds.
        let found: Words = from_fn(|word| u32::from(found[word]) % BATCH_WORDS as u32);
        *words = simd.gather(scratch.matches.as_flattened(), &found)?;
        let labels = simd.gather(scratch.labels, &from_fn(|word| found[word] / WIDTH as u32))?;
        *notes = from_fn(|word| labels[word].wrapping_add(32 * (found[word] % WIDTH as u32)));
    }
    Some(len)
}

/// Takes a hit from each of `len` queued words. Returns their sum, and how many words are left.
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
