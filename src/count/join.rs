//! The join of one block of terms, as a machine that does a bounded piece of work at a time.
//!
//! ```text
//! for each tile of column sets that fits the workspace
//!     for as many sets of odd rows as fit: list, sort and slice them into panels
//!         for each set of even rows: list and sort it
//!             for each slab of each panel: match it against the list
//! ```
//!
//! The sum is linear in the major colour's placements, so a major list that outgrows its region
//! is cut anywhere, and its row set comes round again for the rest.
//!
//! A method returns `None` only if the state or the workspace has been overwritten.

use super::buckets::{self, Buckets};
use super::class::{self, Class, SIGNATURE_BITS, Stop, Walk};
use super::kernel::{Backend, Hits, Job, TIES_SHIFT, Work};
use super::panel::{self, HEADER_WORDS, Header};
use super::plan::Block;
use super::slab::{LANE_BITS, Slab};
use super::split::{Axis, EVEN_COLUMNS, EVEN_ROWS, ODD_COLUMNS, ODD_ROWS, Split};
use super::workspace::{Layout, Regions};

/// What the next step does. An integer, not an enum: C may overwrite the state.
type Phase = u8;
const DONE: Phase = 0;
const START_TILE: Phase = 1;
const START_ROWS: Phase = 2;
const LIST_MINOR: Phase = 3;
const LIST_MAJOR: Phase = 4;
const SORT: Phase = 5;
const SLICE_MINOR: Phase = 6;
const SLICE_MAJOR: Phase = 7;
const MATCH: Phase = 8;
const NEXT_ROWS: Phase = 9;

/// What a step works with.
pub(super) struct Context<'a> {
    pub backend: Backend,
    pub layout: Layout,
    pub regions: Regions<'a>,
    pub allowed: &'a [u32],
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Join {
    /// The sum so far.
    pub thirds: u64,
    phase: Phase,
    /// The axis of the rows being listed: odd for a panel, even for a list.
    rows: u8,
    /// Non-zero if all of the block's panels fit the workspace at once.
    in_one_piece: u8,
    /// By axis, the index of the current set of rows, or of the tile's first set of columns.
    at: [u32; 4],
    /// The ties of the current set of rows.
    ties: u32,
    /// The index of the odd rows of the newest panel, which symmetry lets keep the most.
    newest: u32,
    minor_len: u32,
    major_len: u32,
    /// The offsets of the current panel, of its current slab, and of the end of the panels.
    panel: u32,
    slab: u32,
    end: u32,
    /// While slicing: the band, and the placements of each group or of the list that are done.
    band: u32,
    sliced: u32,
    pub block: Block,
    minor: Class,
    major: Class,
    minor_walk: Walk,
    /// For each axis of rows.
    major_walks: [Walk; 2],
}

impl Join {
    /// Starts on a block. If it differs from the last only in its even rows, the panels stay.
    pub(super) fn start(&mut self, block: &Block) {
        let same = |axis| block.range(axis) == self.block.range(axis);
        let reuse = self.in_one_piece != 0
            && self.phase == DONE
            && self.end > 0
            && block.split.size() == self.block.split.size()
            && (ODD_ROWS..ODD_COLUMNS + 1).all(same);
        (self.block, self.thirds) = (*block, 0);
        self.at[EVEN_COLUMNS] = block.range(EVEN_COLUMNS).start;
        self.at[ODD_COLUMNS] = block.range(ODD_COLUMNS).start;
        self.major_walks = Default::default();
        if reuse {
            self.at[ODD_ROWS] = block.range(ODD_ROWS).end;
            self.start_lists();
        } else {
            self.phase = START_TILE;
        }
    }

    pub(super) fn forget_panels(&mut self) {
        self.in_one_piece = 0;
    }

    pub(super) fn is_done(&self) -> bool {
        self.phase == DONE
    }

