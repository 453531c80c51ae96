//! What the queens of a vector of boards attack, and what that leaves to try.

use super::levels::{ALLOWED, Boards, FROM_FRONT, FROM_PARENT, Level};
use crate::simd::list::Lanes;

/// The fields of [`Boards`] with the same names.
#[derive(Clone, Copy)]
pub(super) struct Attacks<V: Lanes, const FRONTS: usize> {
    v: V,
    pub columns: V::Vector,
    pub diagonals: [[V::Vector; 2]; FRONTS],
}

impl<V: Lanes, const FRONTS: usize> Attacks<V, FRONTS> {
    /// The attacks of each link's board. Those boards must all be in the vector from `first` on.
    #[inline(always)]
    pub fn fetch(
        v: V,
        boards: &Boards<'_, V::Lane, FRONTS>,
        links: V::Vector,
        first: usize,
    ) -> Option<Self> {
        let order = v.boards(links, first);
        let columns = v.permute(v.load(boards.columns.get(first..)?)?, order);
        let mut diagonals = [[columns; 2]; FRONTS];
        for ([right, left], fields) in diagonals.iter_mut().zip(&boards.diagonals) {
            *right = v.permute(v.load(fields[0].get(first..)?)?, order);
            *left = v.permute(v.load(fields[1].get(first..)?)?, order);
        }
        Some(Self { v, columns, diagonals })
    }

    /// Puts a queen in each board's row, and moves on to the next level.
    #[inline(always)]
    pub fn add_and_move_on(&mut self, queens: V::Vector, level: &Level) {
        self.columns = self.v.or(self.columns, queens);
        self.add([queens; 2]);
        self.move_on(level);
        if FRONTS > 1 {
            // The next row is on the other front, whose diagonals lack these queens.
            self.add(self.spread([queens; 2], level[FROM_PARENT]));
        }
    }

    #[inline(always)]
    fn add(&mut self, [more_right, more_left]: [V::Vector; 2]) {
        let [right, left] = self.diagonals[0];
        self.diagonals[0] = [self.v.or(right, more_right), self.v.or(left, more_left)];
    }

    /// Makes `diagonals[0]` those of this level's row. The fronts take turns.
    #[inline(always)]
    fn move_on(&mut self, level: &Level) {
        self.diagonals.swap(0, FRONTS - 1);
        self.diagonals[0] = self.spread(self.diagonals[0], level[FROM_FRONT]);
    }

    /// The same diagonals some rows farther on.
    #[inline(always)]
    fn spread(&self, [right, left]: [V::Vector; 2], rows: u64) -> [V::Vector; 2] {
        let rows = self.v.splat(rows);
        [self.v.rightward(right, rows), self.v.leftward(left, rows)]
    }

    #[inline(always)]
    fn unattacked(&self, level: &Level) -> V::Vector {
        let (v, [right, left]) = (self.v, self.diagonals[0]);
        v.without(v.splat(level[ALLOWED]), v.or(self.columns, v.or(right, left)))
    }

    /// The squares to try in this level. There are none if some row or free column has no square.
    #[inline(always)]
    pub fn open(&self, level: &Level, later: &[Level], whole: V::Vector) -> V::Vector {
        let v = self.v;
        let mut outlook = Outlook {
            attacks: *self,
            distances: [v.splat(0), v.splat(level[FROM_PARENT])],
            open: self.unattacked(level),
            least: whole,
            served: self.columns,
        };
        // One level of each front in a round, so that swapping the fronts moves no register.
        let (rounds, rest) = later.as_chunks::<FRONTS>();
        for round in rounds {
            for level in round {
                outlook.add(level);
            }
        }
        if let [level] = rest {
            outlook.add(level);
        }
        // This row must take any column that no later row can, and it cannot take two.
        let must = v.without(whole, outlook.served);
        let open =
            if_single(v, must, v.or(v.and(outlook.open, must), v.if_zero(must, outlook.open)));
        v.without(open, v.if_zero(outlook.least, open))
    }
}

/// What the later rows mean for the row that is tried next.
struct Outlook<V: Lanes, const FRONTS: usize> {
    attacks: Attacks<V, FRONTS>,
    /// From the next row to the latest row of each front.
    distances: [V::Vector; 2],
    /// The next row's squares that are still worth trying.
    open: V::Vector,
    /// Zero if a later row has no square.
    least: V::Vector,
    /// The columns that are taken, or that a later row could take.
    served: V::Vector,
}

impl<V: Lanes, const FRONTS: usize> Outlook<V, FRONTS> {
    /// Looks at one more level.
    #[inline(always)]
    fn add(&mut self, level: &Level) {
        let v = self.attacks.v;
        self.attacks.move_on(level);
        self.distances.swap(0, FRONTS - 1);
        self.distances[0] = v.add(self.distances[0], v.splat(level[FROM_FRONT]));

        let squares = self.attacks.unattacked(level);
        (self.least, self.served) = (v.min(self.least, squares), v.or(self.served, squares));
        // A row with one square left is as good as a queen, for the next row and for later levels.
        let (queens, distance) = (if_single(v, squares, squares), self.distances[0]);
        let diagonals = v.or(v.rightward(queens, distance), v.leftward(queens, distance));
        self.open = v.without(self.open, v.or(queens, diagonals));
        self.attacks.columns = v.or(self.attacks.columns, queens);
        self.attacks.add([queens; 2]);
    }
}

/// `a` in the lanes where `test` has at most one bit, and zero in the others.
#[inline(always)]
fn if_single<V: Lanes>(v: V, test: V::Vector, a: V::Vector) -> V::Vector {
    v.if_zero(v.and(test, v.add(test, v.each(usize::MAX))), a)
}
