//! Where a vector join stands, and the order of its row sets and tiles.

use crate::count::block::Block;
use crate::count::class::{Class, Walk};
use crate::count::split::{EVEN_COLUMNS, EVEN_ROWS, ODD_COLUMNS, ODD_ROWS};
use crate::count::vector::layout::Layout;
use crate::simd::count::WIDTH;
use crate::slot::Slot;

/// What the next step does. An integer, not an enum: C may overwrite the state.
pub(super) type Phase = u8;
pub(super) const DONE: Phase = 0;
pub(super) const START_TILE: Phase = 1;
pub(super) const MAKE_PANEL: Phase = 2;
pub(super) const MAKE_PROBES: Phase = 3;
pub(super) const MATCH: Phase = 4;

/// The join of one block. It holds only integers, and any values are safe.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub(in crate::count) struct VectorJoin {
    /// The sum so far.
    pub thirds: u64,
    pub(super) phase: Phase,
    /// The words skipped to align the vectors. It is kept, so that the workspace may move.
    pub(super) skip: u8,
    pub(super) block: Block,
    pub(super) listing: Listing,
    pub(super) panels: Panels,
    pub(super) matching: Matching,
}

/// The list that [`MAKE_PANEL`] or [`MAKE_PROBES`] is making.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub(super) struct Listing {
    /// The set of rows that was listed last, and its classes by role. [`MATCH`] reads them too,
    /// since the probes were made from them.
    pub light: u32,
    pub classes: [Class; 2],
    /// The entries so far.
    pub len: u32,
    /// The index of the pool's first set of odd rows.
    pub first_set: u32,
    /// The major colour's walks, by axis of rows. Each may wait where its list was cut.
    pub walks: [Walk; 2],
}

/// What [`MAKE_PANEL`] has left in the workspace.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub(super) struct Panels {
    /// The offset at which they end.
    pub end: u32,
    /// The index of their last set of odd rows. Symmetry keeps the most terms with that one.
    pub last_set: u32,
    /// Non-zero if they have replaced others of the same block.
    are_partial: u8,
}

/// How far [`MATCH`] has got.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub(super) struct Matching {
    /// The offset of the current panel.
    pub panel: u32,
    /// 0 for the minor slabs. The major slabs take passes from 1 on: one for each bucket of hits.
    pub pass: u32,
    /// The offset of the next slab from the first of this pass.
    pub slab: u32,
}

impl VectorJoin {
    pub(in crate::count) fn aligned_for(workspace: &[impl Slot<u32>]) -> Self {
        let skip = workspace.as_ptr().addr().wrapping_neg() / size_of::<u32>() % WIDTH;
        Self { skip: skip as u8, ..Self::default() }
    }

    /// Starts on a block. If it differs from the last only in its even rows, the panels stay.
    pub(in crate::count) fn start(&mut self, block: &Block) {
        let old = *self;
        *self = Self { phase: START_TILE, skip: old.skip, block: *block, ..Self::default() };
        let has_all_panels = old.phase == DONE && old.panels.are_partial == 0 && old.panels.end > 0;
        let same = |axis| block.range(axis) == old.block.range(axis);
        if has_all_panels && block.split == old.block.split && (ODD_ROWS..=ODD_COLUMNS).all(same) {
            self.block.at[ODD_ROWS] = block.end[ODD_ROWS];
            (self.phase, self.panels) = (MAKE_PROBES, old.panels);
        }
    }

    /// Whether symmetry keeps any term with the current even rows and these odd rows.
    pub(super) fn keeps_even_rows(&self, odd_rows: u32) -> bool {
        self.block.at[EVEN_ROWS] < self.block.kept_end(EVEN_ROWS, odd_rows)
    }

    pub(super) fn has_odd_rows_left(&self) -> bool {
        self.block.at[ODD_ROWS] < self.block.end[ODD_ROWS]
    }

    /// The next work: probes of the current even rows, or more panels, or another tile.
    pub(super) fn next_phase(&mut self, layout: &Layout) -> Phase {
        if self.panels.end > 0 && self.keeps_even_rows(self.panels.last_set) {
            return MAKE_PROBES;
        }
        let mut columns = [EVEN_COLUMNS, ODD_COLUMNS].into_iter();
        let phase = if self.has_odd_rows_left() {
            MAKE_PANEL
        } else if columns.any(|axis| self.block.advance(axis, layout.groups)) {
            START_TILE
        } else {
            return DONE;
        };
        self.panels = Panels { are_partial: 1, ..Panels::default() };
        phase
    }
}
