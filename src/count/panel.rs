//! A *panel*: the slabs of both colours for one set of odd rows, kept in the workspace.
//!
//! | record | words, each part padded to whole vectors |
//! |---|---|
//! | header | [`Header`], then a label for each minor group: where its lane's sums are |
//! | minor slab | its band, and 1 if it is the band's first; planes |
//! | major slab | the signature bits that all its placements have; planes; a label for each |

use super::buckets::Buckets;
use super::kernel::TIES_SHIFT;
use super::workspace::Layout;

pub(super) const HEADER_WORDS: usize = 4;

/// Offsets are in words from the first panel.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Header {
    /// The index of the set of odd rows, and its ties.
    pub odd_rows: u32,
    pub ties: u32,
    /// Where the minor slabs end and the major slabs start.
    pub major: u32,
    pub end: u32,
}

impl Header {
    /// The header at `offset`, and the labels after it.
    pub(super) fn read(panels: &[u32], offset: u32) -> Option<(Self, &[u32])> {
        let (&[odd_rows, ties, major, end], labels) =
            panels.get(offset as usize..)?.split_first_chunk()?;
        Some((Self { odd_rows, ties, major, end }, labels))
    }

    pub(super) fn write(self, panels: &mut [u32], offset: u32) -> Option<()> {
        *panels.get_mut(offset as usize..)?.first_chunk_mut()? =
            [self.odd_rows, self.ties, self.major, self.end];
        Some(())
    }
}

/// Gives each group a lane, and writes its label. The largest groups come first, so that the
/// groups of a band need about the same number of slabs.
pub(super) fn assign_lanes(
    layout: &Layout,
    groups: Buckets<'_>,
    labels: &mut [u32],
    ties: impl Fn(usize) -> u32,
) {
    let starts = groups.starts.get(..labels.len() + 1).unwrap_or_default();
    let sizes =
        || starts.iter().zip(starts.iter().skip(1)).map(|(start, end)| end.wrapping_sub(*start));
    for (group, (label, size)) in labels.iter_mut().zip(sizes()).enumerate() {
        let before = |(other, other_size)| {
            usize::from(other_size > size || other_size == size && other < group)
        };
        let lane: usize = sizes().enumerate().map(before).sum();
        let band = lane >> layout.lanes().trailing_zeros();
        let index = band * layout.band_words() + (lane & (layout.lanes() - 1));
        *label = index as u32 | ties(group) << TIES_SHIFT;
    }
}

/// The lane that a label names, if it is in this band.
pub(super) fn lane_in_band(layout: &Layout, label: u32, band: u32) -> Option<usize> {
    let index = (label & ((1 << TIES_SHIFT) - 1)) as usize;
    let lane = index.wrapping_sub(layout.band_words().wrapping_mul(band as usize));
    (lane < layout.lanes()).then_some(lane)
}
