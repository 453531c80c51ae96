//! A *panel*: the slabs of both colours for one set of odd rows, as they lie in the workspace.
//!
//! | record | parts |
//! |---|---|
//! | header | a [`Header`], then the [`Columns`] |
//! | slab in lanes | the band of each of its pieces; planes |
//! | sieved slab | the signature that all its placements share; planes; each one's label |

use super::simd::Words;
use super::workspace::{HEADER_WORDS, Layout, Role};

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

/// What a panel knows of the tile's column sets. A group of one colour's slabs is a group of the
/// other colour's list, and so has a row in that colour's sums.
pub(super) struct Columns<'a> {
    /// For each minor group, its lane, as a label.
    pub minor_labels: &'a mut [u32],
    /// The ties of each minor lane, and of each major group.
    pub minor_ties: &'a mut [u32],
    pub major_ties: &'a mut [u32],
    /// By role: for each lane, where its group's row starts.
    pub orders: [&'a mut [u32]; 2],
}

/// One slab's record, and its panel's columns.
pub(super) struct Record<'a> {
    pub columns: Columns<'a>,
    pub tags: &'a mut Words,
    pub planes: &'a mut [u32],
    pub labels: &'a mut [u32],
    /// As many words again, after the record, to prefetch. The last record may have none.
    pub next: &'a [u32],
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
        let mut arrays = earlier.get_mut(panel as usize..)?.get_mut(HEADER_WORDS..)?;
        let mut next = || arrays.split_off_mut(..layout.groups);
        let columns = Columns {
            minor_labels: next()?,
            minor_ties: next()?,
            major_ties: next()?,
            orders: [next()?, next()?],
        };
        let (record, later) = record.split_at_mut_checked(layout.slab_words(role))?;
        let next = later.get(..record.len()).unwrap_or_default();
        let (tags, rest) = record.split_first_chunk_mut()?;
        let (planes, labels) = rest.split_at_mut_checked(layout.plane_words())?;
        Some(Self { columns, tags, planes, labels, next })
    }
}
