//! The vector join of one block, as a machine that does a bounded piece of work at a time.
//!
//! ```text
//! for each tile of column sets that fits the workspace
//!     for as many sets of odd rows as fit: list both colours, and slice them into a panel
//!         for each set of even rows: list both colours
//!             for each slab of each panel: match it against the list of its colour
//! ```
//!
//! The sum is linear in the major colour's placements, so a major list that outgrows its region
//! is cut anywhere, and its row set comes round again for the rest.
//!
//! A method returns `None` only if the state or the workspace has been overwritten.

mod matching;
mod preparing;

use super::backend::{Backend, WIDTH};
use super::workspace::{Layout, Regions};
use super::{MAJOR, Role};
use crate::count::block::Block;
use crate::count::class::{Class, Walk};
use crate::count::split::{Axis, EVEN_COLUMNS, EVEN_ROWS, ODD_COLUMNS, ODD_ROWS};

/// What the next step does. An integer, not an enum: C may overwrite the state.
type Phase = u8;
const DONE: Phase = 0;
const START_ROWS: Phase = 1;
const LIST: Phase = 2;
const SLICE: Phase = 3;
const MATCH: Phase = 4;
const NEXT_ROWS: Phase = 5;

/// What a step works with.
struct Context<'a> {
    backend: Backend,
    layout: Layout,
    regions: Regions<'a>,
    allowed: &'a [u32],
}

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::count) struct VectorJoin {
    /// The sum so far.
    pub thirds: u64,
    phase: Phase,
    /// The axis of the current rows: odd for a panel, even for a list.
    rows: u8,
    /// The colour being listed or sliced.
    role: u8,
    /// Non-zero if the block's panels did not all fit the workspace at once.
    in_pieces: u8,
    /// The words skipped to align the vectors. It is kept, so that the workspace may move.
    skip: u8,
    /// The index of the newest panel's odd rows, which symmetry lets keep the most.
    newest: u32,
    /// The light set of the current rows.
    row_set: u32,
    /// The entries in the list being made, or once both are, in the major one.
    len: u32,
    /// The offsets of the current panel, of its current slab, and of the end of the panels.
    panel: u32,
    slab: u32,
    end: u32,
    /// While slicing: the band, and the placements of each group or of the list that are done.
    band: u32,
    sliced: u32,
    block: Block,
    /// By role, for the current rows.
    classes: [Class; 2],
    minor_walk: Walk,
    /// By axis of rows: either may stand in the middle of a list that was cut.
    major_walks: [Walk; 2],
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

    /// Works while the budget lasts, and tells whether the block is finished.
    pub(in crate::count) fn run(
        &mut self,
        backend: Backend,
        allowed: &[u32],
        words: &mut [u32],
        budget: &mut u32,
    ) -> Option<bool> {
        // The layout must not depend on the address, or neither would the number of steps.
        let layout =
            Layout::new(&self.block.split, backend.kernel, words.len().checked_sub(WIDTH)?)?;
        let words = words.get_mut(..words.len() + usize::from(self.skip) - WIDTH)?;
        let regions = layout.carve(words.get_mut(self.skip.into()..)?);
        let context = &mut Context { backend, layout, regions, allowed };
        while *budget > 0 && self.phase != DONE {
            *budget -= 1;
            match self.phase {
                START_ROWS => self.start_rows(context),
                LIST => self.list(context)?,
                SLICE if layout.is_sieved(self.role()) => self.slice_sieved(context)?,
                SLICE => self.slice_lanes(context)?,
                MATCH => self.match_slab(context)?,
                _ => self.next_rows(context),
            }
        }
        Some(self.phase == DONE)
    }

    fn rows(&self) -> Axis {
        usize::from(self.rows & 1)
    }

    fn role(&self) -> Role {
        usize::from(self.role) & MAJOR
    }

    /// How many of the tile's groups of a colour go with the odd rows at this index.
    fn kept(&self, layout: &Layout, role: Role, odd_rows: u32) -> usize {
        self.block.kept_groups(self.classes[role & MAJOR].columns(), odd_rows, layout.groups)
    }

    fn start_panels(&mut self) {
        (self.phase, self.rows, self.end) = (START_ROWS, ODD_ROWS as u8, 0);
    }

    fn start_lists(&mut self) {
        self.block.at[EVEN_ROWS] = self.block.start[EVEN_ROWS];
        (self.phase, self.rows) = (START_ROWS, EVEN_ROWS as u8);
    }

    /// The loops of the outline above, from the innermost out.
    fn next_rows(&mut self, Context { layout, regions, .. }: &mut Context<'_>) {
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
