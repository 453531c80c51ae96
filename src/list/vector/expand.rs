//! The vector search's main loop, which expands the boards of one level into the next.

use core::num::NonZero;
use core::ops::Range;

use super::attacks::Attacks;
use super::levels::{Boards, DONE, Level, Levels, STORED};
use crate::Step;
use crate::bits::row;
use crate::simd::list::{LEAST_ROOM, Lane, Lanes};

/// Moves to the next solutions, pays a step for each, and gives their number.
#[inline(always)]
pub(super) fn advance<V: Lanes, const FRONTS: usize>(
    lanes: V,
    levels: &mut Levels<'_, V::Lane>,
    budget: &mut u32,
) -> Option<Step<usize>> {
    // The last lanes of each field stay free, since a vector is stored whole.
    let room = levels.capacity.checked_sub(V::COUNT)?;
    // A level counts as full at half its room. Filling the rest would take many short passes.
    let enough = room.checked_sub(LEAST_ROOM)?.min(room / 2).max(1);
    loop {
        let index = *levels.current as usize;
        let [level, later @ ..] = levels.searched.get_mut(index..)? else { return None };
        let (done, stored) = (level[DONE] as usize, level[STORED] as usize);
        let affordable = stored.checked_sub(done)?.min(*budget as usize);
        match later.first().map(|next| next[STORED] as usize) {
            Some(children) if children >= enough || children > 0 && done == stored => {
                *levels.current += 1;
            }
            _ if done == stored => {
                (level[DONE], level[STORED]) = (0, 0);
                let Some(above) = levels.current.checked_sub(1) else { return Some(Step::Done) };
                *levels.current = above;
            }
            _ if affordable == 0 => return Some(Step::Paused),
            None => {
                *budget -= affordable as u32;
                return Some(Step::Found(affordable));
            }
            Some(children) => {
                let n = levels.n;
                let ([parents, mut next], ahead) = levels.neighbours::<FRONTS>(index)?;
                let open = parents.open.get(done..done + affordable)?;
                let links = next.links.get_mut(children..room)?;
                let (expanded, listed) = lanes.list_squares(n, open, done, links);
                let links = children..children + listed;
                let children = place(lanes, n, &parents, &mut next, links, ahead)?;
                levels.searched.get_mut(index + 1)?[STORED] = children as u64;
                // A level short of `enough` has room for some board's squares.
                levels.searched.get_mut(index)?[DONE] += NonZero::new(expanded)?.get() as u64;
                *budget -= expanded as u32;
            }
        }
    }
}

/// Puts a queen on the square of each of these links of `children`, and packs the boards that may
/// yet be finished from the same index on. Returns where they end.
#[inline(always)]
fn place<V: Lanes, const FRONTS: usize>(
    v: V,
    n: usize,
    parents: &Boards<'_, V::Lane, FRONTS>,
    children: &mut Boards<'_, V::Lane, FRONTS>,
    listed: Range<usize>,
    ahead: &[Level],
) -> Option<usize> {
    let (level, later) = ahead.split_first()?;
    let whole = v.splat(V::Lane::repeat(row::whole(n)));
    let (mut next, mut end) = (listed.start, listed.start);
    while next < listed.end {
        // Every parent has a square, so these links lead to one vector's worth of parents at most.
        let first = (*children.links.get(next)?).into() as usize / V::Lane::BITS;
        let links = v.load(children.links.get(next..)?)?;
        let mut attacks = Attacks::fetch(v, parents, links, first)?;
        attacks.add_and_move_on(v.queens(links), level);
        let (open, alive) = attacks.open(level, later, whole);

        let in_use = u32::MAX >> (32 - (listed.end - next).min(V::COUNT));
        let kept = alive & in_use;
        // `end` is never past `next`, so this overwrites no link that has yet to be read.
        v.store_kept(links, kept, children.links.get_mut(end..)?)?;
        v.store_kept(open, kept, children.open.get_mut(end..)?)?;
        v.store_kept(attacks.columns, kept, children.columns.get_mut(end..)?)?;
        for ([right, left], fields) in attacks.diagonals.iter().zip(&mut children.diagonals) {
            v.store_kept(*right, kept, fields[0].get_mut(end..)?)?;
            v.store_kept(*left, kept, fields[1].get_mut(end..)?)?;
        }
        end += kept.count_ones() as usize;
        next += V::COUNT;
    }
    Some(end)
}
