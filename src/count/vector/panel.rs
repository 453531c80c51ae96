//! A *panel*: the slabs of both colours for one set of odd rows, as they lie in the workspace.
//!
//! | record | parts |
//! |---|---|
//! | header | [`Header`]; each minor group's label, which names its lane; each major group's ties |
//! | minor slab | its band; planes; each lane's ties |
//! | major slab in lanes | its band; planes; each lane's label |
//! | sieved major slab | the signature that all its placements share; planes; each one's label |

use super::Role;
use super::backend::{LABEL_SHIFT, WIDTH};
use super::list::Buckets;
use super::slab::LANES;
use super::workspace::Layout;

pub(super) const HEADER_WORDS: usize = 3;

/// Offsets are in words from the first panel.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Header {
    /// The index of the set of odd rows.
    pub odd_rows: u32,
    /// Where the minor slabs end and the major slabs start.
    pub major: u32,
    pub end: u32,
}

impl Header {
    pub(super) fn read(panels: &[u32], offset: u32) -> Option<Self> {
        let [odd_rows, major, end] = *panels.get(offset as usize..)?.first_chunk()?;
        Some(Self { odd_rows, major, end })
    }

    pub(super) fn write(self, panels: &mut [u32], offset: u32) -> Option<()> {
        *panels.get_mut(offset as usize..)?.first_chunk_mut()? =
            [self.odd_rows, self.major, self.end];
        Some(())
    }
}

/// In the tag of a slab in lanes, above its band.
pub(super) const FIRST_IN_BAND: u32 = 1 << 30;
pub(super) const LAST_IN_BAND: u32 = 1 << 31;

/// One slab's record, and the arrays in its panel's header.
pub(super) struct Record<'a> {
    pub minor_labels: &'a mut [u32],
    pub major_ties: &'a mut [u32],
    pub tag: &'a mut u32,
    pub planes: &'a mut [u32],
    /// A word for each lane, or in a sieved slab for each placement.
    pub members: &'a mut [u32],
}

impl<'a> Record<'a> {
    pub(super) fn at(
        layout: &Layout,
        panels: &'a mut [u32],
        panel: u32,
        slab: u32,
        role: Role,
    ) -> Option<Self> {
        let (earlier, record) = panels.split_at_mut_checked(slab as usize)?;
        let header = earlier.get_mut(panel as usize..)?.get_mut(HEADER_WORDS..)?;
        let (minor_labels, rest) = header.split_at_mut_checked(layout.groups)?;
        let major_ties = rest.get_mut(..layout.groups)?;
        let (tag, rest) = record.get_mut(..layout.slab_words(role))?.split_at_mut_checked(WIDTH)?;
        let (planes, members) = rest.split_at_mut_checked(layout.plane_words())?;
        Some(Self { minor_labels, major_ties, tag: tag.first_mut()?, planes, members })
    }
}

/// The label of a major group, which is one of the minor list's groups.
pub(super) fn major_label(group: usize) -> u32 {
    ((group * LANES) as u32) << LABEL_SHIFT
}

/// Gives each group a lane, and writes its label. The largest groups come first, so that the
/// groups of a band need about the same number of slabs.
pub(super) fn assign_lanes(layout: &Layout, groups: Buckets<'_>, labels: &mut [u32]) {
    let starts = groups.starts.get(..labels.len() + 1).unwrap_or_default();
    let ends = starts.get(1..).unwrap_or_default();
    // A group's number breaks ties between equal sizes.
    let key = |(group, (start, end)): (u32, (&u32, &u32))| end.wrapping_sub(*start) << 10 | group;
    let keys = || (0..starts.len() as u32).zip(starts.iter().zip(ends)).map(key);
    for (label, own) in labels.iter_mut().zip(keys()) {
        let lane = keys().map(|other| u32::from(other > own)).sum::<u32>() as usize;
        *label = ((lane / LANES * layout.band_words() + lane % LANES) as u32) << LABEL_SHIFT;
    }
}

/// The lane that a label names, if it is in this band.
pub(super) fn lane_in_band(layout: &Layout, label: u32, band: u32) -> Option<usize> {
    let index = (label >> LABEL_SHIFT) as usize;
    let lane = index.wrapping_sub(layout.band_words().wrapping_mul(band as usize));
    (lane < LANES).then_some(lane)
}
