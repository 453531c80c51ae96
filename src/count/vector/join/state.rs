//! Where a vector join stands, and the order of its row sets and tiles.

use crate::count::block::Block;
use crate::count::class::{Class, Walk};
use crate::count::split::{Axis, EVEN_COLUMNS, EVEN_ROWS, ODD_COLUMNS, ODD_ROWS};
use crate::count::vector::simd::WIDTH;
use crate::count::vector::workspace::{Layout, MAJOR, Regions, Role};

/// What the next step does. An integer, not an enum: C may overwrite the state.
pub(super) type Phase = u8;
pub(super) const DONE: Phase = 0;
pub(super) const START_ROWS: Phase = 1;
pub(super) const LIST: Phase = 2;
pub(super) const SLICE: Phase = 3;
pub(super) const MATCH: Phase = 4;
pub(super) const NEXT_ROWS: Phase = 5;

/// What a step works with.
pub(super) struct Context<'a> {
    pub(super) layout: Layout,
    pub(super) regions: Regions<'a>,
    pub(super) allowed: &'a [u32],
}

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::count) struct VectorJoin {
    /// The sum so far.
    pub thirds: u64,
    pub(super) phase: Phase,
    /// The axis of the current rows: odd for a panel, even for a list.
    pub(super) rows: u8,
    /// The colour being listed or sliced.
    pub(super) role: u8,
    /// Non-zero if the block's panels did not all fit the workspace at once.
    pub(super) in_pieces: u8,
    /// The words skipped to align the vectors. It is kept, so that the workspace may move.
    pub(super) skip: u8,
    /// The index of the newest panel's odd rows, which symmetry lets keep the most.
    pub(super) newest: u32,
    /// The light set of the current rows.
    pub(super) row_set: u32,
    /// The entries in the list being made, or once both are, in the major one.
    pub(super) len: u32,
    /// The offsets of the current panel, of its current slab, and of the end of the panels.
    pub(super) panel: u32,
    pub(super) slab: u32,
    pub(super) end: u32,
    /// While slicing: where the panel's major slabs start.
    pub(super) major_start: u32,
    /// While slicing: the band, and the placements of each group or of the list that are done.
    pub(super) band: u32,
    pub(super) sliced: u32,
    pub(super) block: Block,
    /// By role, for the current rows.
    pub(super) classes: [Class; 2],
    pub(super) minor_walk: Walk,
    /// By axis of rows: either may stand in the middle of a list that was cut.
    pub(super) major_walks: [Walk; 2],
}

impl VectorJoin {
    pub(in crate::count) fn aligned_for(workspace: &[u32]) -> Self {
        let skip = workspace.as_ptr().addr().wrapping_neg() / size_of::<u32>() % WIDTH;
        Self { skip: skip as u8, ..Self::default() }
    }

    /// Starts on a block. If it differs from the last only in its even rows, the panels stay.
    pub(in crate::count) fn start(&mut self, block: &Block) {
        let old = *self;
        *self = Self { skip: old.skip, block: *block, ..Self::default() };
        self.start_panels();
        let resident = old.phase == DONE && old.in_pieces == 0 && old.end > 0;
        let same = |axis| block.range(axis) == old.block.range(axis);
        if resident && block.split == old.block.split && (ODD_ROWS..ODD_COLUMNS + 1).all(same) {
            (self.newest, self.end) = (old.newest, old.end);
            self.block.at[ODD_ROWS] = block.end[ODD_ROWS];
            self.start_lists();
        }
    }

    pub(super) fn rows(&self) -> Axis {
        usize::from(self.rows & 1)
    }

    pub(super) fn role(&self) -> Role {
        usize::from(self.role) & MAJOR
    }

    /// How many of the tile's groups of a colour go with the odd rows at this index.
    pub(super) fn kept(&self, layout: &Layout, role: Role, odd_rows: u32) -> usize {
        self.block.kept_groups(self.classes[role & MAJOR].columns(), odd_rows, layout.groups)
    }

    pub(super) fn start_panels(&mut self) {
        (self.phase, self.rows, self.end) = (START_ROWS, ODD_ROWS as u8, 0);
    }

    pub(super) fn start_lists(&mut self) {
        self.block.at[EVEN_ROWS] = self.block.start[EVEN_ROWS];
        (self.phase, self.rows) = (START_ROWS, EVEN_ROWS as u8);
    }

    /// The loops of the outline above, from the innermost out.
    pub(super) fn next_rows(&mut self, Context { layout, regions, .. }: &mut Context<'_>) {
        let rows = self.rows();
        self.block.at[rows] += u32::from(self.major_walks[rows].is_at_start());
        self.phase = START_ROWS;
        let odd_rows_left = self.block.at[ODD_ROWS] < self.block.end[ODD_ROWS];
        if rows == ODD_ROWS {
            if odd_rows_left && self.end as usize + layout.panel_words() <= regions.panels.len() {
                return;
            }
            self.start_lists();
        }
        if self.end > 0 && self.block.at[EVEN_ROWS] < self.block.kept_end(EVEN_ROWS, self.newest) {
            return;
        }
        if !odd_rows_left {
            let mut columns = [EVEN_COLUMNS, ODD_COLUMNS].into_iter();
            if !columns.any(|axis| self.block.advance(axis, layout.groups)) {
                self.phase = DONE;
                return;
            }
            self.block.at[ODD_ROWS] = self.block.start[ODD_ROWS];
        }
        self.in_pieces = 1;
        self.start_panels();
    }
}
