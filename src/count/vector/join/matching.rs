//! The step that hands one slab and one list to the kernel.

use super::{Context, NEXT_ROWS, VectorJoin};
use crate::count::split::EVEN_ROWS;
use crate::count::vector::backend::{Hits, Job, Then, Work};
use crate::count::vector::list::{self, SIGNATURE_BITS};
use crate::count::vector::panel::{FIRST_IN_BAND, Header, LAST_IN_BAND, Record};
use crate::count::vector::slab::LANES;
use crate::count::vector::{MAJOR, MINOR, Role};

/// From this imbalance on, few enough entries have a hit for a branch on it to be predicted.
const RARE_HITS: u32 = 6;

impl VectorJoin {
    pub(super) fn match_slab(&mut self, context: &mut Context<'_>) -> Option<()> {
        let header = Header::read(context.regions.panels, self.panel)?;
        self.slab = self.slab.max(self.panel + context.layout.header_words() as u32);
        if self.block.at[EVEN_ROWS] < self.block.kept_end(EVEN_ROWS, header.odd_rows) {
            let role = if self.slab < header.major { MINOR } else { MAJOR };
            self.thirds = self.thirds.wrapping_add(self.run_kernel(context, &header, role)?);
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

    fn run_kernel(&self, context: &mut Context<'_>, header: &Header, role: Role) -> Option<u64> {
        let Context { backend, layout, regions, .. } = context;
        let record = Record::at(layout, regions.panels, self.panel, self.slab, role)?;
        let (tag, list) = (*record.tag, regions.lists[role & MAJOR].buckets());
        let kept = |role| self.kept(layout, role, header.odd_rows);
        // The major list's groups are the minor slabs' lanes, and the other way round.
        let group_labels = record.minor_labels.get(..kept(MAJOR))?;
        let [minor, major] = &mut regions.sums;
        let work = if layout.is_sieved(role) {
            let bits = list::signature_bits(self.len as usize);
            Work::Sum(Hits {
                list,
                free_bits: (!tag >> (SIGNATURE_BITS - bits)) as usize % (1 << bits),
                rare: layout.imbalance >= RARE_HITS,
                labels: record.members,
                lanes: group_labels,
                sums: minor,
                scratch: regions.hit_scratch,
            })
        } else {
            let band = (tag % FIRST_IN_BAND) as usize;
            let (sums, then) = if role == MINOR {
                let (group_ties, weights) = (record.major_ties, self.weights(header));
                let sums = minor.get_mut(band.wrapping_mul(layout.band_words())..)?;
                (sums, Then::Weigh { group_ties, lane_ties: record.members, weights })
            } else {
                let lanes = kept(MINOR).saturating_sub(band.wrapping_mul(LANES)).min(LANES);
                let lane_labels = record.members.get(..lanes)?;
                (&mut **major, Then::Multiply { group_labels, lane_labels, minor })
            };
            let sums = sums.get_mut(..kept(role) * LANES)?;
            if tag & FIRST_IN_BAND != 0 {
                sums.fill(0);
            }
            let then = if tag & LAST_IN_BAND != 0 { then } else { Then::Continue };
            Work::Count { groups: list, sums, then }
        };
        let class = &self.classes[role & MAJOR];
        let (rows, columns) = (class.rows(), self.block.split.lines(class.columns()) as usize);
        Some((backend.run)(Job {
            planes: record.planes,
            rows,
            columns,
            tables: regions.tables,
            work,
        }))
    }

    /// The weight of a term of the current rows, by the ties of its columns.
    fn weights(&self, header: &Header) -> [u32; 4] {
        let split = &self.block.split;
        let row_ties =
            split.ties(EVEN_ROWS, self.block.at[EVEN_ROWS], self.row_set, header.odd_rows);
        [0, 1, 2, 3].map(|column_ties| split.weight(row_ties + column_ties))
    }
}
