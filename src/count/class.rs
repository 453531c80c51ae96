//! A *class* is the squares of one colour in the even rows or in the odd rows: a half-size board.
//! Here are its placements of queens, and a walk that lists them.

use core::num::NonZero;

use super::split::{Axis, EVEN_COLUMNS, Split};

/// Up to n = 28, a split with more queens in a class has no solutions.
pub(super) const MAX_QUEENS: usize = 11;

/// One row of a class. Its square j lies on the diagonals `rising + j` and `falling + j`,
/// numbered from 0 to n - 1 within the colour.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(align(4))]
pub(super) struct ClassRow {
    pub rising: u8,
    pub falling: u8,
    allowed: u16,
}

/// The squares of one colour in a set of rows.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub(super) struct Class {
    queens: usize,
    column_parity: u32,
    /// XOR with this turns the columns that the class's queens take into those of the light queens.
    flip: u32,
    rows: [ClassRow; MAX_QUEENS],
}

impl Class {
    /// Becomes the class of this colour on the axis `rows`, of which `light` hold light queens.
    pub(super) fn set(
        &mut self,
        split: &Split,
        allowed: &[u32],
        colour: u32,
        rows: Axis,
        light: u32,
    ) {
        let row_parity = rows as u32 & 1;
        let parity = (row_parity ^ colour) & 1;
        (self.queens, self.column_parity) = (0, parity);
        self.flip = split.lines_of(colour, self.columns(), 0);
        let (mut set, mut row) = (split.lines_of(colour, rows, light), row_parity);
        while let Some(allowed) = allowed.get(row as usize) {
            if let (1, Some(slot)) = (set & 1, self.rows.get_mut(self.queens)) {
                *slot = ClassRow {
                    rising: ((row + parity) / 2) as u8,
                    falling: ((split.n() + parity).wrapping_sub(row + 1) / 2) as u8,
                    allowed: (allowed >> (16 * parity)) as u16,
                };
                self.queens += 1;
            }
            (set, row) = (set >> 1, row + 2);
        }
    }

    /// The rows, in the order of a placement's nibbles.
    pub(super) fn rows(&self) -> &[ClassRow] {
        &self.rows[..self.queens.min(MAX_QUEENS)]
    }

    /// The class that is left without this many of its first rows.
    pub(super) fn without_first(&self, rows: usize) -> Self {
        let kept = self.rows().get(rows..).unwrap_or_default();
        let mut class = Self { queens: kept.len(), ..*self };
        class.rows.iter_mut().zip(kept).for_each(|(row, kept)| *row = *kept);
        class
    }

    /// The axis that the class's columns lie on.
    pub(super) fn columns(&self) -> Axis {
        EVEN_COLUMNS + (self.column_parity as usize & 1)
    }

    /// The set of light columns in the terms that this placement belongs to.
    pub(super) fn light_columns(&self, placement: &Placement) -> usize {
        (placement.taken ^ self.flip) as usize
    }

    /// Each queen's rising and falling diagonal, from a placement's `columns`.
    #[inline(always)]
    pub(super) fn diagonals(&self, mut columns: u64) -> impl Iterator<Item = (usize, usize)> {
        self.rows().iter().map(move |row| {
            let column = columns as usize & 15;
            columns >>= 4;
            (usize::from(row.rising) + column, usize::from(row.falling) + column)
        })
    }
}

/// Queens in some or all of a class's rows, none attacking another.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub(super) struct Placement {
    /// A nibble for each row.
    pub columns: u64,
    /// The columns and diagonals in use.
    taken: u32,
    pub rising: u32,
    pub falling: u32,
}

impl Placement {
    /// Each way to add a queen in this row.
    #[inline(always)]
    pub(super) fn continued(self, row: ClassRow) -> impl Iterator<Item = Self> {
        let mut open = u32::from(row.allowed) & !self.closed(row);
        core::iter::from_fn(move || {
            let column = NonZero::new(open)?.trailing_zeros();
            open &= open - 1;
            Some(self.toggled(row, 1 << column, self.columns << 4 | u64::from(column)))
        })
    }

