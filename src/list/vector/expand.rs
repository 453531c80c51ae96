//! The kernel, written once for every back end.

use core::num::NonZero;
use core::ops::Range;

use super::lanes::{LEAST_ROOM, Lane, Lanes, MOST_LANES};
use super::rows::{Boards, Rows};
use crate::Step;
use crate::bits::row;

/// Moves to the next solutions, pays a step for each, and gives their number.
#[inline(always)]
pub(super) fn advance<V: Lanes>(
    lanes: V,
    rows: &mut Rows<'_, V::Lane>,
    budget: &mut u32,
) -> Option<Step<usize>> {
    // The last lanes of a field only take what a vector spills.
    let room = rows.capacity.checked_sub(MOST_LANES)?;
    // Each pass fills a share of the room that is left, so later ones would be short.
    let enough = room.checked_sub(LEAST_ROOM)?.min(room / 2).max(1);
    loop {
        let row = *rows.current as usize;
        let (done, stored) = (*rows.done.get(row)? as usize, *rows.stored.get(row)? as usize);
        let children = rows.stored.get(row + 1).map(|&children| children as usize);
        let affordable = stored.checked_sub(done)?.min(*budget as usize);
        match children {
            Some(children) if children >= enough || children > 0 && done == stored => {
                *rows.current += 1;
            }
            _ if done == stored => {
                (*rows.done.get_mut(row)?, *rows.stored.get_mut(row)?) = (0, 0);
                let Some(above) = rows.current.checked_sub(1) else { return Some(Step::Done) };
                *rows.current = above;
            }
            _ if affordable == 0 => return Some(Step::Paused),
            None => {
                *budget -= affordable as u32;
                return Some(Step::Found(affordable));
            }
            Some(children) => {
                let n = rows.n;
                let (parents, mut next, allowed) = rows.neighbours(row)?;
                let open = parents.open.get(done..done + affordable)?;
                let links = next.links.get_mut(children..room)?;
                let (expanded, listed) = lanes.list_squares(n, open, done, links);
                let links = children..children + listed;
                let children = place(lanes, n, &parents, &mut next, links, allowed)?;
                *rows.stored.get_mut(row + 1)? = children as u64;
                // A row short of `enough` has room for some board's squares.
                *rows.done.get_mut(row)? += NonZero::new(expanded)?.get() as u64;
                *budget -= expanded as u32;
            }
        }
    }
}

/// Puts a queen on the square of each of these links of `children`, and packs the boards that may
/// yet be finished from the same index on. Returns where they end.
#[inline(always)]
fn place<V: Lanes>(
    v: V,
    n: usize,
    parents: &Boards<'_, V::Lane>,
    children: &mut Boards<'_, V::Lane>,
    listed: Range<usize>,
    allowed: &[u64],
) -> Option<usize> {
    let (&allowed_next, allowed_later) = allowed.split_first()?;
    let whole = v.splat(Rows::<V::Lane>::repeat(row::whole(n)));
    let (mut next, mut end) = (listed.start, listed.start);
    while next < listed.end {
        // Every parent has a square, so these links lead to one vector's worth of parents at most.
        let first = (*children.links.get(next)?).into() as usize / V::Lane::BITS;
        let links = v.load(children.links.get(next..)?)?;
        let queens = v.queens(links);
        let columns = v.fetch(v.load(parents.columns.get(first..)?)?, links, first);
        let rightward = v.fetch(v.load(parents.rightward.get(first..)?)?, links, first);
        let leftward = v.fetch(v.load(parents.leftward.get(first..)?)?, links, first);
        let columns = v.or(columns, queens);
        let rightward = v.rightward(v.or(rightward, queens));
        let leftward = v.leftward(v.or(leftward, queens));

        // `least` is zero if a later row has no square. `served` are the columns that are taken,
        // or that a later row could take: the next row must take any other.
        let (mut right, mut left, mut least, mut served) = (rightward, leftward, whole, columns);
        for &allowed in allowed_later {
            (right, left) = (v.rightward(right), v.leftward(left));
            let open = v.without(v.splat(allowed), v.or(columns, v.or(right, left)));
            (least, served) = (v.min(least, open), v.or(served, open));
        }
        let open = v.without(v.splat(allowed_next), v.or(columns, v.or(rightward, leftward)));
        let open = v.covering(open, v.without(whole, served));

        let in_use = u32::MAX >> (32 - (listed.end - next).min(V::COUNT));
        let kept = v.nonzero(v.min(least, open)) & in_use;
        // `end` is never past `next`, so this spoils no link that has yet to be read.
        v.store_kept(links, kept, children.links.get_mut(end..)?)?;
        v.store_kept(open, kept, children.open.get_mut(end..)?)?;
        v.store_kept(columns, kept, children.columns.get_mut(end..)?)?;
        v.store_kept(rightward, kept, children.rightward.get_mut(end..)?)?;
        v.store_kept(leftward, kept, children.leftward.get_mut(end..)?)?;
        end += kept.count_ones() as usize;
        next += V::COUNT;
    }
    Some(end)
}