    pub(super) fn step(&mut self, context: &mut Context<'_>) -> Option<()> {
        match self.phase {
            START_TILE => self.start_tile(context),
            START_ROWS => self.start_rows(context),
            LIST_MINOR => self.list_minor(context)?,
            LIST_MAJOR => self.list_major(context)?,
            SORT => self.sort(context)?,
            SLICE_MINOR => self.slice_minor(context)?,
            SLICE_MAJOR => self.slice_major(context)?,
            MATCH => self.match_slab(context)?,
            NEXT_ROWS => self.next_rows(context),
            _ => return None,
        }
        Some(())
    }

    fn split(&self) -> &Split {
        &self.block.split
    }

    fn rows(&self) -> Axis {
        usize::from(self.rows & 1)
    }

    /// How many of the tile's sets of these columns go with the odd rows at this index.
    fn kept(&self, layout: &Layout, columns: Axis, odd_rows: u32) -> usize {
        let end = self.block.range(columns).end.min(self.split().kept(columns, odd_rows));
        (end.saturating_sub(self.at[columns & 3]) as usize).min(layout.groups)
    }

    /// The tile's sets of a class's columns that go with the newest panel.
    fn sets<'a>(&self, layout: &Layout, sets: &'a [&mut [u32]; 2], class: &Class) -> &'a [u32] {
        let kept = self.kept(layout, class.columns(), self.newest);
        sets[class.columns() & 1].get(..kept).unwrap_or_default()
    }

    /// The ties of one of those sets.
    fn column_ties(&self, class: &Class, sets: &[u32], group: usize) -> u32 {
        let index = self.at[class.columns()].wrapping_add(group as u32);
        self.split().ties(class.columns(), index, *sets.get(group).unwrap_or(&0), self.newest)
    }

    fn start_tile(&mut self, context: &mut Context<'_>) {
        for (columns, sets) in (EVEN_COLUMNS..).zip(&mut context.regions.sets) {
            self.split().sets(columns, self.at[columns & 3], sets);
        }
        self.at[ODD_ROWS] = self.block.range(ODD_ROWS).start;
        let fits = |axis| self.block.range(axis).len() <= context.layout.groups;
        self.in_one_piece = u8::from(fits(EVEN_COLUMNS) && fits(ODD_COLUMNS));
        self.start_panels();
    }

    fn start_panels(&mut self) {
        (self.phase, self.rows, self.end) = (START_ROWS, ODD_ROWS as u8, 0);
    }

    fn start_lists(&mut self) {
        self.at[EVEN_ROWS] = self.block.range(EVEN_ROWS).start;
        (self.phase, self.rows) = (START_ROWS, EVEN_ROWS as u8);
    }

    fn start_rows(&mut self, context: &mut Context<'_>) {
        let (rows, split) = (self.rows(), self.block.split);
        if rows == ODD_ROWS {
            self.newest = self.at[ODD_ROWS];
        }
        let set = split.set(rows, self.at[rows]);
        self.ties = split.ties(rows, self.at[rows], set, self.newest);
        self.minor = Class::new(&split, context.allowed, split.minor(), rows, set);
        self.major = Class::new(&split, context.allowed, split.minor() ^ 1, rows, set);
        (self.minor_walk, self.minor_len, self.major_len) = (Walk::default(), 0, 0);
        self.phase = LIST_MINOR;
    }

    fn list_minor(&mut self, Context { layout, regions, .. }: &mut Context<'_>) -> Option<()> {
        let sets = self.sets(layout, &regions.sets, &self.minor);
        let (split, len) = (&self.block.split, &mut self.minor_len);
        match self.minor_walk.run(split, &self.minor, sets, regions.minor, len) {
            Stop::Paused => {}
            Stop::Full => return None,
            Stop::Done => self.phase = if *len == 0 { NEXT_ROWS } else { LIST_MAJOR },
        }
        Some(())
    }

    fn list_major(&mut self, Context { layout, regions, .. }: &mut Context<'_>) -> Option<()> {
        let sets = self.sets(layout, &regions.sets, &self.major);
        let rows = self.rows();
        let (walk, entries) = (&mut self.major_walks[rows], regions.unsorted.as_chunks_mut().0);
        match walk.run(&self.block.split, &self.major, sets, entries, &mut self.major_len) {
            Stop::Paused => return Some(()),
            Stop::Full => {}
            Stop::Done => *walk = Walk::default(),
        }
        self.phase = if self.major_len == 0 { NEXT_ROWS } else { SORT };
        Some(())
    }

    fn sort(&mut self, Context { layout, regions, .. }: &mut Context<'_>) -> Option<()> {
        let minor = regions.minor.get(..self.minor_len as usize)?;
        buckets::index_groups(minor, regions.minor_starts);
        let unsorted = regions.unsorted.as_chunks().0.get(..self.major_len as usize)?;
        buckets::sort_by_signature(unsorted, regions.major, regions.major_starts);
        if self.rows() == EVEN_ROWS {
            (self.phase, self.panel, self.slab) = (MATCH, 0, 0);
            return Some(());
        }
        regions
            .unsorted
            .iter_mut()
            .zip(&*regions.major_starts)
            .for_each(|(next, start)| *next = *start);
        let sets = self.sets(layout, &regions.sets, &self.minor);
        let labels = regions
            .panels
            .get_mut(self.end as usize..)?
            .get_mut(HEADER_WORDS..HEADER_WORDS + sets.len())?;
        let groups = Buckets { entries: minor, starts: regions.minor_starts };
        panel::assign_lanes(layout, groups, labels, |group| {
            self.column_ties(&self.minor, sets, group)
        });
        self.panel = self.end;
        self.end += layout.header_words() as u32;
        (self.phase, self.band, self.sliced) = (SLICE_MINOR, 0, 0);
        Some(())
    }

    fn slice_minor(&mut self, Context { layout, regions, .. }: &mut Context<'_>) -> Option<()> {
        let (earlier, record) = regions.panels.split_at_mut_checked(self.end as usize)?;
        let (tag, planes) =
            record.get_mut(..layout.minor_slab_words())?.split_at_mut_checked(layout.width)?;
        *tag.first_mut()? = self.band << 1 | u32::from(self.sliced == 0);
        let kept = self.kept(layout, self.minor.columns(), self.newest);
        let labels = Header::read(earlier, self.panel)?.1.get(..kept)?;
        let more = Slab::new(planes, layout.width, self.split().n(), &self.minor).fill_lanes(
            Buckets { entries: regions.minor, starts: regions.minor_starts },
            labels.iter().map(|&label| panel::lane_in_band(layout, label, self.band)),
            self.sliced as usize,
        );
        self.end += layout.minor_slab_words() as u32;
        self.sliced += LANE_BITS as u32;
        if !more {
            (self.band, self.sliced) = (self.band + 1, 0);
            if self.band as usize * layout.lanes() >= kept {
                (self.phase, self.slab) = (SLICE_MAJOR, self.end);
            }
        }
        Some(())
    }

    fn slice_major(&mut self, Context { layout, regions, .. }: &mut Context<'_>) -> Option<()> {
        let record =
            regions.panels.get_mut(self.end as usize..)?.get_mut(..layout.major_slab_words())?;
        let (tag, rest) = record.split_at_mut_checked(layout.width)?;
        let (planes, labels) = rest.split_at_mut_checked(layout.plane_words())?;
        let sets = self.sets(layout, &regions.sets, &self.major);
        let label = |position: usize, entry| {
            let group = class::group(entry) as usize;
            if let Some(label) = labels.get_mut(position) {
                let ties = self.column_ties(&self.major, sets, group);
                *label = (group * layout.lanes()) as u32 | ties << TIES_SHIFT;
            }
        };
        let entries = regions.major.get(..self.major_len as usize)?;
        let sorted = Buckets { entries, starts: regions.major_starts };
        let slab = Slab::new(planes, layout.width, self.split().n(), &self.major);
        *tag.first_mut()? = slab.fill_alike(sorted, regions.unsorted, label);
        self.end += layout.major_slab_words() as u32;
        self.sliced += 32 * layout.width as u32;
        if self.sliced >= self.major_len {
            let header =
                Header { odd_rows: self.newest, ties: self.ties, major: self.slab, end: self.end };
            header.write(regions.panels, self.panel)?;
            self.phase = NEXT_ROWS;
        }
        Some(())
    }

    fn match_slab(&mut self, context: &mut Context<'_>) -> Option<()> {
        let Context { backend, layout, regions, .. } = context;
        let split = self.block.split;
        let (header, lanes) = Header::read(regions.panels, self.panel)?;
        let even_rows = self.at[EVEN_ROWS];
        if even_rows >= split.kept(EVEN_ROWS, header.odd_rows) {
            self.slab = header.end;
        } else {
            self.slab = self.slab.max(self.panel + layout.header_words() as u32);
            let (tag, rest) =
                regions.panels.get(self.slab as usize..)?.split_at_checked(layout.width)?;
            let (tag, (planes, labels)) =
                (*tag.first()?, rest.split_at_checked(layout.plane_words())?);
            let (class, work) = if self.slab < header.major {
                self.slab += layout.minor_slab_words() as u32;
                let kept = self.kept(layout, self.minor.columns(), header.odd_rows);
                let band = regions
                    .sums
                    .get_mut((tag as usize >> 1).wrapping_mul(layout.band_words())..)?;
                let sums = band.get_mut(..kept * layout.lanes())?;
                if tag & 1 == 1 {
                    sums.fill(0);
                }
                let groups = Buckets { entries: regions.minor, starts: regions.minor_starts };
                (&self.minor, Work::Count { groups, sums })
            } else {
                self.slab += layout.major_slab_words() as u32;
                let bits = buckets::signature_bits(self.major_len);
                // Even rows are never palindromes that count, so their ties need no set.
                let ties =
                    header.ties.wrapping_add(split.ties(EVEN_ROWS, even_rows, 0, header.odd_rows));
                let hits = Hits {
                    list: Buckets { entries: regions.major, starts: regions.major_starts },
                    free_bits: (!tag >> (SIGNATURE_BITS - bits) & ((1 << bits) - 1)) as usize,
                    kept_groups: self.kept(layout, self.major.columns(), header.odd_rows) as u32,
                    labels,
                    lanes,
                    sums: regions.sums,
                    weights: [0, 1, 2, 3]
                        .map(|more| split.weights()[ties.wrapping_add(more) as usize & 3].into()),
                    queue: regions.queue,
                };
                (&self.major, Work::Sum(hits))
            };
            let columns = split.lines(class.columns()) as usize;
            let job = Job { planes, rows: class.rows(), columns, tables: regions.tables, work };
            self.thirds = self.thirds.wrapping_add((backend.run)(job));
        }
        if self.slab >= header.end {
            self.panel = header.end;
            if self.panel >= self.end {
                self.phase = NEXT_ROWS;
            }
        }
        Some(())
    }

    /// The loops of the module's outline, from the innermost out.
    fn next_rows(&mut self, Context { layout, regions, .. }: &mut Context<'_>) {
        let rows = self.rows();
        self.at[rows] += u32::from(self.major_walks[rows].is_at_start());
        self.phase = START_ROWS;
        let odd_rows_left = self.at[ODD_ROWS] < self.block.range(ODD_ROWS).end;
        if rows == ODD_ROWS {
            let has_room = self.end as usize + layout.panel_words() <= regions.panels.len();
            if odd_rows_left && has_room {
                return;
            }
            self.in_one_piece &= u8::from(!odd_rows_left);
            self.start_lists();
        }
        let kept = self.split().kept(EVEN_ROWS, self.newest);
        if self.end > 0 && self.at[EVEN_ROWS] < self.block.range(EVEN_ROWS).end.min(kept) {
            return;
        }
        if odd_rows_left {
            return self.start_panels();
        }
        self.phase = START_TILE;
        for columns in [EVEN_COLUMNS, ODD_COLUMNS] {
            self.at[columns] += layout.groups as u32;
            if self.at[columns] < self.block.range(columns).end {
                return;
            }
            self.at[columns] = self.block.range(columns).start;
        }
        self.phase = DONE;
    }
}