    /// The squares of a row that the queens attack.
    #[inline(always)]
    fn closed(&self, row: ClassRow) -> u32 {
        self.taken
            | self.rising.wrapping_shr(row.rising.into())
            | self.falling.wrapping_shr(row.falling.into())
    }

    /// A copy with the queen on this square added or removed, and with the given `columns`.
    #[inline(always)]
    fn toggled(&self, row: ClassRow, queen: u32, columns: u64) -> Self {
        Self {
            columns,
            taken: self.taken ^ queen,
            rising: self.rising ^ queen.wrapping_shl(row.rising.into()),
            falling: self.falling ^ queen.wrapping_shl(row.falling.into()),
        }
    }
}

/// Why [`Walk::run`] returned.
#[derive(PartialEq, Eq)]
pub(super) enum WalkEnd {
    Paused,
    /// The visitor refused a placement. The next run starts with it.
    Full,
    /// The walk is back at its start.
    Done,
}

/// Backtracking over a class, from its last row to its first. It needs no stack: going back
/// reads a row's column from the placement.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
#[repr(C)]
pub(super) struct Walk {
    placement: Placement,
    placed: u32,
    /// The columns of the current row that have been tried.
    tried: u32,
}

impl Walk {
    pub(super) fn is_at_start(&self) -> bool {
        self.placed | self.tried == 0
    }

    /// Offers placements to `visit`, for at most `moves` moves.
    #[inline(always)]
    pub(super) fn run(
        &mut self,
        class: &Class,
        moves: u32,
        mut visit: impl FnMut(&Placement) -> bool,
    ) -> WalkEnd {
        let rows = class.rows();
        for _ in 0..moves {
            let mut here = self.placement;
            let unplaced = rows.len().wrapping_sub(self.placed as usize);
            let mut queen = 1;
            if let Some(&row) = rows.get(unplaced.wrapping_sub(1)) {
                let open = u32::from(row.allowed) & !(here.closed(row) | self.tried);
                let Some(open) = NonZero::new(open) else {
                    self.tried = 0;
                    let Some(&row) = rows.get(unplaced) else { return WalkEnd::Done };
                    self.lift(row);
                    continue;
                };
                let column = open.trailing_zeros();
                queen = 1 << column;
                here = here.toggled(row, queen, here.columns << 4 | u64::from(column));
                if unplaced > 1 {
                    *self = Self { placement: here, placed: self.placed.wrapping_add(1), tried: 0 };
                    continue;
                }
            } else if self.tried != 0 {
                // A class without rows has just the one placement.
                self.tried = 0;
                return WalkEnd::Done;
            }
            if !visit(&here) {
                return WalkEnd::Full;
            }
            self.tried |= queen;
        }
        WalkEnd::Paused
    }

    /// Goes back to the row that was filled last.
    #[inline(always)]
    fn lift(&mut self, row: ClassRow) {
        let (columns, placed) = (self.placement.columns, self.placed.wrapping_sub(1));
        let queen = 1 << (columns & 15);
        *self = Self {
            placement: self.placement.toggled(row, queen, columns >> 4),
            placed,
            tried: 2 * queen - 1,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::count::MAX_SIZE;
    use crate::count::split::{DARK, EVEN_ROWS, LIGHT};

    /// `Class::set` would drop further rows in silence, since a check there would cost flash.
    #[test]
    fn no_class_has_more_queens_than_it_holds() {
        let splits = (1..=MAX_SIZE as u32).flat_map(|n| {
            (0..=n / 2).filter_map(move |size| Split::new(n, size, false, [[0; 2]; 4]))
        });
        let queens =
            splits.flat_map(|split| [LIGHT, DARK].map(|colour| split.queens(colour, EVEN_ROWS)));
        assert_eq!(queens.max(), Some(MAX_QUEENS as u32));
    }
}
