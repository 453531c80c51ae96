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
                place(lanes, n, &parents, &mut next, links.clone(), ahead)?;
                let children = pack(lanes, &mut next, links)?;
                levels.searched.get_mut(index + 1)?[STORED] = children as u64;
                // A level short of `enough` has room for some board's squares.
                levels.searched.get_mut(index)?[DONE] += NonZero::new(expanded)?.get() as u64;
                *budget -= expanded as u32;
            }
        }
    }
}

/// Puts a queen on the square of each of these links of `children`. A board that cannot be finished
/// gets no open square.
#[inline(always)]
fn place<V: Lanes, const FRONTS: usize>(
    v: V,
    n: usize,
    parents: &Boards<'_, V::Lane, FRONTS>,
    children: &mut Boards<'_, V::Lane, FRONTS>,
    listed: Range<usize>,
    ahead: &[Level],
) -> Option<()> {
    let (level, later) = ahead.split_first()?;
    let whole = v.splat(V::Lane::repeat(row::whole(n)));
    for next in listed.step_by(V::COUNT) {
        // Every parent has a square, so these links lead to one vector's worth of parents at most.
        let first = (*children.links.get(next)?).into() as usize / V::Lane::BITS;
        let links = v.load(children.links.get(next..)?)?;
        let mut attacks = Attacks::fetch(v, parents, links, first)?;
        attacks.add_and_move_on(v.queens(links), level);
        v.store(attacks.columns, children.columns.get_mut(next..)?)?;
        for ([right, left], fields) in attacks.diagonals.iter().zip(&mut children.diagonals) {
            v.store(*right, fields[0].get_mut(next..)?)?;
            v.store(*left, fields[1].get_mut(next..)?)?;
        }
        v.store(attacks.open(level, later, whole), children.open.get_mut(next..)?)?;
    }
    Some(())
}

/// Drops the placed boards that have no open square, and returns where the others now end.
///
/// This is a pass of its own, so that no vector of [`place`] waits for the outcome of the one before.
#[inline(always)]
fn pack<V: Lanes, const FRONTS: usize>(
    v: V,
    boards: &mut Boards<'_, V::Lane, FRONTS>,
    placed: Range<usize>,
) -> Option<usize> {
    let mut end = placed.start;
    for next in placed.clone().step_by(V::COUNT) {
        let in_use = u32::MAX >> (32 - (placed.end - next).min(V::COUNT));
        let kept = v.nonzero(v.load(boards.open.get(next..)?)?) & in_use;
        keep(v, kept, next, end, boards.open)?;
        keep(v, kept, next, end, boards.links)?;
        keep(v, kept, next, end, boards.columns)?;
        for [right, left] in &mut boards.diagonals {
            keep(v, kept, next, end, right)?;
            keep(v, kept, next, end, left)?;
        }
        end += kept.count_ones() as usize;
    }
    Some(end)
}

/// Moves the `kept` lanes of the vector at `from` down to `to`. That overwrites no later vector.
#[inline(always)]
fn keep<V: Lanes>(v: V, kept: u32, from: usize, to: usize, field: &mut [V::Lane]) -> Option<()> {
    v.store_kept(v.load(field.get(from..)?)?, kept, field.get_mut(to..)?)
}
