//! Where a vector join stands, and the order of its row sets and tiles.

use crate::count::block::Block;
use crate::count::class::{Class, Walk};
use crate::count::split::{Axis, EVEN_COLUMNS, EVEN_ROWS, ODD_COLUMNS, ODD_ROWS};
use crate::count::vector::layout::{Layout, MAJOR, Role};
use crate::count::vector::regions::Regions;
use crate::count::vector::simd::WIDTH;

/// What the next step does. An integer, not an enum: C may overwrite the state.
pub(super) type Phase = u8;
pub(super) const DONE: Phase = 0;
pub(super) const START_TILE: Phase = 1;
pub(super) const START_ROWS: Phase = 2;
pub(super) const LIST: Phase = 3;
pub(super) const PACK: Phase = 4;
pub(super) const MATCH: Phase = 5;
pub(super) const NEXT_ROWS: Phase = 6;

/// What a step works with.
pub(super) struct Context<'a> {
    pub layout: Layout,
    pub regions: Regions<'a>,
    pub allowed: &'a [u32],
}

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::count) struct VectorJoin {
    /// The sum so far.
    pub thirds: u64,
    pub(super) phase: Phase,
    /// The axis of the current rows: odd for a panel, even for a list of probes.
    pub(super) rows: u8,
    /// The colour being listed or packed.
    pub(super) role: u8,
    /// Non-zero if the block's panels did not all fit the workspace at once.
    in_pieces: u8,
    /// The words skipped to align the vectors. It is kept, so that the workspace may move.
    pub(super) skip: u8,
    /// The indices of odd rows: the newest panel's first and last, and those being listed.
    /// Symmetry keeps the most terms with the last.
    pub(super) first: u32,
    pub(super) newest: u32,
    pub(super) listing: u32,
    /// The light set of the current even rows.
    pub(super) even_set: u32,
    /// The entries listed so far.
    pub(super) len: u32,
    /// The offsets of the current panel, and of the end of the panels.
    pub(super) panel: u32,
    pub(super) end: u32,
    /// While packing: the offset of the panel's minor slabs.
    pub(super) minor_start: u32,
    /// While matching: the offset of the next slab, and the bucket of probes that it meets.
    pub(super) slab: u32,
    pub(super) bucket: u32,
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
        self.start_panels(START_TILE);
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

    pub(super) fn has_panels(&self) -> bool {
        self.rows() == EVEN_ROWS && self.end > 0
    }

    /// How many of the tile's groups of a current class go with the odd rows at this index.
    pub(super) fn kept(&self, layout: &Layout, role: Role, odd_rows: u32) -> usize {
        self.block.kept_groups(self.classes[role & MAJOR].columns(), odd_rows, layout.groups)
    }

    /// Whether the current even rows go with the odd rows at this index.
    pub(super) fn keeps_even_rows(&self, odd_rows: u32) -> bool {
        self.block.at[EVEN_ROWS] < self.block.kept_end(EVEN_ROWS, odd_rows)
    }

    fn start_panels(&mut self, phase: Phase) {
        (self.phase, self.rows, self.end) = (phase, ODD_ROWS as u8, 0);
    }

    fn start_lists(&mut self) {
        self.block.at[EVEN_ROWS] = self.block.start[EVEN_ROWS];
        (self.phase, self.rows) = (START_ROWS, EVEN_ROWS as u8);
    }

    /// The loops of the join's outline, from the innermost out.
    pub(super) fn next_rows(&mut self, Context { layout, regions, .. }: &mut Context<'_>) {
        self.phase = START_ROWS;
        let odd_rows_left = self.block.at[ODD_ROWS] < self.block.end[ODD_ROWS];
        if self.rows() == ODD_ROWS {
            if odd_rows_left
                && layout.panel_len() <= regions.panels.len().saturating_sub(self.end as usize)
            {
                return;
            }
            self.start_lists();
        } else if self.major_walks[EVEN_ROWS].is_at_start() {
            self.block.at[EVEN_ROWS] = self.block.at[EVEN_ROWS].wrapping_add(1);
        }
        if self.end > 0 && self.keeps_even_rows(self.newest) {
            return;
        }
        if odd_rows_left {
            self.start_panels(START_ROWS);
        } else if [EVEN_COLUMNS, ODD_COLUMNS]
            .into_iter()
            .any(|axis| self.block.advance(axis, layout.groups))
        {
            self.block.at[ODD_ROWS] = self.block.start[ODD_ROWS];
            self.start_panels(START_TILE);
        } else {
            self.phase = DONE;
            return;
        }
        self.in_pieces = 1;
    }
}
