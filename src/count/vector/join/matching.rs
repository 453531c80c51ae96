//! The step that hands one slab and one list to the kernel.

use super::state::{Context, NEXT_ROWS, VectorJoin};
use crate::count::split::EVEN_ROWS;
use crate::count::vector::job::{Hits, Lanes, Then};
use crate::count::vector::list::{self, SIGNATURE_BITS};
use crate::count::vector::panel::{Header, Record};
use crate::count::vector::simd::{Simd, WIDTH, isolated};
use crate::count::vector::tables::{self, for_table_count};
use crate::count::vector::workspace::{MAJOR, MINOR, Role};
use crate::count::vector::{hits, lanes};

/// From this imbalance on, few enough entries have a hit for a branch on it to be predicted.
const RARE_HITS: u32 = 6;

impl VectorJoin {
    pub(super) fn match_slab(&mut self, simd: impl Simd, context: &mut Context<'_>) -> Option<()> {
        let header = Header::read(context.regions.panels, self.panel)?;
        if header.end <= self.panel {
            return None;
        }
        self.slab = self.slab.max(self.panel + context.layout.header_words() as u32);
        if self.block.at[EVEN_ROWS] < self.block.kept_end(EVEN_ROWS, header.odd_rows) {
            let role = if self.slab < header.major { MINOR } else { MAJOR };
            self.thirds = self.thirds.wrapping_add(self.run_kernel(simd, context, &header, role)?);
            self.slab += context.layout.slab_words(role) as u32;
        } else {
            self.slab = header.end;
        }
        if self.slab >= header.end {
            self.panel = header.end;
            if self.panel >= self.end {
                self.phase = NEXT_ROWS;
            }
        }
        Some(())
    }

    fn run_kernel<S: Simd>(
        &self,
        simd: S,
        context: &mut Context<'_>,
        header: &Header,
        role: Role,
    ) -> Option<u64> {
        let Context { layout, regions, .. } = context;
        let record = Record::at(layout, regions.panels, self.panel, self.slab, role)?;
        let (columns, list) = (record.columns, &regions.lists[role & MAJOR]);
        // The groups of one colour's list are those of the other colour's slabs.
        let kept = |role| self.kept(layout, role, header.odd_rows);
        let [minor, major] = &mut regions.sums;
        let class = &self.classes[role & MAJOR];
        let (rows, lines) = (class.rows(), self.block.split.lines(class.columns()) as usize);
        isolated!(simd, {
            record.next.as_chunks().0.iter().for_each(|words| simd.prefetch(words));
            tables::build(simd, record.planes.as_chunks().0, rows, lines, regions.tables)
        })?;
        let (tables, count) = (&*regions.tables, tables::table_count(rows.len()));
        if layout.is_sieved(role) {
            let bits = list::signature_bits(self.len as usize);
            let work = Hits {
                list,
                free_bits: (!record.tags[0] >> (SIGNATURE_BITS - bits)) as usize % (1 << bits),
                rare: layout.imbalance >= RARE_HITS,
                labels: record.labels,
                group_labels: columns.minor_labels.get(..kept(MAJOR))?,
                sums: minor,
                scratch: regions.hit_scratch,
            };
            for_table_count!(count, hits::sum::<S, COUNT, WORDS>(simd, tables, work))
        } else {
            let (slabs, sums, then) = if role == MINOR {
                let then = Then::Weigh {
                    row_ties: columns.major_ties.get(..kept(MINOR))?,
                    lane_ties: columns.minor_ties,
                    weights: self.weights(header),
                    factors: regions.cursors.get_mut(..kept(MAJOR).next_multiple_of(WIDTH))?,
                };
                (self.panel + layout.header_words() as u32..header.major, minor, then)
            } else {
                let minor_order = columns.orders[MINOR].get(..kept(MAJOR))?;
                let major_order = columns.orders[MAJOR].get(..kept(MINOR))?;
                (
                    header.major..header.end,
                    major,
                    Then::Multiply { minor, minor_order, major_order },
                )
            };
            let row_words = layout.row_words();
            let sums = sums.get_mut(..kept(role) * row_words)?;
            if self.slab == slabs.start {
                sums.fill(0);
            }
            let is_last = self.slab + layout.slab_words(role) as u32 >= slabs.end;
            let then = if is_last { then } else { Then::Continue };
            let work =
                Lanes { groups: list, bands: *record.tags.first_chunk()?, sums, row_words, then };
            for_table_count!(count, lanes::count::<S, COUNT, WORDS>(simd, tables, work))
        }
    }

    /// The weight of a term of the current rows, by the ties of its columns.
    fn weights(&self, header: &Header) -> [u32; 4] {
        let split = &self.block.split;
        let row_ties =
            split.ties(EVEN_ROWS, self.block.at[EVEN_ROWS], self.row_set, header.odd_rows);
        split.weights(row_ties).map(u32::from)
    }
}
